"""What allies share of the map and of their sightings."""

import pytest

from tests.support.armies import enlist, march
from tests.support.maps import give_map, known, place
from tests.support.post import WHY
from tests.support.travel import on_the_road, sightings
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


@pytest.mark.parametrize(
    ("terms", "hidden", "told"), [(ALLIANCE, False, 1), (ALLIANCE, True, 0), (PEACE, False, 0)]
)
def test_an_army_that_two_allies_see_is_told_of_once(table, terms, hidden, told):
    """Ashford's army passes both towers, and stands in 0219 by Saltmarch."""
    t, kit = on_the_road(table), table.player("Kit")
    fen = t.domain("Fen", player_id=kit.id)
    place(t, fen, "1150")
    for name, at in (("East Tower", "0308"), ("West Tower", "0319")):
        place(t, tower := t.domain(name, hidden=hidden), at)
        for ally in (fen, t.saltmarch, t.ashford):
            bind(t, tower, ally, terms)
    march(t.gm, t.ashford, "raid", t.saltmarch, enlist(t, t.ashford, 440))
    t.close()
    assert [(it["hex"], it["standing"]) for it in sightings(t, kit)] == [("0219", True)] * told
    assert ("Word from West Tower" in t.report(fen)) == bool(told)
    assert (len(sightings(t, t.sam)), sightings(t, t.robin)) == (1, [])
