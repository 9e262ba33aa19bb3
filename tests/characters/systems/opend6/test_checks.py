from math import sqrt

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log, SilentLog
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.requests import Check, CodeOdds
from domains.rules.characters.systems.opend6.rolls import Throw
from domains.rules.dice.sources import StreamDice, TypedDice
from tests.support.opend6 import GAME, forced, sheet


def check(character, *faces, **request):
    return forced(GAME.check, Check, character, faces, **request)


def odds(code):
    return GAME.roll_odds(CodeOdds(code=code))


def test_three_pips_make_a_die():
    assert [str(Code.of_pips(pips)) for pips in range(3, 8)] == ["1D", "1D+1", "1D+2", "2D", "2D+1"]
    assert Code.parse("3D+1") + Code.parse(" 2d + 2 ") == Code(6)


def test_only_the_last_die_is_wild_and_it_goes_on_while_it_shows_six():
    assert check(sheet(might="2D+2"), 6, 3).value == 11
    assert check(sheet(might="2D+2"), 3, 6, 6, 1).value == 18
    assert check(sheet(might="2D+2"), 3, 1).value == 6


def test_3d_plus_1_has_mean_12_2_and_reaches_15_with_chance_0_23225():
    assert odds("3D+1").mean == pytest.approx(12.2)
    assert odds("3D+1").at_least(15) == pytest.approx(0.23225, abs=5e-6)


def test_the_wild_die_never_stops_on_a_six():
    chances = odds("1D").distribution
    assert (chances[5], chances[7], chances[13]) == pytest.approx((1 / 6, 1 / 36, 1 / 216))
    assert 6 not in chances and 12 not in chances


def test_the_largest_roll_has_exact_odds():
    assert odds("200D+5").mean == pytest.approx(199 * 3.5 + 4.2 + 5)


@pytest.mark.parametrize("code", ["201D", "999999999D", "9" * 100 + "D", "0D", "D", "3", "3D-1", "3D8", "٣D"])
def test_absurd_codes_are_refused(code):
    with pytest.raises(Illegal):
        odds(code)


def test_rolled_totals_agree_with_the_exact_odds():
    log, trials = SilentLog(StreamDice(b"totals")), 20_000
    totals = [Throw(Code(3, 1)).roll("", log) for _ in range(trials)]
    for total, chance in odds("3D+1").distribution.items():
        assert abs(totals.count(total) - trials * chance) < 4 * sqrt(trials * chance) + 1


@pytest.mark.parametrize(
    "extra", [{}, {"perk": "destiny"}, {"perk": "lucky", "actions": 2}, {"hero_points": 1}]
)
def test_rolled_checks_agree_with_their_odds(extra):
    hero, request = sheet(perks=["destiny", "lucky"]), Check(target=15, **extra)
    log = SilentLog(StreamDice(b"checks"))
    passed = sum(GAME.check(hero, request, log).passed for _ in range(2000))
    assert passed / 2000 == pytest.approx(GAME.check_odds(hero, request).mean, abs=0.04)


@pytest.mark.parametrize(
    ("difficulty", "lowest", "highest"),
    [
        ("very_easy", 2, 5),
        ("easy", 6, 10),
        ("moderate", 11, 15),
        ("difficult", 16, 20),
        ("very_difficult", 21, 30),
        ("heroic", 31, None),
    ],
)
def test_meeting_the_target_number_succeeds(difficulty, lowest, highest):
    assert GAME.tables.difficulties[difficulty].highest == highest
    assert check(sheet(might="1D"), 2, difficulty=difficulty, modifier=lowest - 2).passed
    assert not check(sheet(might="1D"), 1, difficulty=difficulty, modifier=lowest - 2).passed


def test_a_skill_rolls_its_own_dice_or_else_its_attribute():
    runner = sheet(
        {"stealth": "4D"},
        agility="2D+1",
        specializations=[{"name": "Running", "skill": "athletics", "code": "5D"}],
        own_skills=[{"name": "Sailing", "attribute": "agility", "code": "3D+2"}],
    )
    assert check(runner, 1, 1, 1, 1, skill="stealth").value == 4
    assert check(runner, 1, 1, skill="athletics").value == 3
    assert check(runner, 1, 1, 1, 1, 1, other_skill="Running").value == 5
    assert check(runner, 1, 1, 1, other_skill="Sailing").value == 5
    with pytest.raises(Illegal, match="no skill called “Juggling”"):
        check(runner, other_skill="Juggling")


@pytest.mark.parametrize(
    ("wound", "dice"),
    [("unharmed", 4), ("stunned", 3), ("wounded", 3), ("severely_wounded", 2), ("incapacitated", 1)],
)
def test_wounds_take_dice(wound, dice):
    assert check(sheet(might="4D", wound=wound), *[2] * dice).value == 2 * dice


def test_further_actions_and_edge_change_the_dice():
    assert check(sheet(), 2, actions=3).value == 2
    assert check(sheet(), 2, 2, 2, 2, edge="advantage").value == 8
    assert check(sheet(), 2, 2, edge="disadvantage").value == 4


def test_a_roll_with_no_dice_left_fails():
    hurt = sheet(might="2D+2", wound="severely_wounded")
    assert not check(hurt, target=1, modifier=10).passed
    assert GAME.check_odds(hurt, Check(target=1)).distribution == {0: 1}
    with pytest.raises(Illegal, match="No dice"):
        check(hurt, hero_points=1)


def test_the_knocked_out_cannot_roll():
    with pytest.raises(Illegal, match="cannot act"):
        check(sheet(wound="incapacitated", unconscious=True))


def test_hero_points_add_six_each_up_to_three():
    outcome = check(sheet(hero_points=4), 1, 1, 1, hero_points=3)
    assert (outcome.value, outcome.sheet.hero_points) == (21, 1)
    with pytest.raises(Illegal, match="At most 3"):
        check(sheet(hero_points=4), hero_points=4)
    with pytest.raises(Illegal, match="Too few"):
        check(sheet(), hero_points=2)


@pytest.mark.parametrize("perk", ["lucky", "attractive"])
def test_a_perk_doubles_one_roll_a_session(perk):
    outcome = check(sheet(might="2D+1", perks=[perk]), 2, 3, perk=perk, hero_points=1)
    assert outcome.value == 18
    with pytest.raises(Illegal, match="once a session"):
        check(outcome.sheet, perk=perk)
    with pytest.raises(Illegal, match="does not have"):
        check(sheet(), perk=perk)


def test_destiny_is_spent_only_on_a_failure():
    fated = sheet(perks=["destiny"])
    assert check(fated, 4, 4, 3, perk="destiny").sheet.used_perks == ()
    again = check(fated, 1, 1, 1, 5, 5, 5, perk="destiny")
    assert (again.value, again.passed, again.sheet.used_perks) == (15, True, ("destiny",))


def test_a_dwarf_adds_two_to_smithing():
    assert check(sheet(perks=["dwarf"]), 1, 1, 1, skill="smithing").value == 5


@pytest.mark.parametrize(("last", "winner"), [(2, 0), (3, 1), (4, 1)])
def test_an_opposed_roll_must_beat_the_defender(last, winner):
    log = Log(TypedDice([3, 3, 3, 3, 3, last]))
    contest = GAME.opposed(sheet(), Check(skill="persuasion"), sheet(), Check(skill="courage"), log)
    assert (contest.winner, contest.first.passed, contest.second.value) == (winner, winner == 0, 6 + last)


def test_destiny_rolls_a_lost_opposed_roll_again():
    log = Log(TypedDice([3, 3, 3, 1, 1, 1, 4, 4, 4]))
    contest = GAME.opposed(sheet(), Check(), sheet(perks=["destiny"]), Check(perk="destiny"), log)
    assert (contest.winner, contest.second.sheet.used_perks) == (1, ("destiny",))
