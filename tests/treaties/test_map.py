"""What allies share of the map, under `own` fog."""

import pytest

from tests.support.maps import give_map, known, place
from tests.support.post import WHY
from tests.support.treaties import ALLIANCE, PEACE, act, bind


@pytest.fixture
def apart(table):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    table.close()
    give_map(table)
    place(table, table.ashford, "0303")
    place(table, table.saltmarch, "1616")
    return table


def test_allies_see_each_others_map_while_the_alliance_lasts(apart):
    t = apart
    bind(t, t.ashford, t.saltmarch, PEACE)
    assert "1616" not in known(t, t.robin)
    alliance = bind(t, t.ashford, t.saltmarch, ALLIANCE, secret=True)
    assert known(t, t.robin).keys() == known(t, t.sam).keys() >= {"0303", "1616"}
    act(t.sam, t.saltmarch, alliance, "break")
    assert t.robin.get(f"/domains/{t.saltmarch}")["hex"] == "1616"
    t.close()
    assert "1616" not in known(t, t.robin)


def test_the_ally_of_an_ally_and_a_hidden_ally_share_nothing(apart):
    t, kit = apart, apart.player("Kit")
    lair = t.domain("Lair", hidden=True, player_id=kit.id)
    place(t, lair, "0316")
    bind(t, t.ashford, t.saltmarch, ALLIANCE)
    bind(t, lair, t.saltmarch, ALLIANCE)
    assert "0316" not in known(t, t.sam)
    assert {"0303", "1616"} & known(t, kit).keys() == {"1616"}
    t.gm.patch(f"/domains/{lair}", {"known_to": [t.sam.id, t.robin.id], **WHY})
    assert ["0316" in known(t, each) for each in (t.sam, t.robin)] == [False, False]
