import pytest

from tests.support.maps import give_map, place


@pytest.fixture
def mapped(table):
    """20 by 20 hexes of plains. Ashford stands in 0505, and Saltmarch is not placed."""
    give_map(table)
    place(table, table.ashford, "0505")
    return table
