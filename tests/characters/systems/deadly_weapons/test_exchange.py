import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import parse
from domains.rules.characters.systems.deadly_weapons.requests import DeadlyBlow
from tests.support.rex import RULES, assert_agrees, forced, hero

DEADLY = RULES.system("deadly_weapons")


def exchange(*faces, system=DEADLY, **blow):
    with forced(*faces) as log:
        return system.exchange(parse(DeadlyBlow, blow), log)


@pytest.mark.parametrize(("attack", "mean"), [(1, 4.2), (2, 5.7556), (3, 6.7278), (5, 7.9431)])
def test_mean_attack_rolls(attack, mean):
    assert DEADLY.roll_odds(DeadlyBlow(attack=attack)).mean == pytest.approx(mean, abs=5e-5)


def test_a_long_sword_against_heater_shield_and_chain():
    defender = hero("heater shield", "chain")
    odds = DEADLY.damage_odds(hero("long sword"), defender)
    assert odds == DEADLY.roll_odds(DeadlyBlow(attack=3, defense=2, armor=6, poise=9))
    assert (odds.mean, odds.at_least(1)) == pytest.approx((1.3525, 0.3261), abs=5e-5)
    assert DEADLY.guard(DEADLY.enter(defender), missile=False).poise == 9
    assert odds.poise_reached == pytest.approx(0.2809, abs=5e-5)


# One exploding d6 reaches the base Poise of 6 on a six, and 12 on two sixes running.
@pytest.mark.parametrize(
    ("before", "in_36"), [("steady", [30, 5, 1]), ("staggered", [0, 30, 6]), ("knocked down", [0, 0, 36])]
)
def test_the_odds_give_the_footing_after_the_blow(before, in_36):
    odds = DEADLY.roll_odds(DeadlyBlow(attack=1, footing=before))
    assert odds.poise_reached == pytest.approx(1 / 6)
    assert [36 * chance for chance in odds.footing.values()] == pytest.approx(in_36)


@pytest.mark.parametrize("footing", ["steady", "knocked down"])
def test_rolled_exchanges_agree_with_the_exact_odds(footing):
    blow = DeadlyBlow(attack=3, defense=2, armor=6, footing=footing)
    assert_agrees(DEADLY.roll_odds(blow), lambda log: DEADLY.exchange(blow, log).damage)


def test_the_highest_attack_and_defense_dice_explode_but_armor_does_not():
    result = exchange(6, 6, 6, 5, 4, 1, 2, 6, attack=2, defense=2, armor=6)
    assert (result.attack, result.defense, result.armor, result.damage) == (17, 6, 6, 5)


@pytest.mark.parametrize(
    ("faces", "before", "after"),
    [
        ([6, 1], "steady", "steady"),
        ([6, 2], "steady", "staggered"),
        ([6, 6, 3], "steady", "staggered"),
        ([6, 6, 4], "steady", "knocked down"),
        ([6, 1], "staggered", "staggered"),
        ([6, 2], "staggered", "knocked down"),
    ],
)
def test_poise_meets_the_attack_roll_even_when_no_damage_gets_through(faces, before, after):
    result = exchange(*faces, 20, attack=1, armor=20, poise=8, footing=before)
    assert (result.damage, result.footing) == (0, after)


def test_knocked_down_halves_defense_and_armor_rounding_down():
    assert exchange(5, 3, 5, attack=1, defense=1, armor=6, footing="knocked down").damage == 5 - 1 - 2


def test_the_dice_are_house_rules():
    system = RULES.with_house_rules({"deadly_damage_die": 10, "deadly_defense_die": 6}).system(DEADLY.name)
    assert exchange(10, 6, 6, 4, system=system, attack=1, defense=1).damage == 16 - 10


def test_the_conversion_chart_gives_attack():
    assert DEADLY.tables.conversion == {"d4": 1, "d6": 2, "2d4": 3, "d8": 3, "d10": 4, "2d6": 5, "d12": 5}
    assert exchange(1, 4, 2, converted="d8").damage == 4
    with forced(1, 1) as log:
        assert DEADLY.npc(DEADLY.npc_model(kind="wolf", converted="d10"), log).natural_damage == 4


@pytest.mark.parametrize(
    ("blow", "cause"),
    [
        ({}, "either attack"),
        ({"attack": 1, "converted": "d4"}, "either attack"),
        ({"converted": "d7"}, "no conversion called “d7”"),
        ({"attack": 201}, "200"),
        ({"attack": 1, "defense": 10**9}, "200"),
        ({"attack": 1, "armor": -1}, "armor"),
    ],
)
def test_an_absurd_exchange_is_refused(blow, cause):
    with pytest.raises(Illegal, match=cause):
        exchange(**blow)
