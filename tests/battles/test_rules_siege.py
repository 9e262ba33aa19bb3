"""The rulings on sieges, with forced dice."""

import pytest

from domains.rules.battle.report import Manner
from domains.rules.battle.results import Winner
from domains.rules.battle.troops import Battery, Wall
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
    sides,
    targets,
    turn,
    unit,
)

WOOD, STONE = Wall("wood"), Wall("stone")


@pytest.mark.parametrize("engines", [[], [Battery("oil pourer", 5)]])
def test_an_assault_without_engines_is_a_draw_with_no_losses(engines):
    result = fight(battle([unit("a", 5000, "bow"), *engines], [unit("d", 50, "bow")], STONE), SEED, RULES)
    assert (result.winner, result.rounds, result.attacker.losses, result.defender.losses) == (
        Winner.DRAW,
        0,
        0,
        0,
    )


def test_a_wall_needs_1_head_for_every_100_attackers_engines_aside():
    thin = battle([unit("a", 5001, "axe")], [unit("d", 50), Battery("ballista", 9)], STONE)
    result = fight(thin, SEED, RULES)
    assert (result.winner, result.wall_damage, result.breached) == (Winner.ATTACKER, 0, False)
    held = battle([unit("a", 5000), Battery("ballista", 9)], [unit("d", 50)], STONE)
    assert turn(forced(held, []), 1, A).wall is not None


def test_all_engines_make_one_hit_on_the_wall_in_odd_rounds():
    army = [dummy("a", 10), Battery("catapult", 2), Battery("cannon", 1)]
    played = forced(battle(army, [dummy("d", 10, "bow")], STONE), [3, 4, 9], [], [])
    first = turn(played, 1, A)
    assert [sides(volley) for volley in first.wall.volleys] == [[10, 10], [12]]
    assert (first.wall.damage, first.wall.hp_after, first.hits) == (9 + 2 - 8, 5, ())
    assert (turn(played, 2, A).wall, turn(played, 3, A).wall.damage) == (None, 0)
    assert played.standing.wall_damage == 3
    assert [battery.shots for battery in played.standing.attacker.batteries] == [4, 2]


@pytest.mark.parametrize(("engines", "dice"), [(10, 10), (10**8, 200)])
def test_further_engines_add_at_most_5(engines, dice):
    fought = battle([dummy("a", 10), Battery("ballista", engines)], [dummy("d", 10)], STONE)
    hit = turn(forced(fought, [4] * dice), 1, A).wall
    assert (len(hit.volleys[0].dice), hit.damage) == (dice, 1)


def test_besiegers_shoot_impaired_and_only_at_missile_troops():
    army = [dummy("a", 100, "arbalest", tier="soldier"), Battery("ballista", 1)]
    played = forced(battle(army, [dummy("foot", 900, "axe"), dummy("bows", 50, "longbow")], STONE), [1, 3])
    shot = attacks(turn(played, 1, A))["a"]
    assert (targets(turn(played, 1, A)), sides(shot), shot.result) == ({"a": "bows"}, [4], 3 + 2)
    assert sides(attacks(turn(played, 1, D))["bows"]) == [6]


def test_musketeers_who_are_reloading_are_out_of_sight():
    fought = battle([dummy("a", 10, "bow"), Battery("ballista", 1)], [dummy("d", 10, "musket")], STONE)
    played = forced(fought, [], [])
    assert [targets(turn(played, number, A)) for number in (1, 2)] == [{"a": "d"}, {}]


def test_melee_starts_in_the_round_after_the_breach():
    fought = battle([dummy("a", 10, "axe"), Battery("ballista", 1)], [dummy("d", 10, "axe")], WOOD)
    played = forced(fought, [], [], [12], [])
    assert [played.approach for played in played.report.rounds] == [True, True, True, False]
    assert turn(played, 3, D).hits == ()
    assert attacks(turn(played, 4, A))["a"].manner is Manner.MELEE
    assert (played.standing.breached, played.standing.wall_damage) == (True, 6)


def test_oil_pourers_work_only_from_a_standing_wall():
    army, defenders = [dummy("a", 30), Battery("ballista", 1)], [dummy("d", 10), Battery("oil pourer", 10)]
    played = forced(battle(army, defenders, WOOD), [12], [], [])
    assert sides(attacks(turn(played, 1, D))["oil pourer battery"]) == [6, 6]
    assert set(attacks(turn(played, 3, D))) == {"d"}
    assert turn(forced(battle(army, defenders), []), 1, D).hits == ()


def test_wall_damage_lasts():
    army = [dummy("a", 10), Battery("ballista", 1)]
    standing = forced(battle(army, [dummy("d", 10)], Wall("stone", 7)), [12]).standing
    assert (standing.breached, standing.wall_damage) == (True, 8)
    assert fight(battle([unit("a", 900, "axe")], [unit("d", 10)], Wall("stone", 8)), SEED, RULES).rounds > 0
