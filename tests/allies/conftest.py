import pytest

from tests.support.treaties import ALLIANCE, bind


@pytest.fixture
def t(table):
    """Robin's Ashford and Sam's Saltmarch are secret allies. Kit rules Fen."""
    table.kit = table.player("Kit")
    table.fen = table.domain("Fen", player_id=table.kit.id)
    table.alliance = bind(table, table.ashford, table.saltmarch, ALLIANCE, secret=True)
    return table
