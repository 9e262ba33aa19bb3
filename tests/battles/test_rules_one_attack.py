"""The seven steps of an attack, with forced dice."""

import pytest

from domains.rules.battle.report import Condition, Fate, Futile, Manner, Save
from tests.support.battles import A, attacks, battle, dummy, forced, hero, melee, sides, turn, unit


def test_the_highest_of_weapon_and_bonus_dice_is_kept():
    attack = attacks(melee([unit("a", 10, "axe", tier="soldier")], [dummy("d", 10)], 2, 4))["a"]
    assert (sides(attack), attack.result) == ([8, 4], 4)


def test_the_bonus_die_counts_for_missiles_but_not_unarmed():
    played = forced(battle([unit("a", 10, "longbow", tier="champion")], [dummy("d", 10)]), [])
    assert sides(attacks(turn(played, 1, A))["a"]) == [6, 6]
    assert sides(attacks(melee([unit("a", 10, tier="champion")], [dummy("d", 10)]))["a"]) == [4]


def test_blast_against_a_unit_adds_a_second_weapon_die():
    attack = attacks(melee([unit("a", 10, dice=(10, 4), blast=True)], [dummy("d", 10)], 3, 2, 9))["a"]
    assert (sides(attack), attack.result) == ([10, 4, 10], 9)


@pytest.mark.parametrize(
    ("heads", "against", "bonus"),
    [(200, 50, 4), (50, 200, -4), (199, 100, 0), (100, 199, 0), (200, 100, 2), (599, 100, 5), (900, 1, 5)],
)
def test_numbers_add_or_subtract_the_ratio_from_2_up_to_5(heads, against, bonus):
    attack = attacks(melee([unit("a", heads, "axe")], [dummy("d", against)], 6))["a"]
    assert (attack.numbers, attack.result) == (bonus, 6 + bonus)


def test_a_unit_outnumbered_by_more_than_100_to_1_has_no_effect():
    assert melee([unit("a", 1, "axe")], [dummy("d", 100)], 8).hits[0].damage == 3
    taken = melee([unit("a", 1, "axe")], [dummy("d", 101)])
    assert (taken.hits, taken.futile) == ((), (Futile("a", "d", 100, None),))


def test_a_unit_without_effect_does_not_gang_up():
    (hit,) = melee([unit("a", 1000, "axe"), unit("b", 9)], [dummy("d", 1000)], 5).hits
    assert (hit.ganging_up, hit.damage) == (0, 5)


def test_armour_is_subtracted():
    assert melee([unit("a", 10, "axe")], [dummy("d", 10, "light armour", "shield")], 7).hits[0].damage == 5


def test_a_musket_ignores_armour_only_when_it_shoots():
    played = forced(battle([unit("a", 10, "musket")], [dummy("d", 10, "full armour")]), [6], [4])
    shot, blow = (attacks(turn(played, number, A))["a"] for number in (1, 2))
    assert (shot.manner, shot.result, blow.manner, blow.result) == (Manner.MISSILE, 6, Manner.MELEE, 2)


@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "armour"),
    [
        (("spear", "horse"), ("spear",), [6, 6], 0),
        (("spear",), ("spear", "horse"), [8], 1),
        (("spear", "horse"), ("spear", "horse"), [6], 0),
        (("longbow",), ("spear", "horse"), [6], 0),
        (("longbow", "horse"), ("spear",), [6], 0),
    ],
)
def test_a_mount_helps_only_in_melee_against_foot(attacker, defender, dice, armour):
    attack = attacks(melee([unit("a", 10, *attacker)], [dummy("d", 10, *defender)]))["a"]
    assert (sides(attack), attack.armour) == (dice, armour)


def test_armour_never_exceeds_3():
    assert attacks(melee([unit("a", 10, "axe")], [dummy("d", 10, "horse", armour=3)]))["a"].armour == 3


def distinct(count, heads):
    return [unit(f"a{n}", heads, "axe", hp=10 + n) for n in range(count)]


@pytest.mark.parametrize(
    ("units", "heads", "bonus"), [(2, 100, 1), (3, 100, 2), (8, 100, 5), (4, 60, 2), (3, 30, 0)]
)
def test_ganging_up_adds_1_each_up_to_5_and_up_to_the_ratio_of_heads(units, heads, bonus):
    (hit,) = melee(distinct(units, heads), [dummy("d", 100)], 2, 7).hits
    best = 7 - (3 if heads == 30 else 0)
    assert (hit.ganging_up, hit.damage) == (bonus, best + bonus)


def test_only_the_total_is_raised_to_0():
    (hit,) = melee(distinct(2, 100), [dummy("d", 100, armour=3)], 1, 1).hits
    assert ([attack.result for attack in hit.attacks], hit.ganging_up, hit.damage) == ([-2, -2], 1, 0)


def struck(*faces, heads=101, **traits):
    return melee([unit("a", heads, dice=(20,))], [unit("d", heads, **traits)], *faces).hits[0]


def test_damage_that_only_takes_hp_needs_no_save():
    hit = struck(3)
    assert (hit.after, hit.strength_save) == (Condition(101, 0, 10), None)


def test_lost_str_is_saved_against_what_is_left():
    hit = struck(5, 8)
    assert (hit.after, hit.strength_save, hit.wil_save) == (Condition(101, 0, 8), Save(8, 8, True), None)


def test_at_str_0_a_unit_is_wiped_out_without_a_save():
    hit = struck(13)
    assert (hit.after.heads, hit.strength_save, hit.fate) == (0, None, Fate.WIPED_OUT)


def test_a_failed_save_halves_rounding_down_and_calls_for_a_wil_save():
    stands, breaks = struck(5, 9, 10), struck(5, 9, 11)
    assert (stands.after.heads, stands.fate) == (50, Fate.HALVED)
    assert (breaks.after.heads, breaks.fate, breaks.wil_save) == (0, Fate.BROKE, Save(11, 10, False))


def test_a_fearless_unit_is_halved_but_never_breaks():
    hit = struck(5, 9, fearless=True)
    assert (hit.after.heads, hit.wil_save) == (50, None)


def test_one_man_is_still_a_unit_and_halves_to_nobody():
    hit = struck(5, 9, heads=1)
    assert (hit.attacks[0].enhanced, hit.fate) == (False, Fate.WIPED_OUT)


def test_an_individual_that_fails_is_out_of_the_fight():
    (hit,) = melee([hero("a", "axe")], [hero("d")], 5, 9).hits
    assert (sides(hit.attacks[0]), hit.fate, hit.wil_save) == ([8], Fate.OUT_OF_THE_FIGHT, None)


def test_an_individual_attacking_a_unit_is_impaired_and_ignores_numbers():
    attack = attacks(melee([hero("a", "axe", tier="champion")], [dummy("d", 5000)], 4))["a"]
    assert (sides(attack), attack.impaired, attack.result) == ([4], True, 4)


def test_a_unit_attacking_individuals_is_enhanced_adds_5_and_rolls_against_each():
    hits = melee([unit("a", 50, "axe")], [hero("x", hp=50), hero("y", hp=50, armour=2)], 3, 11, 8, 2).hits
    assert [(hit.target, sides(hit.attacks[0]), hit.damage) for hit in hits] == [
        ("x", [8, 12], 16),
        ("y", [8, 12], 11),
    ]


def test_an_individuals_blast_reaches_each_individual():
    hits = melee([hero("a", dice=(10,), blast=True)], [hero("x", hp=50), hero("y", hp=50)], 3, 9).hits
    assert [(hit.target, hit.damage) for hit in hits] == [("x", 3), ("y", 9)]


def test_individuals_gang_up_on_an_individual():
    (hit,) = melee([hero(name, "axe") for name in "abc"], [hero("d", hp=50)], 2, 6, 3).hits
    assert hit.damage == 8
