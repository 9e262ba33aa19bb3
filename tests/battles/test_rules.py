"""The rulings on the course of a battle, with forced dice."""

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.report import Ending, Manner, Save
from domains.rules.battle.results import BatteryResult, Winner
from domains.rules.battle.troops import Battery
from tests.support.battles import (
    RULES,
    SEED,
    A,
    D,
    attacks,
    battle,
    dummy,
    fight,
    forced,
    hero,
    melee,
    replay,
    sides,
    targets,
    turn,
    unit,
)


def test_like_troops_fight_as_one_and_share_losses_in_proportion():
    defenders = [unit("x", 301, "axe"), unit("y", 100, "sword"), unit("z", 2, "mace")]
    played = forced(battle([dummy("a", 403, "axe")], defenders), [], [5, 20, 1])
    assert turn(played, 2, A).hits[0].before.heads == 403
    # 201 are left, and the exact shares are 150.1, 49.9 and 1.0.
    assert [(u.survivors, u.strength_lost) for u in played.standing.defender.units] == [
        (150, 2),
        (50, 2),
        (1, 2),
    ]


@pytest.mark.parametrize(("face", "order"), [(3, [A, D]), (4, [D, A])])
def test_one_d6_decides_who_is_first_for_the_whole_battle(face, order):
    report = forced(battle([dummy("a", 10)], [dummy("d", 10)], first=None), [face], [], []).report
    assert report.first_roll == face
    assert [[taken.side for taken in played.turns] for played in report.rounds] == [order] * 3


def test_only_missiles_and_engines_attack_in_the_approach():
    army = [unit("foot", 10, "axe"), unit("bows", 10, "bow"), Battery("ballista", 1)]
    assert set(attacks(turn(forced(battle(army, [dummy("d", 10)]), []), 1, A))) == {
        "bows",
        "ballista battery",
    }


@pytest.mark.parametrize(
    ("kit", "manner"),
    [(("bow",), Manner.MISSILE), (("longbow", "staff"), Manner.MISSILE), (("longbow", "axe"), Manner.MELEE)],
)
def test_a_unit_shoots_when_its_missile_die_is_at_least_its_melee_die(kit, manner):
    assert attacks(melee([unit("a", 10, *kit)], [dummy("d", 10)]))["a"].manner is manner


def test_a_unit_attacked_in_melee_cannot_shoot_until_it_is_left_alone():
    defenders = [unit("foot", 100, "axe"), dummy("bows", 10, "bow")]
    played = forced(battle([dummy("a", 100, "longbow")], defenders), [], [], [4, 20, 20], [])
    manners = [attacks(turn(played, number, A))["a"].manner for number in (2, 3, 4)]
    assert manners == [Manner.MISSILE, Manner.MELEE, Manner.MISSILE]


def test_a_token_unit_cannot_pin_archers():
    played = forced(battle([dummy("a", 1, "axe")], [dummy("d", 500, "bow")]), [], [])
    assert attacks(turn(played, 2, D))["d"].manner is Manner.MISSILE


def test_each_attacker_in_rank_takes_the_most_heads_for_each_attacker():
    army = [unit(f"a{heads}", heads, hp=heads) for heads in (70, 100, 80, 90)]
    enemy = [dummy("small", 100), dummy("large", 200, "axe"), dummy("decoy", 1, "staff")]
    # 200, then 100 against 100 (the higher ranked), then 67 against 100, then 67 against 50.
    assert targets(melee(army, enemy)) == {"a100": "large", "a90": "large", "a80": "small", "a70": "large"}


def test_ties_in_rank_go_by_listed_order():
    army = [Battery("ballista", 10), unit("bows", 30, "bow")]
    played = forced(battle(army, [dummy("x", 50), dummy("y", 50, "axe")]), [])
    assert targets(turn(played, 1, A)) == {"ballista battery": "x", "bows": "y"}


def test_a_battery_is_three_heads_an_engine_and_shoots_in_odd_rounds():
    army = [dummy("a", 10), Battery("cannon", 4), Battery("cannon", 6)]
    played = forced(battle(army, [dummy("d", 10)]), [2, 9], [], [])
    shot = attacks(turn(played, 1, A))["cannon battery"]
    assert (shot.heads, sides(shot), shot.result) == (30, [12, 12], 12)
    assert ["cannon battery" in attacks(turn(played, n, A)) for n in (1, 2, 3)] == [True, False, True]
    assert [(b.shots, b.cost) for b in played.standing.attacker.batteries] == [(8, 200), (12, 300)]


@pytest.mark.parametrize(
    ("bombs", "dice", "cost"), [((False,), [10], 5), ((True,), [10, 10], 20), ((True, False), [10], 5)]
)
def test_bombs_add_blast_if_the_whole_battery_has_them(bombs, dice, cost):
    army = [dummy("a", 10), *(Battery("catapult", 1, each) for each in bombs)]
    played = forced(battle(army, [dummy("d", 10)]), [])
    assert sides(attacks(turn(played, 1, A))["catapult battery"]) == dice
    assert played.standing.attacker.batteries[0].cost == cost


def test_a_battery_is_not_targeted_is_not_a_unit_left_and_is_captured():
    fought = battle([dummy("a", 10, dice=(20,))], [unit("d", 10), Battery("ballista", 50)])
    result = forced(fought, [], [20]).result
    assert (result.winner, result.rounds) == (Winner.ATTACKER, 2)
    assert result.defender.batteries == (BatteryResult("ballista", 50, 50, 500, captured=True),)


@pytest.mark.parametrize(("wil", "commands", "score"), [(15, True, 15), (7, True, 10), (15, False, 10)])
def test_the_commanders_wil_replaces_a_units_if_higher(wil, commands, score):
    defenders = [unit("d", 10), hero("Yur", wil=wil, commander=commands)]
    (hit,) = melee([dummy("a", 10, "axe")], defenders, 5, 20, 12).hits
    assert hit.wil_save == Save(12, score, passed=score == 15)


def test_characters_are_not_targeted_and_withdraw_when_the_last_unit_falls():
    army = [dummy("a", 1, dice=(20,)), dummy("b", 1)]
    played = forced(battle(army, [hero("Yur"), unit("d", 1)]), [], [20])
    assert set(targets(turn(played, 2, A)).values()) == {"d"}
    assert played.result.winner is Winner.ATTACKER
    assert [(u.survivors, u.strength_lost) for u in played.result.defender.units] == [(1, 0), (0, 10)]


def test_a_side_of_individuals_fights_to_the_end():
    fought = battle([hero("a", dice=(20,), hp=50)], [hero("x"), hero("y")])
    assert forced(fought, [], [20]).result is None
    assert forced(fought, [], [20], [20]).result.winner is Winner.ATTACKER


def test_a_side_without_troops_has_lost_before_a_die_is_rolled():
    result = fight(battle([unit("a", 1)], [Battery("cannon", 9)]), SEED, RULES)
    assert (result.winner, result.rounds) == (Winner.ATTACKER, 0)
    assert fight(battle([], []), SEED, RULES).winner is Winner.DEFENDER


def test_after_100_rounds_it_is_a_draw():
    fought = battle([unit("a", 10, dice=(2,), armour=3)], [unit("d", 10, dice=(2,), armour=3)])
    result = fight(fought, SEED, RULES)
    assert (result.winner, result.rounds) == (Winner.DRAW, 100)
    assert replay(fought, SEED, RULES).ending is Ending.OUT_OF_ROUNDS


def test_str_lost_earlier_stays_lost_and_keeps_the_unit_apart():
    defender = Force((unit("worn", 10), unit("fresh", 9)), strength_lost={"worn": 6})
    played = forced(Battle(Force((dummy("a", 10, "axe"),)), defender, first=A), [], [5, 2])
    assert turn(played, 2, A).hits[0].strength_save == Save(2, 2, True)
    assert [u.strength_lost for u in played.standing.defender.units] == [8, 0]


def test_more_than_200_units_a_side_are_refused():
    with pytest.raises(Illegal, match="at most 200 units"):
        fight(battle([unit(str(n), 1, hp=n) for n in range(201)], [unit("d", 1)]), SEED, RULES)


def test_a_unit_cannot_be_listed_twice():
    with pytest.raises(Illegal, match="listed twice"):
        Force((unit("a", 1), unit("a", 1)))
