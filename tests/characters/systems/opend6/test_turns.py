import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import Encounter, replay
from domains.rules.characters.fight import Side
from domains.rules.characters.models import parse
from domains.rules.characters.systems.opend6.requests import Npc
from tests.support.opend6 import GAME, TRADITIONAL, Bout, sheet

MISS = (1, 1, 1)
#: Initiative for two fighters with 3D, which Ada wins.
ADA_LEADS = (5, 5, 5, 1, 1, 1)


def test_the_higher_agility_roll_goes_first_each_round():
    bout = Bout(sheet(), sheet(), opening=(1, 1, 1, 1, 1, 2))
    assert bout.waiting == ["bo"]
    bout.do("bo", "pass")
    bout.do("ada", "pass", *ADA_LEADS)
    assert bout.waiting == ["ada"]


def test_a_tie_goes_to_the_higher_agility():
    assert Bout(sheet(), sheet(agility="3D+1"), opening=(1, 1, 2, 1, 1, 1)).waiting == ["bo"]


def test_each_further_action_costs_a_die_on_all_of_them():
    bout = Bout(sheet(), sheet())
    told = [bout.do("ada", "attack", 1, actions=3), bout.do("ada", "attack", 1), bout.do("ada", "attack", 1)]
    assert all("(unarmed 1D)" in line for line in told)
    assert bout.waiting == ["bo"]


def test_the_number_of_actions_is_fixed_by_the_first():
    bout = Bout(sheet(), sheet())
    bout.do("ada", "attack", 1, 1, actions=2)
    with pytest.raises(Illegal, match="declared 2 actions"):
        bout.do("ada", "attack", actions=3)


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("attack", {"actions": 4}, "too few dice"),
        ("full_dodge", {"actions": 2}, "whole turn"),
        ("full_dodge", {"hero_points": 1}, "not rolled"),
        ("attack", {"weapon": "axe"}, "has no axe"),
        ("attack", {"weapon": "unarmed"}, "out of reach"),
        ("attack", {"hero_points": 1, "damage_hero_points": 1}, "Too few Hero Points"),
    ],
)
def test_impossible_declarations_are_refused(action, fields, cause):
    with pytest.raises(Illegal, match=cause):
        Bout(sheet(weapons=["bow"]), sheet(), distance=20).do("ada", action, **fields)


def test_a_stun_costs_a_die_this_round_and_next_and_is_gone_in_a_minute():
    bout = Bout(sheet(), sheet())
    bout.do("ada", "attack", 5, 5, 5, 4, 3, 3)
    assert "(unarmed 2D)" in bout.do("bo", "attack", 1, 1, *ADA_LEADS[:-1])
    bout.do("ada", "pass")
    assert "(unarmed 2D)" in bout.do("bo", "attack", 1, 1, *ADA_LEADS)
    for _ in range(3, 8):
        assert bout["bo"].wound == "stunned"
        bout.do("ada", "pass")
        assert "(unarmed 3D)" in bout.do("bo", "attack", *MISS, *ADA_LEADS)
    assert bout["bo"].wound == "unharmed"


def test_a_stun_ends_with_the_fight():
    bout = Bout(sheet(), sheet())
    bout.do("ada", "attack", 5, 5, 5, 4, 3, 3)
    bout.do("bo", "yield")
    assert bout["bo"].wound == "unharmed"


def test_a_full_dodge_ends_at_the_next_turn():
    bout = Bout(sheet(), sheet())
    bout.do("ada", "full_dodge")
    assert "full dodge 14" in bout.do("bo", "attack", *MISS, *ADA_LEADS)
    bout.do("ada", "pass")
    assert "block 9" in bout.do("bo", "attack", *MISS, *ADA_LEADS)


def test_the_mortally_wounded_roll_against_death_each_round():
    dying = sheet(might="1D", wound="mortally_wounded", dying_rounds=11)
    bout = Bout(sheet(), sheet(), others=[("cy", Side.DEFENDER, dying)])
    for might, dead in ((2, False), (1, True)):
        bout.do("ada", "pass")
        bout.do("bo", "pass", might, *ADA_LEADS)
        assert bout["cy"].dead == dead


def test_fifteen_feet_are_free_and_more_takes_an_action():
    assert "steps 15 ft" in Bout(sheet(), sheet(), distance=15).do("ada", "attack", *MISS)
    with pytest.raises(Illegal, match="cannot attack"):
        Bout(sheet(), sheet(), distance=16).do("ada", "attack")
    bout = Bout(sheet(), sheet(), distance=30)
    bout.do("ada", "close", actions=2)
    assert "(unarmed 2D)" in bout.do("ada", "attack", 1, 1)


def test_a_run_adds_athletics_and_is_doubled_as_the_only_action():
    assert "moves 72 ft" in Bout(sheet(), sheet(), distance=400).do("ada", "auto", 2, 2, 2)
    assert "moves 34 ft" in Bout(sheet(), sheet(), distance=400).do("ada", "close", 2, 2, actions=2)
    assert "moves 144 ft" in Bout(sheet(perks=["flying"]), sheet(), distance=400).do("ada", "close", 2, 2, 2)


def test_backing_off_opens_the_range():
    bout = Bout(sheet(), sheet(weapons=["bow"]))
    bout.do("ada", "back_off", 2, 2, 2)
    assert "dodge 14" in bout.do("bo", "attack", 1, 1, actions=2)


@pytest.mark.parametrize("game", [GAME, TRADITIONAL])
@pytest.mark.parametrize("distance", [0, 500])
def test_a_melee_of_every_stock_npc_has_a_winner(game, distance):
    fighters = [
        {"id": kind, "name": kind, "side": list(Side)[n % 2], "system": "opend6", "sheet": stock}
        for n, kind in enumerate(game.tables.npcs)
        for stock in [game.npc(Npc(kind=kind), None)]
    ]
    given = {"fighters": fighters, "seed": "0" * 64, "distance": distance, "run_to_end": True}
    assert replay(game.rules, parse(Encounter, given)).winner is not None
