import pytest

from domains.rules.base.refusal import Illegal
from tests.support.itdr import act, attacker, defender, left, play, sides_rolled


@pytest.mark.parametrize(("times", "die"), [(1, 4), (2, 6), (5, 12), (6, 12)])
def test_a_warriors_bonus_die_grows(times, die):
    scene = play([attacker(features=["warrior"] * times), defender()], act("Ada", "melee", "Bors", 1, 4))
    assert (sides_rolled(scene), left(scene)) == ([8, die], (16, 10))


def test_a_warrior_has_no_bonus_die_unarmed():
    scene = play([attacker(features=["warrior"]), defender()], act("Ada", "unarmed", "Bors", 1))
    assert sides_rolled(scene) == [4]


def test_a_brawlers_unarmed_die_grows():
    scene = play([attacker(features=["brawler"] * 2), defender()], act("Ada", "unarmed", "Bors", 1, 6))
    assert (sides_rolled(scene), left(scene)) == ([4, 6], (14, 10))


@pytest.mark.parametrize(
    ("features", "kit", "armour"),
    [
        (["brawler"], [], 1),
        (["brawler"], ["light armour"], 1),
        (["brawler"], ["shield"], 2),
        ([], ["full armour", "shield"], 2),
        (["ironclad"], ["full armour", "shield"], 3),
    ],
)
def test_features_give_armour(features, kit, armour):
    scene = play([attacker(), defender(features=features, kit=kit)], act("Ada", "melee", "Bors", 8))
    assert left(scene) == (12 + armour, 10)


def test_a_hurt_berserker_rolls_larger_dice_for_one_turn():
    blow = act("Bors", "melee", "Ada", 1, 1)
    fighters = [attacker(), defender(features=["berserker", "warrior"])]
    scene = play(fighters, act("Ada", "melee", "Bors", 1), blow, act("Ada", "pass"), blow)
    assert sides_rolled(scene) == [8, 10, 6, 8, 4]


def test_a_berserker_saves_against_critical_damage_with_advantage():
    scene = play([attacker(), defender(hp=1, features=["berserker"])], act("Ada", "melee", "Bors", 3, 19, 8))
    assert scene.fighters["Bors"].standing


def test_a_commander_enhances_one_attack_for_free():
    fighters = [attacker(features=["commander"]), attacker("Cai"), defender()]
    first = [act("Ada", "urge", "Cai"), act("Ada", "pass"), act("Cai", "melee", "Bors", 1, 1)]
    scene = play(fighters, *first, act("Bors", "pass"), act("Cai", "melee", "Bors", 1))
    assert sides_rolled(scene) == [8, 12, 8]


@pytest.mark.parametrize(("face", "hp"), [(3, 19), (6, 20)])
def test_a_commander_restores_hp_once_a_fight(face, hp):
    fighters = [attacker(features=["commander"]), attacker("Cai", hp_lost=4), defender()]
    rally = act("Ada", "rally", "Cai", face)
    assert left(play(fighters, rally), "Cai") == (hp, 10)
    with pytest.raises(Illegal, match="cannot urge"):
        play(fighters, rally, act("Ada", "urge", "Cai"))


def test_a_duel_enhances_the_duellist_impairs_the_rival_and_exposes_the_duellist():
    fighters = [attacker(features=["duellist"]), attacker("Cai"), defender(), defender("Dag")]
    scene = play(
        fighters,
        act("Ada", "challenge", "Bors"),
        act("Ada", "melee", "Bors", 1, 1),
        act("Cai", "pass"),
        act("Bors", "melee", "Cai", 1),
        act("Dag", "melee", "Ada", 1, 1),
        act("Ada", "melee", "Dag", 1),
        act("Cai", "pass"),
        act("Bors", "melee", "Ada", 1),
    )
    assert sides_rolled(scene) == [8, 12, 4, 8, 12, 8, 8]


def test_a_duel_ends_with_the_rival_and_is_not_repeated():
    fighters = [attacker(features=["duellist"]), defender(hp=1, strength=1), defender("Dag")]
    duel = [act("Ada", "challenge", "Bors"), act("Ada", "melee", "Bors", 8, 1), act("Dag", "melee", "Ada", 1)]
    assert "challenge" not in [action.key for action in play(fighters, *duel).fighters["Ada"].actions]


def test_a_sharpshooter_has_a_second_die_on_the_same_target():
    fighters = [attacker(features=["sharpshooter"], kit=["longbow"])]
    fighters += [defender(kit=["longbow"]), defender("Dag", kit=["longbow"])]
    waits = [act("Bors", "pass"), act("Dag", "pass")]
    shots = [act("Ada", "missile", "Bors", 1), *waits, act("Ada", "missile", "Bors", 1, 5), *waits]
    scene = play(fighters, *shots, act("Ada", "missile", "Dag", 1))
    assert (sides_rolled(scene), left(scene)) == ([6, 6, 6, 6], (14, 10))


def test_a_swashbuckler_hits_a_second_target_without_bonus_dice():
    fighters = [attacker(features=["swashbuckler", "warrior"]), defender(), defender("Dag")]
    scene = play(fighters, act("Ada", "melee", "Bors", 1, 4, 3, second_target="Dag"))
    assert (sides_rolled(scene), left(scene), left(scene, "Dag")) == ([8, 4, 8], (16, 10), (17, 10))


@pytest.mark.parametrize(
    ("features", "second"), [([], "Dag"), (["swashbuckler"], "Bors"), (["swashbuckler"], "Ada")]
)
def test_a_second_target_needs_a_swashbuckler_and_another_foe(features, second):
    fighters = [attacker(features=features), defender(), defender("Dag")]
    with pytest.raises(Illegal, match="second target"):
        play(fighters, act("Ada", "melee", "Bors", 1, 1, second_target=second))


@pytest.mark.parametrize(
    ("features", "options", "dice", "after"),
    [
        (["assassin"], {"unaware": True}, [1, 6, 1], (20, 4)),
        (["assassin"], {"edge": "advantage"}, [1, 6], (14, 10)),
        (["assassin"], {"unaware": True, "edge": "disadvantage"}, [6], (14, 10)),
        ([], {"unaware": True}, [1, 6], (14, 10)),
    ],
)
def test_only_an_assassins_enhanced_attack_on_the_unaware_bypasses_hp(features, options, dice, after):
    scene = play([attacker(features=features), defender()], act("Ada", "melee", "Bors", *dice, **options))
    assert left(scene) == after
