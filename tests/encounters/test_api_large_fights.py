"""Slow work stays out of the campaign's lock, and out of a close."""

import pytest

from domains.services.encounters.rehearsal import FEW_FIGHTERS, Move
from domains.storage.queries import characters as stored
from tests.support.characters import GIANT, SYSTEMS

CROWD = {"npc": {"kind": "soldier"}, "count": FEW_FIGHTERS}


@pytest.fixture
def meanwhile(monkeypatch):
    """Calls that are made, one for each, while a move is being played."""
    calls, play = [], Move.play

    def interrupted(move):
        if calls:
            calls.pop()()
        return play(move)

    monkeypatch.setattr(Move, "play", interrupted)
    return calls


def test_an_order_is_taken_while_a_large_fight_is_played(table, characters, meanwhile):
    meanwhile.append(lambda: table.order(table.ashford, "taxation"))
    assert characters.start(CROWD, CROWD, run_to_end=True)["status"] == "over"
    assert meanwhile == []


def test_two_declarations_at_once_in_a_large_fight_both_count(table, characters, meanwhile):
    fight = characters.start({"sheet": GIANT, "count": FEW_FIGHTERS}, CROWD, first="attacker")
    one, other, *rest = fight["waiting"]
    actions = characters.at(fight, "/actions")
    meanwhile.append(lambda: table.gm.post(actions, {"actor": other, "action": "pass"}))
    assert table.gm.post(actions, {"actor": one, "action": "pass"})["waiting"] == rest


def test_a_large_fight_that_is_sent_twice_happens_once(table, characters):
    body = {"attackers": [CROWD], "defenders": [CROWD], "run_to_end": True}
    first, again = (table.gm.raw("POST", characters.fights, body, key="same").json() for _ in range(2))
    assert first == again
    assert len(table.gm.get(characters.fights)["items"]) == 1


def test_a_close_reads_only_the_hurt(table, characters, monkeypatch):
    for system in SYSTEMS:
        characters.edit(hale := characters.make("Hale", system=system), sheet={"purse": 77})
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": hale})
    characters.make("Hurt", sheet={"hp": 3, "hp_lost": 2})
    read, read_sheet = [], stored.read_sheet

    def counted(system, sheet):
        read.append(sheet.get("hp_lost"))
        return read_sheet(system, sheet)

    monkeypatch.setattr(stored, "read_sheet", counted)
    table.close()
    table.close()
    assert read == [2]
