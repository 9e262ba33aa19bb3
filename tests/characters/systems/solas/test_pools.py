from collections import Counter
from math import sqrt

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.systems.solas.requests import SolasCheck, SolasRoll
from domains.rules.dice.sources import SeededDice
from tests.support.solas import BOW, SOLAS, SWORD, forced, pair, play, sheet


@pytest.mark.parametrize(
    ("edge", "scores"),
    [("none", [0, 0, 0, 1, 1, 2]), ("advantage", [0, 0, 1, 1, 1, 2]), ("disadvantage", [0, 0, 0, 0, 1, 2])],
)
def test_each_face_scores_by_the_edge(edge, scores):
    assert [SOLAS.check(sheet(), SolasCheck(edge=edge), forced(face)).value for face in range(1, 7)] == scores


def test_a_check_rolls_a_die_for_each_point_and_must_meet_what_is_needed():
    sage = sheet(mind=3)
    met = SOLAS.check(sage, SolasCheck(ability="mind", needed=3), forced(6, 4, 3))
    missed = SOLAS.check(sage, SolasCheck(ability="mind", needed=4), forced(6, 4, 3))
    assert (met.value, met.passed, missed.passed) == (3, True, False)


def test_exhaustion_takes_dice_and_a_modifier_adds_them():
    log = forced(6, 6, 6, 6, 6)
    assert SOLAS.check(sheet(strength=3, exhaustion=2), SolasCheck(modifier=1), log).value == 4


def test_a_pool_cut_to_no_dice_scores_nothing():
    weary = sheet(exhaustion=3)
    outcome = SOLAS.check(weary, SolasCheck(edge="advantage"), forced())
    assert (outcome.value, outcome.passed) == (0, False)
    assert SOLAS.check_odds(weary, SolasCheck()).distribution == {0: 1}


@pytest.mark.parametrize(("faces", "winner"), [((6, 5), 0), ((3, 4), 1), ((4, 5), None), ((1, 2), None)])
def test_more_successes_win_a_contest_and_a_tie_changes_nothing(faces, winner):
    assert SOLAS.opposed(sheet(), SolasCheck(), sheet(), SolasCheck(), forced(*faces)).winner == winner


def test_the_fading_make_no_checks():
    with pytest.raises(Illegal, match="fading"):
        SOLAS.check(sheet(heart_lost=10), SolasCheck(), forced(6))


@pytest.mark.parametrize(
    ("edge", "mean", "blanks"), [("none", 2.0, 3), ("advantage", 2.5, 2), ("disadvantage", 1.5, 4)]
)
def test_three_dice_have_exact_odds(edge, mean, blanks):
    odds = SOLAS.roll_odds(SolasRoll(dice=3, edge=edge))
    assert odds.mean == mean
    assert odds.distribution[0] == pytest.approx((blanks / 6) ** 3)
    assert odds.distribution[6] == pytest.approx(1 / 216)


def test_the_largest_pool_has_odds():
    assert SOLAS.roll_odds(SolasRoll(dice=200)).mean == pytest.approx(200 * 2 / 3)


@pytest.mark.parametrize("dice", [-1, 201, 10**30])
def test_an_absurd_pool_is_refused(dice):
    with pytest.raises(Illegal, match="dice"):
        parse(SolasRoll, {"dice": dice})


def test_damage_odds_use_the_weapon_that_suits_the_defender():
    hero = sheet(strength=3, weapons=[SWORD, {"name": "torch", "damage_type": "fire"}])
    assert SOLAS.damage_odds(hero, sheet()).mean == 2.0
    assert SOLAS.damage_odds(hero, sheet(weaknesses=["fire"])).mean == 2.5
    assert SOLAS.damage_odds(hero, sheet(resistances=["fire", "slashing"])).mean == 1.5
    assert SOLAS.damage_odds(sheet(dexterity=3, weapons=[SWORD, BOW]), sheet()).mean == 2.0


def assert_agree(values, odds):
    seen, trials = Counter(values), len(values)
    assert set(seen) <= set(odds.distribution)
    for value, chance in odds.distribution.items():
        assert abs(seen[value] / trials - chance) < 4 * sqrt(chance * (1 - chance) / trials)


@pytest.mark.parametrize("edge", ["none", "advantage", "disadvantage"])
def test_rolled_checks_agree_with_the_exact_odds(edge):
    hero, request, log = sheet(strength=4, exhaustion=1), SolasCheck(edge=edge), Log(SeededDice(bytes(32)))
    rolled = [SOLAS.check(hero, request, log).value for _ in range(5000)]
    assert_agree(rolled, SOLAS.check_odds(hero, request))


def test_damage_in_a_fight_agrees_with_the_exact_odds():
    fighters = pair({"strength": 2}, {"resistances": ["slashing"]})
    blow = {"actor": "Ada", "action": "attack", "target": "Orc"}
    dealt = [play(fighters, blow, seed=f"{n:064x}").fighters["Orc"].sheet.heart_lost for n in range(1000)]
    assert_agree(dealt, SOLAS.damage_odds(fighters[0]["sheet"], fighters[1]["sheet"]))
