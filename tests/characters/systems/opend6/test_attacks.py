"""Unless told otherwise, everyone has 3D in everything: Dodge, Block, Parry and Soak are all 9."""

import re

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Combatant, Fight, Side
from domains.rules.characters.log import Log
from domains.rules.characters.systems.opend6.requests import OpenD6Declaration
from domains.rules.dice.sources import StreamDice
from tests.support.opend6 import GAME, TRADITIONAL, Bout, sheet

MISS, HIT = (1, 1, 1), (5, 5, 5)
ARCHER = sheet(weapons=["bow"])
MORTAL = sheet(hero_points=0)


def test_an_attack_hits_when_it_meets_the_defence():
    assert "misses Bo (unarmed 3D): 8 against block 9" in Bout(sheet(), sheet()).do("ada", "attack", 3, 3, 2)
    bout = Bout(sheet(), sheet())
    assert "13 against Soak 9" in bout.do("ada", "attack", 3, 3, 3, 4, 4, 5)
    assert bout["bo"].wound == "wounded"


def test_a_weapon_adds_to_might_and_damage_has_a_wild_die():
    bout = Bout(sheet(might="3D+1", weapons=["sword"]), sheet(armour=["chainmail"]))
    assert "Damage 6D rolls 15 against Soak 15: no harm" in bout.do(
        "ada", "attack", *HIT, 1, 1, 1, 1, 1, 6, 4
    )


@pytest.mark.parametrize(
    ("weapons", "skills", "defence"),
    [
        (["sword"], {"sword": "4D", "brawling": "5D"}, "parry 12"),
        ([], {"sword": "4D", "brawling": "5D"}, "block 15"),
        (["sword"], {"dodge": "5D"}, "dodge 10"),
    ],
)
def test_melee_meets_the_best_defence_that_applies(weapons, skills, defence):
    bout = Bout(sheet(weapons=["knife"]), sheet(skills, weapons=weapons))
    assert f"against {defence}." in bout.do("ada", "attack", *MISS)


def test_the_armed_may_block_bare_hands():
    bout = Bout(sheet(), sheet({"brawling": "5D"}, weapons=["sword"]))
    assert "against block 15." in bout.do("ada", "attack", *MISS)


@pytest.mark.parametrize(
    ("feet", "dodge"), [(0, 4), (6, 9), (30, 9), (31, 14), (100, 14), (101, 19), (300, 19)]
)
def test_range_adds_to_dodge(feet, dodge):
    assert f"against dodge {dodge}." in Bout(ARCHER, sheet(), distance=feet).do("ada", "attack", *MISS)


@pytest.mark.parametrize(("cover", "dodge"), [("half", 24), ("three_quarters", 29)])
def test_the_gm_gives_cover_and_range(cover, dodge):
    assert f"dodge {dodge}." in Bout(ARCHER, sheet()).do("ada", "attack", *MISS, cover=cover, range="long")


def test_a_full_dodge_adds_ten():
    bout = Bout(sheet(), ARCHER, distance=20)
    bout.do("ada", "full_dodge")
    assert "against full dodge 19." in bout.do("bo", "attack", 1, 1, actions=2)


@pytest.mark.parametrize(("scale", "dice"), [("wagon", 2), ("galley", 4)])
def test_scale_helps_the_small_to_hit_and_dodge_and_the_large_to_harm_and_soak(scale, dice):
    large = sheet(scale=scale)
    assert f"Soak {9 + 3 * dice}:" in Bout(sheet(), large).do("ada", "attack", *[2] * (3 + dice), *MISS)
    told = Bout(large, sheet()).do("ada", "attack", 6, 6, 5, *[1] * (3 + dice))
    assert f"against dodge {9 + 3 * dice - 5}." in told and f"Damage {3 + dice}D" in told
    assert "Damage 3D rolls 3 against Soak 9" in Bout(large, large).do("ada", "attack", *HIT, *MISS)


@pytest.mark.parametrize(("last", "over"), [(5, False), (4, True)])
def test_the_incapacitated_stay_up_on_a_stamina_roll_of_15(last, over):
    bout = Bout(sheet(), sheet({"brawling": "4D"}, hero_points=0))
    bout.do("ada", "attack", *HIT, 6, 5, 6, 1, 5, 5, last)
    assert (bout["bo"].wound, bout["bo"].unconscious, bout.loop.over) == ("incapacitated", over, over)
    if not over:
        assert "(unarmed 1D)" in bout.do("bo", "attack", 1, *MISS)


def test_sixteen_over_soak_kills():
    bout = Bout(sheet(), MORTAL)
    bout.do("ada", "attack", *HIT, 6, 6, 6, 6, 1)
    assert bout["bo"].dead and bout.loop.winner == Side.ATTACKER


def test_a_hero_point_makes_a_flesh_wound_once_a_fight():
    bout = Bout(sheet({"brawling": "4D"}), sheet(hero_points=2))
    bout.do("ada", "attack", *HIT, 6, 5, 6, 1, actions=2)
    assert (bout["bo"].wound, bout["bo"].hero_points) == ("severely_wounded", 1)
    bout.do("ada", "attack", *HIT, 4, 3, 3, *MISS)
    assert (bout["bo"].wound, bout["bo"].hero_points) == ("incapacitated", 1)


def test_a_player_may_keep_its_hero_point():
    bout = Bout(sheet(), sheet(flesh_wound_at=None))
    bout.do("ada", "attack", *HIT, 6, 5, 6, 1, *MISS)
    assert (bout["bo"].wound, bout["bo"].hero_points) == ("incapacitated", 1)


def test_a_flesh_wound_is_a_free_action():
    bout = Bout(sheet(wound="severely_wounded", hero_points=2), sheet())
    bout.do("ada", "flesh_wound")
    assert (bout["ada"].wound, bout.waiting) == ("wounded", ["ada"])
    with pytest.raises(Illegal, match="cannot flesh_wound"):
        bout.do("ada", "flesh_wound")


def test_hero_points_go_on_the_attack_and_on_the_damage_of_a_hit():
    bout = Bout(sheet(hero_points=3), sheet())
    bout.do("ada", "attack", *MISS, *MISS, hero_points=1, damage_hero_points=2)
    assert (bout["ada"].hero_points, bout["bo"].wound) == (0, "wounded")
    missed = Bout(sheet(), sheet())
    missed.do("ada", "attack", *MISS, damage_hero_points=1)
    assert missed["ada"].hero_points == 1


def test_perks_in_a_fight():
    assert ": 4 against" in Bout(ARCHER.changed(perks=["elf"]), sheet(), distance=20).do(
        "ada", "attack", *MISS
    )
    reptoid = sheet(perks=["reptoid"])
    assert "rolls 4 against Soak 10" in Bout(reptoid, reptoid).do("ada", "attack", *HIT, *MISS)
    blaster = Bout(sheet({"throwing": "4D"}, perks=["energy_blast"]), sheet(), distance=20)
    assert "Damage 4D rolls 4" in blaster.do("ada", "attack", *[3] * 4, *[1] * 4)
    lucky = Bout(sheet(perks=["lucky"]), sheet())
    assert "10 against block 9" in lucky.do("ada", "attack", 2, 2, 1, *MISS, perk="lucky")
    assert lucky["ada"].used_perks == ("lucky",)


def test_a_daredevil_halves_defences_and_doubles_might():
    bout = Bout(sheet(perks=["daredevil"], armour=["leather"]), sheet())
    bout.do("ada", "reckless")
    bout.do("ada", "pass")
    told = bout.do("bo", "attack", 2, 2, *MISS, actions=2)
    assert "against block 4." in told and "Soak 20" in told
    assert bout["ada"].used_perks == ("daredevil",)


def test_traditional_combat_is_against_10_and_rolls_might_with_armour():
    bout = Bout(sheet(), sheet(defence="none", armour=["leather"]), TRADITIONAL)
    told = bout.do("ada", "attack", 4, 3, 3, 3, 3, 3, *MISS)
    assert "10 against target number 10" in told and "rolls 9 against Soak 5" in told
    far = Bout(ARCHER, sheet(defence="none"), TRADITIONAL, distance=200)
    assert "target number 25" in far.do("ada", "attack", *MISS, cover="half")


def test_a_rolled_defence_stands_even_if_lower_and_costs_a_die_until_the_next_turn():
    bout = Bout(sheet({"brawling": "4D"}), sheet(defence="parry"), TRADITIONAL)
    assert "hits Bo (unarmed 3D): 3 against block 3" in bout.do("ada", "attack", *[1] * 12, actions=2)
    assert "against block 10" in bout.do("ada", "attack", 5, 5, *MISS)
    assert "(unarmed 2D)" in bout.do("bo", "attack", *[5] * 4, 1, 1, actions=2)


def test_a_rolled_dodge_takes_range():
    bout = Bout(ARCHER, sheet(defence="dodge"), TRADITIONAL, distance=50)
    assert "against dodge 11" in bout.do("ada", "attack", 2, 2, 2, *MISS)


def test_by_default_a_defence_is_rolled_only_if_it_is_likely_to_help():
    assert "target number 10" in Bout(sheet(), sheet(might="2D"), TRADITIONAL).do("ada", "attack", *MISS)
    assert "block 6" in Bout(sheet(), sheet(), TRADITIONAL).do("ada", "attack", 2, 2, 2, *MISS)


def test_a_traditional_full_dodge_is_rolled_once():
    bout = Bout(sheet(), ARCHER, TRADITIONAL, distance=20)
    bout.do("ada", "full_dodge", 2, 2, 2)
    assert "full dodge 16" in bout.do("bo", "attack", 1, 1, actions=2)


def test_a_declaration_changes_the_defence():
    bout = Bout(sheet(), sheet(), TRADITIONAL)
    bout.do("ada", "attack", *HIT, *MISS, defence="none")
    assert "target number 10" in bout.do("bo", "attack", 1, 1, actions=2)


def test_damage_odds_are_the_damage_over_soak():
    odds = GAME.damage_odds(sheet(might="3D+1"), sheet(might="4D", armour=["leather"]))
    assert odds.at_least(1) == pytest.approx(0.23225, abs=5e-6)


@pytest.mark.parametrize("game", [GAME, TRADITIONAL])
def test_rolled_damage_agrees_with_its_odds(game):
    ada, bo = sheet(weapons=["sword"], scale="wagon"), sheet(armour=["platemail"], defence="none")
    dice, margins = StreamDice(b"damage"), []
    sure_hit = OpenD6Declaration(actor="a", action="attack", target="b", modifier=100)
    states = game.enter(ada), game.enter(bo)
    for _ in range(1500):
        fighters = [
            Combatant(id, id, side, True, state) for id, side, state in zip("ab", Side, states, strict=True)
        ]
        fight = Fight(fighters, Log(dice))
        game.perform(fight, fighters[0], sure_hit)
        damage, soak = re.search(r"rolls (\d+) against Soak (\d+)", fight.log.lines[1].text).groups()
        margins.append(max(int(damage) - int(soak), 0))
    odds = game.damage_odds(ada, bo)
    assert sum(margins) / 1500 == pytest.approx(odds.mean, abs=0.55)
    assert sum(margin >= 9 for margin in margins) / 1500 == pytest.approx(odds.at_least(9), abs=0.045)
