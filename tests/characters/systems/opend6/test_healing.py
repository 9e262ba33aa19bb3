import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.systems.opend6.requests import Rest
from domains.rules.characters.systems.opend6.tables import Wound
from domains.rules.characters.systems.opend6.wounds import level_after
from domains.rules.dice.sources import TypedDice
from tests.support.opend6 import GAME, forced, sheet


def rest(character, *faces, **request):
    return forced(GAME.rest, Rest, character, faces, **request)


@pytest.mark.parametrize(
    ("margins", "level"),
    [
        ((-5, 0), "unharmed"),
        ((1, 3), "stunned"),
        ((4, 8), "wounded"),
        ((9, 12), "incapacitated"),
        ((13, 15), "mortally_wounded"),
        ((16, 99), "dead"),
    ],
)
def test_damage_over_soak_gives_the_wound_level(margins, level):
    assert {level_after(Wound.UNHARMED, margin, GAME.tables) for margin in margins} == {level}


@pytest.mark.parametrize(
    ("current", "margin", "level"),
    [
        ("stunned", 1, "wounded"),
        ("wounded", 0, "wounded"),
        ("wounded", 1, "severely_wounded"),
        ("wounded", 8, "severely_wounded"),
        ("wounded", 13, "mortally_wounded"),
        ("severely_wounded", 4, "incapacitated"),
        ("incapacitated", 9, "mortally_wounded"),
        ("mortally_wounded", 1, "dead"),
    ],
)
def test_a_wound_no_worse_raises_the_level_one_step(current, margin, level):
    assert level_after(Wound(current), margin, GAME.tables) == level


@pytest.mark.parametrize(
    ("wound", "days", "target", "healed"),
    [
        ("wounded", 3, 6, "unharmed"),
        ("severely_wounded", 3, 6, "wounded"),
        ("incapacitated", 14, 8, "severely_wounded"),
        ("mortally_wounded", 35, 9, "incapacitated"),
    ],
)
def test_rest_heals_a_level_on_a_might_roll(wound, days, target, healed):
    waiting = rest(sheet(might="2D", wound=wound), days=days - 1)
    assert waiting.wound == wound
    assert rest(waiting, 4, target - 4, days=1).wound == healed
    failed = rest(waiting, 4, target - 5)
    assert (failed.wound, failed.rested_days) == (wound, 0)


def test_a_month_heals_step_by_step():
    dice = TypedDice([4, 4, 1, 1, 3, 3])
    after = GAME.pass_days(sheet(might="2D", wound="incapacitated", unconscious=True), 22, Log(dice))
    assert (after.wound, after.rested_days, after.unconscious, dice.unused) == ("wounded", 2, False, 0)


def test_a_minute_ends_a_stun_and_no_more():
    assert rest(sheet(wound="stunned"), kind="short").wound == "unharmed"
    assert rest(sheet(wound="wounded"), kind="short", minutes=600).wound == "wounded"


@pytest.mark.parametrize(
    ("wound", "target", "healed"),
    [
        ("stunned", 6, "unharmed"),
        ("wounded", 11, "stunned"),
        ("severely_wounded", 11, "wounded"),
        ("incapacitated", 16, "severely_wounded"),
        ("mortally_wounded", 21, "incapacitated"),
    ],
)
def test_medicine_heals_a_level(wound, target, healed):
    plain = [(target - 2) // 4 + (n < (target - 2) % 4) for n in range(4)]
    assert rest(sheet(wound=wound), *plain, 2, kind="treatment", healer="5D").wound == healed
    assert rest(sheet(wound=wound), *plain, 1, kind="treatment", healer="5D").wound == wound


def test_medicine_is_once_a_day():
    treated = rest(sheet(wound="wounded"), 1, 1, kind="treatment")
    with pytest.raises(Illegal, match="once a day"):
        rest(treated, kind="treatment")
    assert rest(rest(treated, days=1), 6, 5, kind="treatment").wound == "stunned"


def test_treatment_needs_a_wound_and_someone_awake():
    with pytest.raises(Illegal, match="nothing to treat"):
        rest(sheet(), kind="treatment")
    with pytest.raises(Illegal, match="needs a healer"):
        rest(sheet(wound="mortally_wounded"), kind="treatment")


def test_a_robot_is_repaired_and_does_not_heal():
    robot = sheet({"repair": "5D"}, perks=["robot"], wound="severely_wounded")
    assert rest(robot, days=100).wound == "severely_wounded"
    assert rest(robot, 4, 4, 3, kind="treatment").wound == "wounded"


def test_regeneration_heals_a_level_an_hour():
    troll = sheet(perks=["regeneration"], wound="mortally_wounded")
    assert rest(troll, kind="short", minutes=179).wound == "severely_wounded"
    assert rest(troll, days=1).wound == "unharmed"


def test_the_untended_die_on_a_might_roll_below_the_minutes():
    dying = sheet(might="1D", wound="mortally_wounded")
    # 1D cannot fall below 1, so the first roll is in the twelfth round.
    alive = rest(dying, 2, kind="untended", minutes=2)
    assert (alive.dead, alive.dying_rounds) == (False, 12)
    assert rest(alive, 2, 1, kind="untended").dead
    with pytest.raises(Illegal, match="Only the Mortally Wounded"):
        rest(sheet(), kind="untended")
