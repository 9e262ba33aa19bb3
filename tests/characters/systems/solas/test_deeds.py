import pytest

from domains.rules.base.refusal import Illegal
from tests.support.solas import BOW, SWORD, do, fighter, open_to, pair, play


def lost(scene, name="Orc"):
    return scene.fighters[name].sheet.heart_lost


def test_melee_damage_is_the_successes_of_strength():
    assert lost(play(pair({"strength": 3}), do("Ada", "attack", "Orc", [6, 4, 3]))) == 3


def test_exhaustion_and_the_gms_modifier_change_an_attacks_dice():
    fighters = pair({"strength": 3, "exhaustion": 2})
    assert lost(play(fighters, do("Ada", "attack", "Orc", [6, 6], modifier=1))) == 4


def test_the_unarmed_bludgeon():
    fighters = pair({"weapons": []}, {"weaknesses": ["bludgeoning"]})
    assert lost(play(fighters, do("Ada", "attack", "Orc", [3]))) == 1


@pytest.mark.parametrize(
    ("orc", "declared", "damage"),
    [
        ({"weaknesses": ["fire"]}, {}, 3),
        ({"weaknesses": ["slashing"]}, {}, 4),
        ({"resistances": ["slashing"]}, {}, 2),
        ({"resistances": ["slashing"]}, {"edge": "advantage"}, 3),
        ({"weaknesses": ["slashing"]}, {"edge": "advantage"}, 4),
        ({"weaknesses": ["fire"]}, {"damage_type": "fire"}, 4),
    ],
)
def test_weakness_and_resistance_are_edges_that_cancel_and_never_stack(orc, declared, damage):
    blow = do("Ada", "attack", "Orc", [2, 3, 4, 6], **declared)
    assert lost(play(pair({"strength": 4}, orc), blow)) == damage


def test_a_shot_uses_dexterity_and_a_stamina_to_reload():
    archer, shot = pair({"dexterity": 2, "weapons": [BOW]}), do("Ada", "attack", "Orc", [6, 5], weapon="bow")
    scene = play(archer, shot, do("Ada", "reload"), shot, distance=40)
    assert lost(scene) == 6
    assert scene.fighters["Ada"].condition == "10/10 Heart, 0 Stamina, 1 Focus, bow unloaded"
    with pytest.raises(Illegal, match="must reload the bow"):
        play(archer, shot, shot)


@pytest.mark.parametrize(("weapon", "feet"), [(SWORD, 5), (BOW, 40)])
def test_a_weapon_reaches_its_range_and_no_further(weapon, feet):
    fighters = pair({"weapons": [weapon]})
    assert "attack" in open_to(play(fighters, distance=feet), "Ada")
    assert "attack" not in open_to(play(fighters, distance=feet + 1), "Ada")


def test_a_move_may_be_split_around_an_attack():
    steps = do("Ada", "advance", "Orc"), do("Ada", "attack", "Orc", [4]), do("Ada", "retreat")
    assert play(pair(), *steps[:1], distance=20).fighters["Ada"].condition.endswith("at 15 ft")
    assert play(pair(), *steps, distance=20).fighters["Ada"].condition.endswith("1 Stamina, 1 Focus, at 5 ft")


def test_unused_feet_are_lost_with_the_turn():
    steps = do("Ada", "retreat", feet=1, last=True), do("Orc", "pass"), do("Ada", "retreat")
    assert play(pair(), *steps).fighters["Ada"].condition.endswith("2 Stamina, 1 Focus, at -26 ft")


def test_each_stamina_buys_one_speed():
    assert "0 Stamina" in play(pair(), do("Ada", "retreat", feet=51)).fighters["Ada"].condition
    with pytest.raises(Illegal, match="at most 75 ft"):
        play(pair(), do("Ada", "retreat", feet=76))


MOB = [*(fighter(name, "attacker") for name in "ABCDE"), fighter("Orc", "defender")]
FOUR_BLOWS = [do(name, "attack", "Orc", [1]) for name in "ABCD"]
MOB_WAITS = [do(name, "pass") for name in "ABCDE"]


def test_only_four_fight_one_creature_in_melee():
    scene = play(MOB, *FOUR_BLOWS)
    assert ["attack" in open_to(scene, name) for name in "ABCDE"] == [True] * 4 + [False]


@pytest.mark.parametrize(
    "then",
    [
        [do("A", "retreat")],
        [do("A", "yield")],
        [*MOB_WAITS, do("Orc", "retreat", feet=1, last=True)],
        [*MOB_WAITS, do("Orc", "attack", "A", [6] * 5, modifier=4, last=True)],
    ],
)
def test_moving_leaving_or_falling_frees_a_place_in_melee(then):
    assert "attack" in open_to(play(MOB, *FOUR_BLOWS, *then), "E")


@pytest.mark.parametrize(("dice", "told"), [([6, 4], "Ada wins"), ([1, 4], "Orc wins"), ([4, 4], "Nothing")])
def test_a_contest_in_a_fight_costs_a_stamina(dice, told):
    scene = play(pair(), do("Ada", "contest", "Orc", dice))
    assert told in scene.log[-1].text
    assert "2 Stamina" in scene.fighters["Ada"].condition


def test_the_gm_can_let_concentration_harm_or_heal():
    fighters = pair({"mind": 2, "heart_lost": 5}, {"weaknesses": ["fire"]})
    bolt = do("Ada", "concentrate", "Orc", [3, 6], damage_type="fire")
    scene = play(fighters, bolt, do("Ada", "concentrate", "Ada", [1, 1], healing=4))
    assert (lost(scene), scene.fighters["Ada"].condition) == (3, "9/10 Heart, 3 Stamina, 0 Focus")


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        (do("Ada", "attack", "Orc", weapon="axe"), "has no axe"),
        (do("Ada", "attack", "Orc", weapon="sword"), "30 ft away"),
        (do("Ada", "attack", "Orc", damage_type="wet"), "no damage type called “wet”"),
        (do("Ada", "concentrate", damage_type="fire"), "name a target"),
        (do("Ada", "reload"), "cannot reload"),
    ],
)
def test_an_impossible_deed_is_refused_with_its_cause(declared, cause):
    with pytest.raises(Illegal, match=cause):
        play(pair({"weapons": [SWORD, BOW]}), declared, distance=30)
