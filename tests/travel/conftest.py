import pytest

from tests.support.travel import on_the_road


@pytest.fixture
def mapped(table):
    return on_the_road(table)
