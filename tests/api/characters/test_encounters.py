import hashlib

import pytest

from domains.rules.dice.sources import SeededDice
from tests.api.characters.troupe import GIANT, SYSTEMS, WEAKLING


@pytest.fixture
def ada(table, troupe):
    return troupe.make("Ada", table.robin, sheet={"hp": 500, "kit": ["sword"], "purse": 7})


@pytest.fixture
def ogre(troupe):
    return troupe.make("Ogre", sheet=GIANT)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_by_turns_replays_from_the_seed_that_its_end_reveals(table, troupe, system):
    ada = troupe.make("Ada", table.robin, system=system)
    fight = first = troupe.start(ada, troupe.make("Bram", system=system), npcs_act=True)
    for _ in range(3):
        if fight["status"] == "fighting":
            assert (fight["waiting"], fight["seed"]) == ([ada], None)
            fight = table.robin.post(troupe.at(fight, "/actions"), {"actor": ada})
    told = fight["log"]
    if fight["status"] == "fighting":
        fight = table.gm.post(troupe.at(fight, "/finish"))
    seed = bytes.fromhex(fight["seed"])
    rolls = [roll for line in fight["log"] for roll in line["rolls"]]
    assert fight["log"][: len(told)] == told
    assert hashlib.sha256(seed).hexdigest() == first["dice_commitment"]
    assert rolls and all(SeededDice(seed).roll(r["label"], r["sides"]) == r["value"] for r in rolls)
    table.robin.post(troupe.at(fight, "/actions"), {"actor": ada}, expect=409)


def test_a_player_declares_only_for_their_own_and_takes_no_edge(table, troupe, ada, ogre):
    fight = troupe.start(ada, ogre, first="attacker")
    actions = troupe.at(fight, "/actions")
    table.sam.post(actions, {"actor": ada}, expect=403)
    for extra in ({"edge": "advantage"}, {"modifier": 5}, {"unaware": True}, {"dice": [6]}):
        table.robin.post(actions, {"actor": ada, **extra}, expect=403)
    table.robin.post(actions, {"actor": ada, "action": "fly"}, expect=422)
    table.robin.post(troupe.at(fight, "/finish"), expect=403)
    assert table.robin.post(actions, {"actor": ada})["waiting"] == [ogre]
    table.robin.post(actions, {"actor": ogre}, expect=403)
    assert table.gm.post(troupe.at(fight, "/npc-actions"))["waiting"] == [ada]


def test_physical_dice_decide_a_blow(table, troupe, ada, ogre):
    fight = troupe.start(ada, ogre, first="attacker", physical_dice=True)
    table.robin.post(troupe.at(fight, "/actions"), {"actor": ada, "dice": [5]})
    # 5 less Armour 3.
    assert table.gm.get(troupe.at(fight))["fighters"][1]["sheet"]["hp_lost"] == 2


def test_players_see_the_log_and_only_their_own_sheets(table, troupe, ada, ogre):
    fight = troupe.start(ada, ogre, first="attacker")
    mine, other = table.robin.get(troupe.at(fight))["fighters"]
    assert mine["sheet"] and mine["actions"]
    assert (other["sheet"], other["condition"], other["yours"]) == (None, None, False)
    assert not any(each["sheet"] for each in table.sam.get(troupe.at(fight))["fighters"])


def test_a_fight_with_a_hidden_character_is_for_those_in_it(table, troupe, ada):
    fight = troupe.start(ada, troupe.make("Spy", hidden=True), run_to_end=True)
    for _ in range(2):
        table.sam.get(troupe.at(fight), expect=404)
        assert table.sam.get(troupe.fights)["items"] == table.sam.csv(f"{troupe.fights}.csv") == []
        assert [row["defenders"] for row in table.robin.csv(f"{troupe.fights}.csv")] == ["Spy"]
        table.gm.raw("POST", troupe.at(fight, "/apply"))
    assert "Spy" not in str(table.sam.get(f"{table.path}/events"))


def test_mixed_systems_are_refused_with_the_reason(troupe, ada):
    assert "Bram by SOLAS" in troupe.start(ada, troupe.make("Bram", system="solas"), expect=422)["detail"]


def test_stock_npcs_fight_in_numbers_up_to_the_limit(table, troupe, ada):
    fight = troupe.start(ada, {"npc": {"kind": "soldier"}, "count": 3})
    assert fight["defenders"] == "Soldier 1, Soldier 2, Soldier 3"
    horde = [{"npc": {"kind": "soldier"}, "count": 200}] * 2
    table.gm.post(troupe.fights, {"attackers": horde, "defenders": horde}, expect=422)


def test_a_result_is_applied_once_and_only_by_the_gm(table, troupe, ogre):
    victim = troupe.make("Vic", table.robin, sheet=WEAKLING)
    fight = troupe.start(ogre, victim, first="attacker")
    table.gm.post(troupe.at(fight, "/apply"), expect=409)
    table.gm.post(troupe.at(fight, "/finish"))
    table.robin.post(troupe.at(fight, "/apply"), expect=403)
    assert troupe.get(victim)["dead"] is False
    assert table.gm.post(troupe.at(fight, "/apply"))["status"] == "applied"
    assert troupe.get(victim)["dead"] is True
    table.gm.post(troupe.at(fight, "/apply"), expect=409)


@pytest.mark.parametrize("call", ["/set-aside", "/apply"])
def test_the_gm_may_set_a_fight_aside_or_spare_a_character(table, troupe, ogre, call):
    victim = troupe.make("Vic", sheet=WEAKLING)
    fight = troupe.start(ogre, victim, first="attacker", run_to_end=True)
    table.gm.post(troupe.at(fight, call), {"spare": [victim]} if call == "/apply" else {})
    assert troupe.get(victim)["dead"] is False


def test_a_changed_purse_blocks_nothing_and_stands(table, troupe, ada, ogre):
    fight = troupe.start(ogre, ada, first="attacker")
    table.gm.post(troupe.at(fight, "/actions"), {"actor": ogre, "dice": [9]})
    table.robin.post(troupe.at(fight, "/actions"), {"actor": ada, "action": "yield"})
    table.robin.post(troupe.path(ada, "/transfers"), {"domain_id": table.ashford, "amount": 7})
    table.gm.post(troupe.at(fight, "/apply"))
    assert (troupe.sheet(ada)["hp_lost"], troupe.sheet(ada)["purse"]) == (9, 0)


def test_undo_reopens_a_fight_with_its_past_and_a_new_seed(table, troupe, ada, ogre):
    fight = troupe.start(ogre, ada, first="attacker", npcs_act=True)
    table.close()
    table.robin.post(troupe.at(fight, "/actions"), {"actor": ada, "action": "yield"})
    table.gm.post(troupe.at(fight, "/apply"))
    assert troupe.sheet(ada)["hp_lost"] > 0
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon", "confirm": True})
    assert troupe.sheet(ada)["hp_lost"] == 0
    assert [entry["kind"] for entry in table.gm.get(troupe.path(ada, "/log"))["items"]] == ["character"]
    assert [each["status"] for each in table.gm.get(troupe.fights)["items"]] == ["fighting"]
    again = table.gm.post(troupe.at(fight, "/actions"), {"actor": ada})
    assert again["log"][: len(fight["log"])] == fight["log"]
    assert again["dice_commitment"] != fight["dice_commitment"]


def test_namesakes_are_numbered_across_both_sides(troupe):
    fight = troupe.start({"npc": {"kind": "soldier"}, "count": 2}, {"npc": {"kind": "soldier"}})
    assert [each["name"] for each in fight["fighters"]] == ["Soldier 1", "Soldier 2", "Soldier 3"]
    assert fight["name"] == "Soldier 1 and Soldier 2 against Soldier 3"


def test_extras_are_named_for_their_kind_and_namesakes_are_numbered(troupe):
    dwarves = {"npc": {"kind": "dwarf_warrior"}, "count": 2}
    fight = troupe.start(dwarves, {"sheet": {}, "name": "deVere"}, system="opend6")
    assert [each["name"] for each in fight["fighters"]] == ["Dwarf warrior 1", "Dwarf warrior 2", "deVere"]
