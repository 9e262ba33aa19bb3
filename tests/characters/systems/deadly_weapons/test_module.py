"""Deadly Weapons inside the fights of Rex's game."""

import pytest

from tests.support.rex import CHEST, RULES, forced, hero, npc, open_to, play

DEADLY = RULES.system("deadly_weapons")
DUEL = ["orc attack ada", "ada attack orc"]
#: Attack and Defense.
MELEE = """dagger 1 1; rapier 1 1; sword 2 2; long sword 3 3; bastard sword 4 2; zweihander 5 1; axe 2 1
battle axe 3 1; greataxe 5 2; club 1 1; spiked club 2 1; mace 3 1; morning star 3 1; flail 3 0; warhammer 3 1
great mace 4 1; spear 1 2; pike 2 3; lucerne 3 3; poleaxe 3 3"""


def versus(ada, orc, declared, faces, **setting):
    return play({"ada": ada}, {"orc": orc}, declared, faces, system=DEADLY.name, **setting)


def test_the_tables_have_the_books_figures():
    tables = DEADLY.tables
    melee = [f"{name} {each.attack} {each.defense}" for name, each in tables.melee.items()]
    assert melee == MELEE.replace("\n", "; ").split("; ")
    assert [(each.defense, each.poise) for each in tables.shields.values()] == [
        (1, 0),
        (2, 1),
        (2, 2),
        (3, 2),
    ]
    assert [(each.die, each.poise) for each in tables.armor.values()] == [
        (4, 0),
        (4, 0),
        (6, 1),
        (8, 2),
        (10, 3),
    ]
    assert [(each.attack, each.range) for each in tables.ranged.values()] == [
        (1, "nearby"),
        (1, "far"),
        (1, "farther"),
        (1, "nearby"),
    ]


def test_a_profession_starts_with_the_modules_arms():
    with forced(*[5] * 30) as log:
        knight = DEADLY.create(DEADLY.creation_model(profession="knight"), log)
    assert {each.item for each in knight.gear} == {"plate", "sword", "heater shield"}
    assert "Defense 2, Armor d10, Poise 11" in DEADLY.summary(knight)


@pytest.mark.parametrize(
    ("arms", "melee", "missile"),
    [
        (("long sword", "buckler"), 3, 1),
        (("dagger", "kite shield"), 3, 3),
        (("sword",), 2, 0),
        (("zweihander", "kite shield"), 1, 0),
        (("longbow",), 0, 0),
    ],
)
def test_the_better_of_shield_and_weapon_defends_but_only_a_shield_against_missiles(arms, melee, missile):
    stance = DEADLY.enter(hero(*arms))
    assert [DEADLY.guard(stance, shot).defense for shot in (False, True)] == [melee, missile]


def test_a_creatures_natural_armour_is_its_armor_die():
    assert DEADLY.guard(DEADLY.enter(npc(natural_armor=5)), missile=False).armor == 5


def test_a_check_decides_the_hit_and_the_exchange_its_damage():
    fighters = versus(hero("sword"), npc("dagger", "leather"), DUEL, [1, 1, 5, 2, 1, 2])
    assert fighters["orc"].sheet.thp == 20 - (5 - 1 - 2)


def test_a_longbow_has_attack_1_reaches_any_distance_and_is_not_parried():
    ada = hero("longbow", packed=["arrows"])
    fighters = versus(ada, npc("sword"), ["orc pass", "ada shoot orc"], [1, 1, 5, 9], distance=500)
    assert fighters["orc"].sheet.thp == 15


def test_a_crossbow_needs_reloading():
    ada, declared = hero("crossbow", packed=["bolts"]), ["orc pass", "ada shoot orc", "orc pass"]
    assert "reload" in open_to(versus(ada, npc(), declared, [20, 20, 9], distance=30)["ada"])


@pytest.mark.parametrize(
    ("attack", "recovery", "footing"),
    [
        ([6, 1], [1, 20], ""),
        ([6, 1], [10, 10], ", staggered"),
        ([6, 6, 1], [1, 1], ""),
        ([6, 6, 1], [1, 20], ", staggered"),
        ([6, 6, 1], [20, 20], ", knocked down"),
    ],
)
def test_each_endurance_success_is_a_step_back_to_steady(attack, recovery, footing):
    ada = versus(hero(vitality=18), npc(), DUEL, [20, 20, *attack, CHEST, *recovery])["ada"]
    assert ada.condition.endswith(f"/18{footing}")


def test_staying_staggered_is_a_disadvantage_and_a_second_stagger_knocks_down():
    first, second = [20, 20, 6, 1, CHEST, 20, 20], [1, 20, 20, 6, 1, CHEST, 20, 20]
    ada = versus(hero(vitality=18), npc(), DUEL * 2, first + second)["ada"]
    assert ada.condition == "14/28 THP, chest 4/18, knocked down"


def test_a_staggered_npc_gives_advantage_for_a_round_and_recovers_without_a_check():
    assert versus(hero(), npc(), DUEL, [1, 1, 6, 1])["orc"].condition == "13/20 Life, staggered"
    assert versus(hero(), npc(), DUEL * 2, [1, 1, 6, 1, 20, 1, 1, 2])["orc"].condition == "11/20 Life"
