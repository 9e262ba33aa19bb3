import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import parse
from domains.rules.characters.systems.rex.requests import RexCheck, RexOdds
from tests.support.rex import REX, RULES, assert_agrees, forced, hero, npc, wound

PLAIN, ADVANTAGE, DISADVANTAGE = (
    (0.1225, 0.455, 0.4225),
    (0.042875, 0.238875, 0.71825),
    (0.28175, 0.443625, 0.274625),
)


def check(sheet, faces, system=REX, **request):
    with forced(*faces) as log:
        return system.check(sheet, parse(RexCheck, request), log)


@pytest.mark.parametrize(
    ("edge", "chances"), [("none", PLAIN), ("advantage", ADVANTAGE), ("disadvantage", DISADVANTAGE)]
)
def test_stat_14_has_the_stated_odds_and_rolls_agree(edge, chances):
    odds = REX.roll_odds(RexOdds(stat=14, edge=edge))
    assert odds.distribution == pytest.approx(dict(enumerate(chances)))
    sheet, request = hero(), RexCheck(edge=edge)
    assert_agrees(odds, lambda log: REX.check(sheet, request, log).value)


def test_charisma_15_rolling_10_and_16_is_one_success():
    outcome = check(hero(charisma=15), [10, 16], stat="charisma")
    assert (outcome.value, outcome.passed) == (1, True)


def test_a_die_equal_to_the_stat_fails():
    assert not check(hero(), [14, 14]).passed


def test_advantage_keeps_the_best_two_and_disadvantage_the_poorest():
    assert check(hero(), [18, 5, 6], edge="advantage").value == 2
    assert check(hero(), [18, 5, 6], edge="disadvantage").value == 1


@pytest.mark.parametrize(
    ("asked", "stat"),
    [
        ({"difficulty": "hard"}, 13),
        ({"difficulty": "hard", "penalty": 5}, 9),
        ({"difficulty": "formidable"}, 8),
        ({"difficulty": "daunting"}, 3),
        ({"penalty": 2}, 12),
    ],
)
def test_difficulty_lowers_the_stat(asked, stat):
    assert check(hero(), [stat - 1, stat], **asked).value == 1


ARCHER = {"expertise": ["Archery"]}
HURT = [wound("left leg", 7), wound("right leg", 3, injured=True)]


@pytest.mark.parametrize(
    ("sheet", "asked", "chances"),
    [
        (hero(**ARCHER), {"expertise": "archery"}, ADVANTAGE),
        (hero(**ARCHER), {"expertise": "archery", "edge": "disadvantage"}, PLAIN),
        (hero(**ARCHER, wounds=HURT), {"expertise": "archery"}, PLAIN),
        (hero(wounds=HURT), {"assists": 2}, PLAIN),
        (hero(wounds=[wound("chest", 9)]), {}, PLAIN),
        (hero(), {"assists": 2}, ADVANTAGE),
        (hero("sword", strength=11, dexterity=11), {"assists": 1}, DISADVANTAGE),
        (hero("sword", strength=12, dexterity=11), {"assists": 1}, PLAIN),
        (hero(packed=["sword"], strength=11), {}, PLAIN),
        (hero(packed=["leather"], strength=8), {}, PLAIN),
        (hero(packed=["leather"], strength=7), {}, DISADVANTAGE),
        (hero(packed=["leather", "backpack"], strength=6), {}, PLAIN),
        (hero(packed=["leather"], strength=7, faith=14), {"stat": "faith"}, PLAIN),
        (hero("chain mail"), {"relies_on": "stealth"}, DISADVANTAGE),
        (hero("chain mail"), {"relies_on": "vision"}, PLAIN),
        (hero("closed helm"), {"relies_on": "vision"}, DISADVANTAGE),
    ],
)
def test_expertise_assists_injuries_requirements_and_load_cancel_one_for_one(sheet, asked, chances):
    assert REX.check_odds(sheet, parse(RexCheck, asked)).distribution == pytest.approx(
        dict(enumerate(chances))
    )
    faces = [1, 1] if chances is PLAIN else [1, 1, 20]
    assert check(sheet, faces, **asked).value == (1 if chances is DISADVANTAGE else 2)


@pytest.mark.parametrize(
    ("sheet", "asked", "cause"),
    [
        (hero(), {"difficulty": "hopeless"}, "cannot be attempted"),
        (hero(), {"difficulty": "hard", "penalty": 6}, "1 to 5"),
        (hero(), {"expertise": "war"}, "no expertise in war"),
        (hero(conditions=["unconscious"]), {}, "unconscious"),
        (npc(), {}, "NPCs make no checks"),
        (hero(), {"uses": ["rations"]}, "carries no rations"),
        (hero("sword"), {"uses": ["sword"]}, "no usage die"),
    ],
)
def test_a_check_that_cannot_be_made_says_why(sheet, asked, cause):
    with pytest.raises(Illegal, match=cause):
        check(sheet, [1, 1], **asked)


@pytest.mark.parametrize(
    ("faces", "winner"),
    [([1, 2, 13, 20], 0), ([5, 20, 6, 15], 1), ([9, 1, 9, 8], None), ([20, 20, 15, 15], None)],
)
def test_opposed_checks_go_to_most_successes_then_the_highest(faces, winner):
    with forced(*faces) as log:
        assert REX.opposed(hero(), RexCheck(), hero(), RexCheck(), log).winner == winner


@pytest.mark.parametrize(("faces", "winner"), [([1, 20], 1), ([20, 20], 0)])
def test_only_the_player_rolls_against_an_npc(faces, winner):
    with forced(*faces) as log:
        assert REX.opposed(npc(), RexCheck(), hero(), RexCheck(), log).winner == winner


@pytest.mark.parametrize(
    ("count", "die", "face", "left"),
    [(1, None, 3, [(1, None)]), (1, None, 2, [(1, 4)]), (1, 4, 1, []), (5, 4, 2, [(4, None)])],
)
def test_a_usage_die_shrinks_on_1_or_2_and_a_d4_runs_out(count, die, face, left):
    sheet = hero(gear=[{"item": "torch", "count": count, "usage": die}])
    after = check(sheet, [1, 1, face], uses=["torch"]).sheet
    assert [(each.count, each.usage) for each in after.gear] == left


def test_criticals_and_blunders_count_only_under_the_house_rule():
    assert check(hero(), [13, 20]).sheet.experience == 0
    with forced(13, 20) as log:
        outcome = RULES.with_house_rules({"rex_criticals": True}).system("rex").check(hero(), RexCheck(), log)
    assert outcome.sheet.experience == 1
    assert "A critical" in log.lines[0].text
    assert "A blunder" in log.lines[0].text
