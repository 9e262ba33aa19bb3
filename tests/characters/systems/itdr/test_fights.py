import pytest

from domains.rules.base.refusal import Illegal
from tests.support.itdr import act, attacker, defender, left, play, sides_rolled


def test_an_attack_is_the_weapon_die_less_armour():
    scene = play([attacker(), defender(kit=["light armour", "shield"])], act("Ada", "melee", "Bors", 7))
    assert (sides_rolled(scene), left(scene)) == ([8], (15, 10))


def test_armour_never_heals():
    assert left(play([attacker(), defender(kit=["full armour"])], act("Ada", "melee", "Bors", 1))) == (20, 10)


@pytest.mark.parametrize(
    ("options", "dice", "sides", "hp"),
    [
        ({"edge": "advantage"}, [3, 11], [8, 12], 9),
        ({"edge": "disadvantage"}, [3], [4], 17),
        ({"edge": "disadvantage", "unaware": True}, [3], [8], 17),
        ({"modifier": 2}, [3], [8], 15),
    ],
)
def test_the_gm_enhances_impairs_or_modifies_an_attack(options, dice, sides, hp):
    scene = play([attacker(), defender()], act("Ada", "melee", "Bors", *dice, **options))
    assert (sides_rolled(scene), left(scene)) == (sides, (hp, 10))


@pytest.mark.parametrize(("attackers", "damage"), [(2, 7), (6, 11), (8, 11)])
def test_a_target_takes_the_best_blow_and_up_to_five_for_ganging_up(attackers, damage):
    gang = [attacker(f"A{n}") for n in range(attackers)]
    blows = [act(f"A{n}", "melee", "Bors", 6 if n == 1 else 2) for n in range(attackers)]
    assert left(play([*gang, defender()], *blows)) == (20 - damage, 10)


@pytest.mark.parametrize(("save", "critical"), [(7, False), (8, True)])
def test_damage_past_hp_calls_for_a_save_against_the_str_that_is_left(save, critical):
    scene = play([attacker(), defender(hp=2)], act("Ada", "melee", "Bors", 5, save))
    sheet = scene.fighters["Bors"].sheet
    assert (left(scene), sheet.critical, sheet.dead, scene.over) == ((0, 7), critical, False, critical)


def test_str_0_is_death_without_a_save():
    scene = play([attacker(), defender(hp=2, strength=4)], act("Ada", "melee", "Bors", 8))
    assert (scene.fighters["Bors"].sheet.dead, scene.winner) == (True, "attacker")


@pytest.mark.parametrize(
    ("wound", "plight"),
    [
        ({"dexterity_lost": 10}, "paralysed"),
        ({"willpower_lost": 10}, "catatonic"),
        ({"critical": True}, "Critical Damage"),
    ],
)
def test_the_helpless_do_not_fight(wound, plight):
    scene = play([attacker(), defender(**wound)])
    assert scene.winner == "attacker"
    assert plight in scene.fighters["Bors"].condition


def test_players_who_pass_a_dex_save_act_first_and_then_sides_alternate():
    fighters = [attacker(), attacker("Cai"), defender(player=False)]
    passes = [act("Ada", "pass"), act("Bors", "pass")]
    waiting = [play(fighters, *passes[:n], first=None, opening_dice=[10, 11]).waiting for n in range(3)]
    assert waiting == [("Ada",), ("Bors",), ("Ada", "Cai")]


def test_the_enemy_starts_when_every_player_fails():
    assert play([attacker(), defender(player=False)], first=None, opening_dice=[11]).waiting == ("Bors",)


@pytest.mark.parametrize("players", [True, False])
@pytest.mark.parametrize(("face", "starts"), [(3, "Ada"), (4, "Bors")])
def test_a_d6_decides_who_starts_between_like_sides(players, face, starts):
    fighters = [attacker(player=players), defender(player=players)]
    assert play(fighters, first=None, opening_dice=[face]).waiting == (starts,)


@pytest.mark.parametrize(("save", "flees"), [(10, False), (11, True)])
def test_a_lone_npc_checks_morale_at_0_hp(save, flees):
    scene = play([attacker(), defender(hp=4, player=False)], act("Ada", "melee", "Bors", 4, save))
    assert (scene.fighters["Bors"].withdrawn, scene.over) == (flees, flees)


@pytest.mark.parametrize("who", [{"player": True}, {"player": False, "fearless": True}])
def test_players_and_the_fearless_never_check_morale(who):
    assert sides_rolled(play([attacker(), defender(hp=4, **who)], act("Ada", "melee", "Bors", 4))) == [8]


def test_a_group_checks_morale_once_when_it_is_down_to_half():
    band = [defender(f"B{n}", hp=1, strength=1, player=False) for n in range(4)]
    waits = [act(f"B{n}", "pass") for n in (1, 2, 3)]
    blows = [act("Ada", "melee", "B0", 8), *waits, act("Ada", "melee", "B1", 8, 10), *waits[1:]]
    scene = play([attacker(), *band], *blows, act("Ada", "melee", "B2", 8))
    assert (sides_rolled(scene), scene.waiting) == ([8, 8, 20, 8], ("B3",))


def test_a_rider_has_a_second_die_and_more_armour_against_foot():
    fighters = [attacker(kit=["sword", "horse"]), defender()]
    scene = play(fighters, act("Ada", "melee", "Bors", 2, 5), act("Bors", "melee", "Ada", 5))
    assert (sides_rolled(scene), left(scene), left(scene, "Ada")) == ([6, 6, 8], (15, 10), (16, 10))


def test_a_horse_is_no_help_against_missiles_or_riders():
    fighters = [attacker(kit=["sword", "horse"]), defender(kit=["longbow", "horse"])]
    blows = [act("Bors", "missile", "Ada", 5), act("Ada", "advance"), act("Bors", "pass")]
    scene = play(fighters, *blows, act("Ada", "melee", "Bors", 5), first="defender", distance=60)
    assert left(scene) == left(scene, "Ada") == (15, 10)


def test_a_musket_ignores_armour_and_takes_a_round_to_reload():
    fighters = [attacker(kit=["musket"]), defender(kit=["full armour", "longbow"])]
    shot, wait = act("Ada", "missile", "Bors", 5), act("Bors", "pass")
    with pytest.raises(Illegal, match="cannot missile"):
        play(fighters, shot, wait, shot)
    assert left(play(fighters, shot, wait, act("Ada", "pass"), wait, shot)) == (10, 10)


def test_only_missiles_attack_while_the_sides_close():
    fighters = [attacker(kit=["sword", "bow"]), defender()]
    keys = [action.key for action in play(fighters, distance=60).fighters["Ada"].actions]
    assert keys == ["missile", "advance", "flee", "pass", "yield"]
    turns = [act("Ada", "auto", None, 3), act("Bors", "auto"), act("Ada", "auto", None, 3)]
    assert sides_rolled(play(fighters, *turns, distance=60)) == [4, 8]


def test_a_monster_has_its_own_dice_and_armour():
    fighters = [attacker(kit=[], own_die=10, bonus_die=6), defender(own_armour=3)]
    scene = play(fighters, act("Ada", "melee", "Bors", 9, 2))
    assert (sides_rolled(scene), left(scene)) == ([10, 6], (14, 10))
