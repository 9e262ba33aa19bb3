"""The war pages say who is meant, and a bonus die is a bonus."""

import re

import pytest

from tests.battles.test_pages import BANDS
from tests.support.armies import army, enlist, march

AXEMEN = BANDS | {"attacker.units.0.kit.0": "axe", "defender.units.0.kit.0": "axe", "first": ""}


def test_a_bonus_die_is_rolled_beside_the_weapon(table, gm):
    bonus = {"attacker.units.0.traits._on": "true", "attacker.units.0.traits.bonus_dice.0": "4"}
    room = gm.open(f"{table.path}/war-room")
    page = room.submit("See the odds", AXEMEN | bonus | {"seed": "ab" * 32})
    chance, margin = re.search(r"Victory for <b>Bandits</b> ([\d.]+)% ±([\d.]+)%", page.text).groups()
    assert float(chance) - float(margin) > 50
    report = room.submit("Fight at once", AXEMEN | bonus | {"first": "attacker"})
    assert re.search(r"d8 showed \d, d4 showed \d", report.text)


def test_the_report_sets_turns_attacks_and_hits_apart(table, gm):
    report = gm.open(f"{table.path}/war-room").submit("Fight at once", AXEMEN | {"first": "attacker"})
    assert re.search(
        r'"turn">[^<]* turn:</p><p class="deed">Melee[^<]*</p><p class="hit">Hit on', report.html
    )


def test_each_die_is_asked_for_in_words(table, gm):
    riders = {
        "attacker.name": "Raiders",
        "attacker.units.0.name": "Riders",
        "attacker.units.0.tier": "soldier",
        "attacker.units.0.kit.0": "lance",
        "attacker.units.0.kit.1": "horse",
        "defender.name": "Town",
        "defender.units.0.name": "Watch",
        "first": "",
    }
    page = gm.open(f"{table.path}/war-room").submit("Play round by round", BANDS | riders)
    page = page.submit("Use our own dice")
    assert "Roll a d6 for who goes first (Raiders on 1 to 3)" in page.text
    page = page.submit("Enter the die", {"faces": "1"}).submit("Use our own dice")
    for prompt, face in (
        ("d8 for the attack of Riders (Raiders)", "8"),
        ("d4 for the bonus die in the attack of Riders (Raiders)", "1"),
        ("d8 for the horse’s die in the attack of Riders (Raiders)", "1"),
        ("d20 for the STR save of Watch (Town)", "20"),
        ("d20 for the WIL save of Watch (Town)", "20"),
    ):
        assert f"Roll a {prompt}" in page.text
        page = page.submit("Enter the die", {"faces": face})
    assert "Raiders won" in page.text


@pytest.fixture
def namesakes(table):
    """Ashford's three units of Foot, of which the first is away."""
    for count, weapon in ((5, "club"), (70, "axe"), (30, "longbow")):
        enlist(table, table.ashford, count, "Foot", (weapon,))
    march(
        table.gm,
        table.ashford,
        "raid",
        table.domain("Fen"),
        army(table, table.ashford)["units"][0]["id"],
        travel=3,
    )
    enlist(table, table.saltmarch, 60)
    table.close()


def test_namesakes_have_the_numbers_of_the_army_tab_in_every_war_page(table, gm, namesakes):
    page = gm.open(f"{table.path}/war-room?attacker_id={table.ashford}&defender_id={table.saltmarch}")
    assert "Foot #2 (70) Foot #3 (30)" in page.text
    page = page.submit("See the odds")
    assert "Foot #2 70" in page.text and "Foot #3 30" in page.text
    page = page.submit("Play round by round", {"first": "attacker"})
    assert "fielded Foot #2 (70" in page.text and "<legend>Foot #3</legend>" in page.html
    assert "for the attack of Foot #3 (Ashford)" in page.submit("Use our own dice").text
    page.submit("Fight to the end")
    assert {each["name"] for each in army(table, table.ashford)["units"]} == {"Foot"}


def test_typed_in_namesakes_are_numbered(table):
    troops = [{"count": 10}, {"count": 20, "kit": ["axe"]}]
    odds = table.gm.post("/odds/battle", {"attacker": troops, "defender": troops[:1], "trials": 5})
    assert [each["name"] for each in odds["attacker_losses"]] == ["Troops #1", "Troops #2"]
    assert [each["name"] for each in odds["defender_losses"]] == ["Troops"]


def test_namesakes_among_allies_are_called_after_their_domains(table):
    fen, unktar = table.domain("Fen"), table.domain("Unktar")
    enlist(table, unktar, 60)
    march(table.gm, fen, "aid", unktar, enlist(table, fen, 40, kit=("bow",)))
    march(table.gm, table.ashford, "raid", unktar, enlist(table, table.ashford, 90))
    table.close()
    (battle,) = table.gm.get(f"{table.path}/battles")["items"]
    names = [each["name"] for each in battle["result"]["defender"]["units"]]
    assert names == ["Spears (Unktar)", "Spears (Fen)"]
