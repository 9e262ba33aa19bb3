import pytest

from tests.support.sites import settle


@pytest.fixture
def table(table):
    return settle(table)
