import pytest

from tests.support.maps import give_map


@pytest.fixture
def atlas(table):
    """The path of a map of 20 by 20 plains, on which no domain stands."""
    give_map(table)
    return f"{table.path}/map"
