import hashlib

import pytest

from domains.rules.dice.sources import SeededDice
from tests.support.characters import GIANT, SYSTEMS, WEAKLING


@pytest.fixture
def ada(table, characters):
    return characters.make("Ada", table.robin, sheet={"hp": 500, "kit": ["sword"], "purse": 7})


@pytest.fixture
def ogre(characters):
    return characters.make("Ogre", sheet=GIANT)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_by_turns_replays_from_the_seed_that_its_end_reveals(table, characters, system):
    ada = characters.make("Ada", table.robin, system=system)
    fight = first = characters.start(ada, characters.make("Bram", system=system), npcs_act=True)
    for _ in range(3):
        if fight["status"] == "fighting":
            assert (fight["waiting"], fight["seed"]) == ([ada], None)
            fight = table.robin.post(characters.at(fight, "/actions"), {"actor": ada})
    told = fight["log"]
    if fight["status"] == "fighting":
        fight = table.gm.post(characters.at(fight, "/finish"))
    seed = bytes.fromhex(fight["seed"])
    rolls = [roll for line in fight["log"] for roll in line["rolls"]]
    assert fight["log"][: len(told)] == told
    assert hashlib.sha256(seed).hexdigest() == first["dice_commitment"]
    assert rolls and all(SeededDice(seed).roll(r["label"], r["sides"]) == r["value"] for r in rolls)
    table.robin.post(characters.at(fight, "/actions"), {"actor": ada}, expect=409)


def test_a_player_declares_only_for_their_own_and_takes_no_edge(table, characters, ada, ogre):
    fight = characters.start(ada, ogre, first="attacker")
    actions = characters.at(fight, "/actions")
    table.sam.post(actions, {"actor": ada}, expect=403)
    for extra in ({"edge": "advantage"}, {"modifier": 5}, {"unaware": True}, {"dice": [6]}):
        table.robin.post(actions, {"actor": ada, **extra}, expect=403)
    table.robin.post(actions, {"actor": ada, "action": "fly"}, expect=422)
    table.robin.post(characters.at(fight, "/finish"), expect=403)
    assert table.robin.post(actions, {"actor": ada})["waiting"] == [ogre]
    table.robin.post(actions, {"actor": ogre}, expect=403)
    assert table.gm.post(characters.at(fight, "/npc-actions"))["waiting"] == [ada]


def test_physical_dice_decide_a_blow(table, characters, ada, ogre):
    fight = characters.start(ada, ogre, first="attacker", physical_dice=True)
    table.robin.post(characters.at(fight, "/actions"), {"actor": ada, "dice": [5]})
    # 5 less Armour 3.
    assert table.gm.get(characters.at(fight))["fighters"][1]["sheet"]["hp_lost"] == 2


def test_players_see_the_log_and_only_their_own_sheets(table, characters, ada, ogre):
    fight = characters.start(ada, ogre, first="attacker")
    mine, other = table.robin.get(characters.at(fight))["fighters"]
    assert mine["sheet"] and mine["actions"]
    assert (other["sheet"], other["condition"], other["yours"]) == (None, None, False)
    assert not any(each["sheet"] for each in table.sam.get(characters.at(fight))["fighters"])


def test_a_fight_with_a_hidden_character_is_for_those_in_it(table, characters, ada):
    fight = characters.start(ada, characters.make("Spy", hidden=True), run_to_end=True)
    for _ in range(2):
        table.sam.get(characters.at(fight), expect=404)
        assert table.sam.get(characters.fights)["items"] == table.sam.csv(f"{characters.fights}.csv") == []
        assert [row["defenders"] for row in table.robin.csv(f"{characters.fights}.csv")] == ["Spy"]
        table.gm.raw("POST", characters.at(fight, "/apply"))
    assert "Spy" not in str(table.sam.get(f"{table.path}/events"))


def test_mixed_systems_are_refused_with_the_reason(characters, ada):
    assert (
        "Bram by SOLAS"
        in characters.start(ada, characters.make("Bram", system="solas"), expect=422)["detail"]
    )


def test_stock_npcs_fight_in_numbers_up_to_the_limit(table, characters, ada):
    fight = characters.start(ada, {"npc": {"kind": "soldier"}, "count": 3})
    assert fight["defenders"] == "Soldier 1, Soldier 2, Soldier 3"
    horde = [{"npc": {"kind": "soldier"}, "count": 200}] * 2
    table.gm.post(characters.fights, {"attackers": horde, "defenders": horde}, expect=422)


def test_a_result_is_applied_once_and_only_by_the_gm(table, characters, ogre):
    victim = characters.make("Vic", table.robin, sheet=WEAKLING)
    fight = characters.start(ogre, victim, first="attacker")
    table.gm.post(characters.at(fight, "/apply"), expect=409)
    table.gm.post(characters.at(fight, "/finish"))
    table.robin.post(characters.at(fight, "/apply"), expect=403)
    assert characters.get(victim)["dead"] is False
    assert table.gm.post(characters.at(fight, "/apply"))["status"] == "applied"
    assert characters.get(victim)["dead"] is True
    table.gm.post(characters.at(fight, "/apply"), expect=409)


@pytest.mark.parametrize("call", ["/set-aside", "/apply"])
def test_the_gm_may_set_a_fight_aside_or_spare_a_character(table, characters, ogre, call):
    victim = characters.make("Vic", sheet=WEAKLING)
    fight = characters.start(ogre, victim, first="attacker", run_to_end=True)
    table.gm.post(characters.at(fight, call), {"spare": [victim]} if call == "/apply" else {})
    assert characters.get(victim)["dead"] is False


def test_a_changed_purse_blocks_nothing_and_stands(table, characters, ada, ogre):
    fight = characters.start(ogre, ada, first="attacker")
    table.gm.post(characters.at(fight, "/actions"), {"actor": ogre, "dice": [9]})
    table.robin.post(characters.at(fight, "/actions"), {"actor": ada, "action": "yield"})
    table.robin.post(characters.path(ada, "/transfers"), {"domain_id": table.ashford, "amount": 7})
    table.gm.post(characters.at(fight, "/apply"))
    assert (characters.sheet(ada)["hp_lost"], characters.sheet(ada)["purse"]) == (9, 0)


def test_undo_reopens_a_fight_with_its_past_and_a_new_seed(table, characters, ada, ogre):
    fight = characters.start(ogre, ada, first="attacker", npcs_act=True)
    table.close()
    table.robin.post(characters.at(fight, "/actions"), {"actor": ada, "action": "yield"})
    table.gm.post(characters.at(fight, "/apply"))
    assert characters.sheet(ada)["hp_lost"] > 0
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon", "confirm": True})
    assert characters.sheet(ada)["hp_lost"] == 0
    assert [entry["kind"] for entry in table.gm.get(characters.path(ada, "/log"))["items"]] == ["character"]
    assert [each["status"] for each in table.gm.get(characters.fights)["items"]] == ["fighting"]
    again = table.gm.post(characters.at(fight, "/actions"), {"actor": ada})
    assert again["log"][: len(fight["log"])] == fight["log"]
    assert again["dice_commitment"] != fight["dice_commitment"]


def test_namesakes_are_numbered_across_both_sides(characters):
    fight = characters.start({"npc": {"kind": "soldier"}, "count": 2}, {"npc": {"kind": "soldier"}})
    assert [each["name"] for each in fight["fighters"]] == ["Soldier 1", "Soldier 2", "Soldier 3"]
    assert fight["name"] == "Soldier 1 and Soldier 2 against Soldier 3"


def test_extras_are_named_for_their_kind_and_namesakes_are_numbered(characters):
    dwarves = {"npc": {"kind": "dwarf_warrior"}, "count": 2}
    fight = characters.start(dwarves, {"sheet": {}, "name": "deVere"}, system="opend6")
    assert [each["name"] for each in fight["fighters"]] == ["Dwarf warrior 1", "Dwarf warrior 2", "deVere"]
