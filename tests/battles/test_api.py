"""Battles and odds over HTTP."""

import pytest

from domains.rules.dice.published import PublishedDice, discrepancies
from tests.support.armies import army, enlist, march, stir_up

SEED = "ab" * 32
BAND = [{"name": "Band", "count": 100, "kit": ["spear"]}]
TYPED = {"attacker": {"troops": BAND}, "defender": {"troops": BAND}}


def test_the_calculator_and_a_real_battle_agree_on_one_seed(table):
    odds = table.robin.post("/odds/battle", {"attacker": BAND, "defender": BAND, "trials": 1, "seed": SEED})
    assert table.gm.get(f"{table.path}/battles")["items"] == []
    result = table.gm.post(f"{table.path}/battles", {**TYPED, "seed": SEED})["result"]
    assert (odds["odds"][result["winner"]], odds["mean_rounds"]) == (1, result["rounds"])


def test_a_raid_takes_a_months_tax_and_is_seen_only_by_those_who_fought(table):
    raid = {"attacker": {"troops": BAND}, "defender": {"domain_id": table.ashford}, "stakes": "raid"}
    battle = table.gm.post(f"{table.path}/battles", raid)
    assert table.books(table.ashford)["treasury"] == 2000
    assert "Ashford" in table.robin.get(f"{table.path}/battles/{battle['id']}/report")["text"]
    assert [row["winner"] for row in table.robin.csv(f"{table.path}/battles.csv")] == ["attacker"]
    table.sam.get(f"{table.path}/battles/{battle['id']}", expect=404)
    table.sam.post(f"{table.path}/odds/battle", raid, expect=403)
    table.assert_ledgers_balance()


def test_a_battle_at_the_table_keeps_its_seed_outlasts_a_close_and_ends_once(table):
    battle = table.gm.post(f"{table.path}/battles", {**TYPED, "at_the_table": True})
    path = f"{table.path}/battles/{battle['id']}"
    assert table.gm.post(f"{path}/rounds", {"first": "attacker"})["seed"] is None
    table.close()
    settled = table.gm.post(f"{path}/settle", {"winner": "defender", "reason": "A duel"})
    assert (settled["result"]["winner"], settled["result"]["rounds"]) == ("defender", 1)
    assert "retreated" in table.gm.raw("GET", f"{path}/report.txt").text
    table.gm.post(f"{path}/finish", expect=409)


def at_the_table(table, **sides):
    battle = table.gm.post(f"{table.path}/battles", {**TYPED, "at_the_table": True, **sides})
    return f"{table.path}/battles/{battle['id']}"


def undo(table, expect=None, **terms):
    month = table.month - 1
    return table.gm.post(f"{table.path}/months/{month}/undo", {"reason": "A slip", **terms}, expect=expect)


def test_typed_dice_and_overrides_decide_a_round_and_the_losses_reach_the_domain(table):
    spears = enlist(table, table.ashford, 100)
    path = at_the_table(table, defender={"domain_id": table.ashford}, first="attacker")
    table.gm.post(f"{path}/rounds", {})
    enhanced = {"overrides": [{"side": "attacker", "unit": "attacker-1", "enhanced": True, "target": spears}]}
    assert "d12" in table.gm.post(f"{path}/rounds", {**enhanced, "dice": [2]}, expect=422)["detail"]
    assert "cannot show 9" in table.gm.post(f"{path}/rounds", {**enhanced, "dice": [9]}, expect=422)["detail"]
    # 7 damage leaves STR 6. The STR save fails, the WIL save holds, and the 50 strike back for nothing.
    table.gm.post(f"{path}/rounds", {**enhanced, "dice": [2, 7, 7, 10, 1]})
    (unit,) = table.robin.get(f"{path}/report")["standing"]["defender"]["units"]
    assert (unit["survivors"], unit["strength_lost"], table.books(table.ashford)["troops"]) == (50, 4, 100)
    assert table.gm.post(f"{path}/rounds", {"retreat": "attacker"})["result"]["winner"] == "defender"
    assert [(each["count"], each["trainable"]) for each in army(table, table.ashford)["units"]] == [(50, 50)]


def test_troops_at_the_table_are_held_until_the_battle_is_abandoned(table):
    spears = enlist(table, table.ashford, 100)
    path = at_the_table(table, defender={"domain_id": table.ashford})
    order = table.robin, table.ashford, "raid", table.saltmarch, spears
    assert "not finished" in march(*order, expect=422)["detail"]
    table.gm.post(f"{table.path}/battles", {**TYPED, "defender": {"domain_id": table.ashford}}, expect=422)
    table.robin.post(f"{path}/rounds", {}, expect=403)
    table.robin.delete(path, expect=403)
    table.gm.post(f"{path}/rounds", {})
    table.gm.delete(path)
    table.gm.get(path, expect=404)
    assert march(*order)["units"][0]["count"] == 100


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stakes": "raid"}, "Only a domain can be raided"),
        ({"wall": "cheese"}, "no wall material"),
        ({"attacker": {"troops": [{"count": 5, "kit": ["pitchfork", "shield"]}]}}, "pitchfork"),
        ({"attacker": {}}, "either domain_id or troops"),
    ],
)
def test_an_impossible_battle_is_refused_with_its_cause(table, change, cause):
    refusal = table.gm.post(f"{table.path}/battles", {**TYPED, "at_the_table": True, **change}, expect=422)
    assert cause in refusal["detail"]
    assert table.gm.get(f"{table.path}/battles")["items"] == []


def test_a_ruler_fights_a_revolt_now_and_the_months_dice_still_verify(table):
    revolt = stir_up(table, table.ashford)
    assert "no troops" in table.robin.post(f"{revolt}/fight", expect=422)["detail"]
    enlist(table, table.ashford, 40_000)
    table.sam.post(f"{revolt}/fight", expect=403)
    table.sam.post(f"{revolt}/odds", {}, expect=403)
    table.robin.post(f"{revolt}/fight", {"seed": SEED}, expect=403)
    assert table.robin.post(f"{revolt}/odds", {"trials": 50})["odds"]["defender"] == 1
    assert table.robin.post(f"{revolt}/fight")["result"]["winner"] == "defender"
    table.robin.post(f"{revolt}/fight", expect=404)
    table.order(table.ashford, "growth")
    table.close()
    dice = PublishedDice.model_validate(table.gm.get(f"{table.path}/months/2/dice"))
    assert dice.rolls
    assert discrepancies(dice) == []


def test_a_revolt_that_is_being_played_cannot_be_settled(table):
    revolt = stir_up(table, table.ashford)
    enlist(table, table.ashford, 100)
    battle = table.gm.post(f"{revolt}/fight", {"at_the_table": True})
    settlement = {"outcome": "put_down", "reason": "A speech"}
    assert "being played" in table.gm.post(f"{revolt}/settle", settlement, expect=409)["detail"]
    table.gm.delete(f"{table.path}/battles/{battle['id']}")
    assert table.gm.post(f"{revolt}/settle", settlement)["revolts"] == []


def test_undo_drops_the_battles_of_the_close_and_keeps_earlier_ones(table):
    earlier = table.gm.post(f"{table.path}/battles", TYPED)["id"]
    march(table.gm, table.ashford, "conquer", table.saltmarch, enlist(table, table.ashford, 9))
    table.close()
    table.gm.post(f"{table.path}/battles", TYPED)
    assert len(table.gm.get(f"{table.path}/battles")["items"]) == 3
    assert "typed-in forces" in undo(table, expect=409)["detail"]
    undo(table, confirm=True)
    assert [each["id"] for each in table.gm.get(f"{table.path}/battles")["items"]] == [earlier]
    assert [player["name"] for player in table.books(table.saltmarch)["players"]] == ["Sam"]


@pytest.mark.parametrize("closes", [1, 2])
def test_a_battle_that_undo_reopens_keeps_its_rounds_and_gets_a_new_seed(table, closes):
    sturdy = {"troops": [{**BAND[0], "traits": {"hp": 60}}]}
    path = at_the_table(table, attacker=sturdy, defender=sturdy)
    for _ in range(3):
        table.gm.post(f"{path}/rounds", {})
    played = table.gm.get(f"{path}/report")["report"]
    for _ in range(closes):
        table.close()
    shown = table.gm.post(f"{path}/finish")["seed"]
    for _ in range(closes):
        undo(table, confirm=True)
    assert table.gm.get(f"{path}/report")["report"] == played
    again = table.gm.post(f"{path}/finish")
    assert again["seed"] != shown
    assert again["spent_seeds"] == [{"last_round": 3, "seed": shown}]
    assert table.gm.get(f"{path}/report?from_round=3")["report"]["rounds"][0] == played["rounds"][2]


def test_a_typed_in_wall_that_is_already_breached_stops_nobody(table):
    path = f"{table.path}/odds/battle"
    assert table.robin.post(path, TYPED | {"wall": "wood", "wall_damage": 5})["odds"]["draw"] == 1
    assert table.robin.post(path, TYPED | {"wall": "wood", "wall_damage": 6})["odds"]["draw"] == 0
    assert "needs a wall" in table.robin.post(path, TYPED | {"wall_damage": 6}, expect=422)["detail"]
