import pytest

from tests.support.cast import Client
from tests.support.characters import GIANT, WEAKLING


@pytest.mark.parametrize(
    ("roll", "mean"),
    [
        ({"system": "itdr", "score": 10, "edge": "advantage"}, 0.75),
        ({"system": "rex", "stat": 14}, 1.3),
        ({"system": "solas", "dice": 3, "edge": "disadvantage"}, 1.5),
        ({"system": "opend6", "code": "3D+1"}, 12.2),
        ({"system": "deadly_weapons", "attack": 2, "defense": 0, "armor": 0}, 5.7556),
    ],
)
def test_any_token_gets_the_exact_odds_of_a_roll(table, roll, mean):
    odds = table.host.post("/odds/roll", roll)
    assert odds["mean"] == pytest.approx(mean, abs=1e-3)
    assert sum(odds["distribution"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "roll",
    [
        {"system": "chess"},
        {"system": "solas", "dice": 10**9},
        {"system": "opend6", "code": "99999D"},
        {"system": "itdr", "stat": 3},
    ],
)
def test_an_absurd_roll_is_refused(table, roll):
    table.robin.post("/odds/roll", roll, expect=422)


def test_odds_need_a_token(web):
    Client(web, "unknown").post("/odds/roll", {"system": "itdr", "score": 10}, expect=401)


def test_damage_is_the_die_less_armour(table):
    blow = {"attacker": {"sheet": {"own_die": 6}}, "defender": {"sheet": {"own_armour": 2}}}
    assert table.robin.post("/odds/damage", blow)["mean"] == pytest.approx((1 + 2 + 3 + 4) / 6)


def test_a_player_gets_odds_only_for_sheets_that_they_can_read(table, characters):
    ada, foe = characters.make("Ada", table.robin, sheet=GIANT), characters.make("Foe", sheet=WEAKLING)
    duel = {"campaign_id": table.id, "attackers": [{"character_id": ada}], "trials": 20}
    stored = {**duel, "defenders": [{"character_id": foe}]}
    assert table.gm.post("/odds/duel", stored)["attacker"] == 1
    table.robin.post("/odds/duel", stored, expect=403)
    table.robin.post("/odds/duel", {**stored, "campaign_id": None}, expect=422)
    blow = {"campaign_id": table.id, "attacker": {"character_id": ada}, "defender": {"character_id": foe}}
    table.robin.post("/odds/damage", blow, expect=403)
    assert table.robin.post("/odds/duel", {**duel, "defenders": [{"sheet": WEAKLING}]})["attacker"] == 1
    assert table.robin.post(characters.path(ada, "/odds"), {})["mean"] == pytest.approx(18 / 20)


def test_deadly_weapons_also_gives_the_odds_of_poise(table):
    roll = {"system": "deadly_weapons", "attack": 3, "defense": 2, "armor": 6, "poise": 9}
    odds = table.host.post("/odds/roll", roll)
    assert (odds["mean"], odds["poise_reached"]) == pytest.approx((1.3525, 0.2809), abs=5e-5)
    assert odds["footing"]["staggered"] + odds["footing"]["knocked down"] == pytest.approx(0.2809, abs=5e-5)
    assert set(table.host.post("/odds/roll", {"system": "rex", "stat": 14})) == {"mean", "distribution"}
