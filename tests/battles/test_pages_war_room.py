"""The war room uses the sides that it shows, and a battle says what it does."""

import re

import pytest

from tests.battles.test_pages import BANDS
from tests.support.armies import enlist


@pytest.fixture
def room(table):
    enlist(table, table.ashford, 90)
    enlist(table, table.saltmarch, 60, "Marshmen")
    return f"{table.path}/war-room"


@pytest.fixture
def both(table):
    return {"attacker_id": table.ashford, "defender_id": table.saltmarch}


def battles(table):
    return table.gm.get(f"{table.path}/battles")["items"]


@pytest.mark.parametrize("button", ["Fight at once", "Play round by round"])
def test_a_side_that_changed_is_shown_before_it_fights(table, gm, room, button):
    fen = table.domain("Fen")
    enlist(table, fen, 10, "Fenmen")
    page = gm.open(f"{room}?attacker_id={table.ashford}&defender_id={table.saltmarch}")
    assert 'data-confirm="Ashford attacks Saltmarch.' in page.html
    page = page.submit(button, {"defender_id": fen})
    assert "nothing was fought" in page.text and battles(table) == []
    assert "Defender: Fen" in page.text and 'data-confirm="Ashford attacks Fen.' in page.html
    page.submit(button)
    assert [each["defender"] for each in battles(table)] == ["Fen"]


def test_the_odds_are_for_the_domains_just_picked(table, gm, room, both):
    page = gm.open(room).submit("See the odds", both)
    assert "Victory for Ashford" in page.text and "Victory for Saltmarch" in page.text
    page = page.submit("See the odds", {"attacker_id": table.saltmarch, "defender_id": table.ashford})
    assert "Attacker: Saltmarch" in page.text
    page = page.submit("Fight at once", {"seed": "lucky"})
    assert (page.status, page.value("attacker_id")) == (422, table.saltmarch)
    assert "Saltmarch fielded Marshmen" in page.submit("Fight at once", {"seed": ""}).text


def test_an_attacker_with_no_unit_ticked_is_refused(table, gm, room, both):
    page = gm.open(room).submit("See the odds", both)
    assert "at least one unit" in page.submit("Fight at once", {f"from.{table.ashford}.unit_ids": ""}).text


def test_a_typed_in_force_outlasts_a_change_of_sides(gm, room, both):
    page = gm.open(room).submit("See the odds", BANDS | both | {"wall": "stone"})
    page = page.submit("See the odds", {"attacker_id": ""})
    assert "Victory for <b>Bandits</b>" in page.text and page.value("attacker.units.0.count") == "100"


def test_a_battle_with_no_round_to_play_is_not_recorded_unasked(table, gm, room):
    page = gm.open(room).submit("Play round by round", BANDS | {"wall": "stone"})
    assert "no engines that can breach the wall" in page.text
    empty = gm.open(f"{room}?attacker_id={table.ashford}&defender_id={table.domain('Fen')}")
    assert "the defender has no troops" in empty.submit("Play round by round", {"stakes": "conquer"}).text
    assert battles(table) == []
    assert "It was a draw" in page.submit("Fight at once").text


def test_a_wall_shows_the_hp_that_it_has_left(gm, room):
    engines = {"attacker.engines.0.engine": "cannon", "attacker.engines.0.count": "4"}
    page = gm.open(room).submit(
        "Play round by round", BANDS | engines | {"wall": "stone", "wall_damage": "3"}
    )
    assert "Stone wall 5 of 8 HP" in page.text


def test_a_battery_is_called_by_its_engines_and_says_what_they_count_as(gm, room):
    engines = {"attacker.engines.0.engine": "cannon", "attacker.engines.0.count": "4"}
    assert "(4, counting as 12 heads)" in gm.open(room).submit("Fight at once", BANDS | engines).text


def test_a_round_that_needs_no_dice_says_so(gm, room):
    page = gm.open(room).submit("Play round by round", BANDS).submit("Use our own dice")
    assert "needed no dice" in page.text


def test_a_ruler_finds_the_battle_and_is_sent_it_again_only_when_it_changes(table, gm, robin, room, both):
    battle = gm.open(room).submit("See the odds", both).submit("Play round by round")
    watched = robin.open(f"{table.path}/domains/{table.ashford}").follow("Watch the battle")
    seen = {"X-Seen": re.search(r'"X-Seen": "(\w+)"', watched.html)[1]}
    assert robin.send("GET", watched.path, headers=seen).status == 204
    battle.submit("Play the round")
    assert robin.send("GET", watched.path, headers=seen).status == 200
