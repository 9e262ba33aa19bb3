import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError

from domains.rules.base.refusal import Illegal
from domains.rules.battle import resolver
from domains.rules.battle.generator import GAMMA, splitmix64
from domains.rules.battle.odds import margin_of_error, odds
from domains.rules.battle.troops import Battery, Wall
from domains.rules.battle.typed_in import BattleSheet
from domains.rules.dice.sources import digest
from tests.support.battles import RULES, SEED, battle, dummy, hero, replay, unit

CASES = json.loads((Path(__file__).parents[1] / "cases/battle-odds.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_odds_are_those_that_the_rules_give(case):
    found = odds(BattleSheet.model_validate(case["battle"]).to_battle(), 100_000, SEED, RULES)
    assert asdict(found.odds) == pytest.approx(case["odds"], abs=0.01)


def test_the_chance_of_a_breach_is_that_of_the_engines_dice():
    # One ballista must roll 12 to take a stone wall's last 4 HP at once; the defender's shot then ends it.
    archers = dummy("d", 10_000, missile_dice=(100,) * 6)
    fought = battle([unit("a", 1), Battery("ballista", 1)], [archers], Wall("stone", 4))
    found = odds(fought, 50_000, SEED, RULES)
    assert found.breach == pytest.approx(1 / 12, abs=0.005)
    assert found.mean_rounds == pytest.approx(1)
    assert [loss.mean_losses for loss in (*found.attacker_losses, *found.defender_losses)] == [1, 0]


def test_the_margin_of_error_is_never_0():
    assert margin_of_error(0.5, 10_000) == pytest.approx(0.0098, abs=0.0001)
    assert margin_of_error(0, 100) == pytest.approx(0.037, abs=0.001)


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    fought = BattleSheet.model_validate(CASES[3]["battle"]).to_battle()
    whole = odds(fought, 500, SEED, RULES)
    monkeypatch.setattr(resolver, "_ATTACKS_A_BATCH", 64)
    assert odds(fought, 500, SEED, RULES) == whole


@pytest.mark.parametrize(("trials", "cause"), [(0, "at least 1"), (2_500_001, "2,500,000 trials or fewer")])
def test_trials_are_limited(trials, cause):
    with pytest.raises(Illegal, match=cause):
        odds(battle([unit("a", 1)], [unit("d", 1)]), trials, SEED, RULES)


def test_crowds_of_individuals_limit_the_trials_further():
    crowds = battle([unit(str(n), 9, hp=n) for n in range(200)], [hero(str(n)) for n in range(200)])
    with pytest.raises(Illegal, match="500 trials or fewer"):
        odds(crowds, 501, SEED, RULES)


@pytest.mark.parametrize(
    "attacker",
    [
        [{"count": 0}],
        [{"count": 10**8 + 1}],
        [{"count": 1, "kits": []}],
        [{"engine": "cannon"}],
        [{"count": 1}] * 201,
    ],
)
def test_a_sheet_refuses_bad_lines(attacker):
    with pytest.raises(ValidationError):
        BattleSheet.model_validate({"attacker": attacker, "defender": [{"count": 1}]})


def test_the_generator_gives_the_published_splitmix64_stream():
    states = np.array([(1234567 + n * GAMMA) % 2**64 for n in (1, 2, 3)], np.uint64)
    assert splitmix64(states).tolist() == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def documented_die(seed, sides, round_number, side, slot, swing, number):
    position = round_number * 2**25 + side * 2**24 + slot * 2**16 + swing * 2**8 + number
    z = (int.from_bytes(digest(seed, "battle")[:8], "big") + position * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return 1 + ((z ^ z >> 31) >> 32) * sides // 2**32


def test_a_battles_dice_follow_the_documented_formula():
    defenders = [dummy("x", 10), dummy("y", 10, missile_dice=(100, 90))]
    report = replay(battle([dummy("a", 10)], defenders, first=None), SEED, RULES)
    assert report.first_roll == documented_die(SEED, 6, 0, 0, 0, 0, 252)
    (hit,) = (hit for turn in report.rounds[0].turns for hit in turn.hits)
    expected = [documented_die(SEED, sides, 1, 1, 1, 0, number) for number, sides in enumerate((100, 90))]
    assert [die.face for die in hit.attacks[0].dice] == expected


def test_an_attack_on_an_individual_has_its_documented_swing():
    report = replay(battle([unit("a", 10, missile_dice=(100,))], [hero("d")]), SEED, RULES)
    faces = [die.face for die in report.rounds[0].turns[0].hits[0].attacks[0].dice]
    assert faces == [documented_die(SEED, 100, 1, 0, 0, 1, 0), documented_die(SEED, 12, 1, 0, 0, 1, 255)]


def test_wall_damage_without_a_wall_is_refused():
    with pytest.raises(ValidationError, match="needs a wall"):
        BattleSheet.model_validate({"attacker": [], "defender": [], "wall_damage": 2})
