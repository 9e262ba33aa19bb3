"""Open books show a rival's army, and neither its marches nor its hidden characters."""

from tests.support.armies import enlist, march, stir_up
from tests.support.characters import Characters
from tests.support.reader import Reader

SAME_DICE = {"trials": 20, "seed": "ab" * 32}


def defenders(odds):
    return [(each["name"], each["count"]) for each in odds["defender_losses"]]


def test_a_rival_counts_an_army_that_has_left_as_if_at_home(table):
    table.gm.patch(table.path, {"open_books": True})
    enlist(table, table.ashford, 30, "Watch")
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 70), travel=3)
    revolt = stir_up(table, table.ashford)
    matchup = {"attacker": {"troops": [{"count": 9}]}, "defender": {"domain_id": table.ashford}}
    for path, body in ((f"{revolt}/odds", SAME_DICE), (f"{table.path}/odds/battle", SAME_DICE | matchup)):
        assert defenders(table.sam.post(path, body)) == [("Watch", 30), ("Spears", 70)]
        assert defenders(table.robin.post(path, body)) == [("Watch", 30)]
    room = Reader(table.web).join(table, table.sam).open(f"{table.path}/war-room?defender_id={table.ashford}")
    assert "Watch (30), Spears (70)." in room.text


def test_a_rival_is_not_shown_a_hidden_character_in_an_army(table):
    table.gm.patch(table.path, {"open_books": True})
    characters = Characters(table)
    enlist(table, table.ashford, 30, "Watch")
    for name, hidden in (("Whisperer", True), ("Marshal", False)):
        table.gm.put(
            characters.path(characters.make(name, hidden=hidden), "/army"), {"domain_id": table.ashford}
        )
    room = f"{table.path}/war-room?defender_id={table.ashford}"
    assert "Watch (30), Marshal." in Reader(table.web).join(table, table.sam).open(room).text
    assert "Whisperer" in Reader(table.web).join(table, table.robin).open(room).text
