"""Marches on the map, through whole closes. An army on foot makes 18 hexes of plains in a month's 7 days."""

from dataclasses import replace

import pytest

from domains.rules.battle.troops import Battery
from domains.rules.realm.battles.clash import Contingent
from domains.rules.realm.domain import Status
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.sightings import roughly
from domains.rules.realm.map.speeds import Traveller
from domains.rules.realm.map.terrains import PLAINS, STANDARD, WATER
from domains.rules.realm.map.ways import Way
from domains.rules.realm.marches.orders import aid_stands, turn_back
from domains.rules.realm.marches.routing import army_of, on_way, way_between
from domains.rules.realm.marches.state import Aim, DrawnMarch, Engagement
from domains.rules.realm.sieges.terms import SiegeOrder
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.rules.realm.stances.targets import Targets
from domains.rules.realm.world import World
from tests.support.domains_at_war import Closed, Loaded, band, realm, rules_with, to
from tests.support.sieges import Played, town

LAND = Grid.filled(9, 99, PLAINS)
RULES = rules_with()


def at(row, key, heads=0, *marches, column=5, **holdings):
    return replace(realm(key, heads, *marches, **holdings), hex=Hex(column, row))


def going(aim, start, goal, target, **terms):
    way = way_between(LAND, Hex(5, start), Hex(5, goal), Traveller(), RULES)
    return on_way(to(aim, target, **terms), way)


def painted(terrain, *hexes):
    return Grid.of(dict.fromkeys(LAND.hexes(), PLAINS) | dict.fromkeys(hexes, terrain))


def across(row):
    return [Hex(column, row) for column in range(1, 10)]


def stands(closed, key):
    return [each.hex_in(closed.month + 1).row for each in closed[key].holdings.marches]


@pytest.mark.parametrize(("days", "closes", "day"), [(0, 0, 0), (7, 0, 7), (8, 1, 1), (14, 1, 7), (15, 2, 1)])
def test_seven_days_are_fought_at_once_and_eight_to_fourteen_a_close_later(days, closes, day):
    way = Way((Hex(1, 1), Hex(1, 2)), (0, days), 7)
    assert (way.closes, way.last_day) == (closes, day)


def test_an_army_is_mounted_if_every_unit_is_and_it_has_no_engines():
    riders, walkers = band("r", 5, "spear", "horse"), band("w", 5)
    assert army_of([riders], (), RULES) == Traveller(mounted=True)
    assert army_of([riders, walkers], (), RULES) == army_of([], (), RULES) == Traveller()
    assert army_of([riders], [Battery("cannon", 1)], RULES) == Traveller(engines=True)


def test_an_army_camps_in_the_same_hexes_going_and_coming():
    closed = Closed(at(1, "a", 500, going(Aim.RAID, 1, 41, "b")), at(41, "b", 1), grid=LAND)
    seen = []
    for _ in range(5):
        seen.append((stands(closed, "a"), closed.pairings))
        closed = closed.next()
    assert seen == [([19], []), ([37], []), ([37], [("a", "b")]), ([19], []), ([], [])]


def test_an_army_that_turns_back_goes_no_further():
    closed = Closed(at(1, "a", 500, going(Aim.RAID, 1, 81, "b")), at(81, "b", 1), grid=LAND).next()
    home = turn_back(closed["a"], closed["a"].holdings.marches[0], closed.month + 1)
    assert home.holdings.marches[0].hex_in(closed.month + 1) == Hex(5, 37)
    closed = Closed(home, closed["b"], month=closed.month + 1, grid=LAND)
    assert [stands(it, "a") for it in (closed, closed.next(), closed.next().next())] == [[37], [19], []]


def test_an_army_whose_target_is_in_a_battle_waits_in_its_camp():
    busy = at(21, "b", 1, engaged=Engagement("battle", ()))
    closed = Closed(at(1, "a", 500, going(Aim.RAID, 1, 21, "b")), busy, grid=LAND).next()
    assert (stands(closed, "a"), closed.pairings) == ([19], [])
    assert "stands in hex 0519" in closed.told("b")


def test_the_first_to_arrive_fights_first_and_dice_part_those_of_one_day():
    far, near = at(1, "a", 500, going(Aim.RAID, 1, 16, "t")), at(19, "b", 500, going(Aim.RAID, 19, 16, "t"))
    tied, by_ship = at(13, "c", 500, going(Aim.RAID, 13, 16, "t")), at(17, "d", 500, to(Aim.RAID, "t"))
    closed = Closed(far, near, tied, by_ship, at(16, "t"), order="dacb", grid=LAND)
    assert [attacker for attacker, _ in closed.pairings] == ["c", "b", "a", "d"]
    assert ["who attacks first" in closed.told(key) for key in "abcd"] == [False, True, True, False]


@pytest.mark.parametrize(("row", "counts"), [(19, True), (22, True), (23, False), (None, True)])
def test_aid_counts_if_it_came_by_the_attackers_day_and_the_odds_agree(row, counts):
    raid, aid = going(Aim.RAID, 10, 16, "t"), going(Aim.AID, row, 16, "t") if row else to(Aim.AID, "t")
    friend = at(row or 90, "f", 500, aid)
    closed = Closed(at(10, "a", 1, raid), friend, at(16, "t"), grid=LAND)
    assert closed.pairings == [("a", "t", "f") if counts else ("a", "t")]
    assert aid_stands(friend, aid, raid, 2, RULES) is counts


@pytest.mark.parametrize(
    ("heads", "about"), [(1, 1), (9, 9), (14, 10), (15, 20), (250, 300), (349, 300), (9500, 10_000)]
)
def test_heads_are_told_to_one_significant_figure(heads, about):
    assert roughly(heads) == about


def test_a_watch_tells_of_armies_that_stand_in_it_or_passed_through():
    raider = at(1, "a", 449, going(Aim.RAID, 1, 41, "b"))
    watchers = at(10, "passed"), at(21, "camped"), at(10, "aside", column=8), at(22, "beyond")
    ruin = replace(at(10, "ruin"), status=Status.RAZED)
    closed = Closed(raider, at(41, "b"), ruin, *watchers, grid=LAND)
    assert {it.domain_id: it.text for it in closed.clerk.events if it.kind == "sighting"} == {
        "passed": "An army of about 400 from a passed through hex 0512.",
        "camped": "An army of about 400 from a stands in hex 0519.",
    }
    for _ in range(4):
        closed = closed.next()
    assert "passed through hex 0508" in closed.told("passed")


@pytest.mark.parametrize(("row", "camp"), [(19, []), (41, [37])])
def test_a_besieger_stands_at_its_target_and_is_seen_going_home(row, camp):
    siege = going(Aim.BESIEGE, 1, row, "town", siege=SiegeOrder())
    played = Played(at(1, "foe", 100, siege), replace(town(), hex=Hex(5, row)), at(row - 4, "by"), grid=LAND)
    for _ in range(siege.travel + 1):
        played.close()
    assert played.world.domains["foe"].holdings.marches[0].hex_in(played.month + 1) == Hex(5, row)
    played.close(foe="withdraw")
    assert [it.hex_in(played.month + 1).row for it in played.world.domains["foe"].holdings.marches] == camp
    assert ("stands in hex 0537" if camp else "passed through hex 0513") in played.told("by")


def test_an_army_is_no_news_to_its_own_rulers_and_shows_them_the_land():
    raider, rulers = at(1, "a", 9, going(Aim.RAID, 1, 41, "b")), {"a": "p", "own": "p", "shared": "pq"}
    closed = Closed(raider, at(41, "b"), at(9, "own"), at(9, "shared"), rulers=rulers, grid=LAND)
    assert [it.domain_id for it in closed.clerk.events if it.kind == "sighting"] == ["shared"]
    ((hexes, domain_id),) = ((it.hexes, it.domain_id) for it in closed.world.discoveries)
    assert (hexes, domain_id) == (tuple(Hex(5, row) for row in range(1, 20)), "a")


@pytest.mark.parametrize(
    ("grid", "goal", "told", "left"),
    [
        (painted(STANDARD["mountains"], *across(5)), 19, "anew", [(1, True)]),
        (painted(WATER, Hex(5, 5)), 19, "anew", [(1, True)]),
        (LAND, 41, "anew", [(2, True)]),
        (painted(WATER, *across(5)), 19, "is called off: no way", []),
        (None, 19, "no longer on the map", []),
    ],
)
def test_a_march_that_has_not_left_goes_by_the_map_as_it_is_now(grid, goal, told, left):
    closed = Closed(at(1, "a", 500, going(Aim.RAID, 1, 19, "b")), at(goal, "b", 1), grid=grid)
    assert told in closed.told("a")
    assert [(it.travel, bool(it.way)) for it in closed["a"].holdings.marches] == left
    assert bool(closed.pairings) is (grid is None)


@pytest.mark.parametrize("grid", [None, painted(WATER, Hex(5, 20)), Grid.filled(3, 3, PLAINS)])
def test_an_army_whose_road_is_gone_keeps_its_dates(grid):
    closed = Closed(at(1, "a", 500, going(Aim.RAID, 1, 21, "b")), at(21, "b", 1), grid=LAND)
    closed = Closed(*closed.domains.values(), month=3, grid=grid)
    assert "no longer on the map" in closed.told("a")
    assert closed.pairings == [("a", "b")]
    assert "comes home" in closed.next().told("a")


def weighed(home, *others, foes=(), engines=(), grid=LAND):
    world = World({each.id: each for each in (home, *others)}, grid=grid)
    stance, host = StandingStance(Stance.RAIDER, foes), Contingent(home, home.holdings.units, engines)
    return {
        each.id for each in Targets(world, Clerk(2, RULES, Loaded({}))).weighed_by(host, stance, Aim.RAID)
    }


def test_a_stance_weighs_the_eight_nearest_within_a_months_march():
    home, near = at(1, "a", 500), [at(row, f"n{row}") for row in range(2, 12)]
    assert weighed(home, *near) == {f"n{row}" for row in range(2, 10)}
    assert weighed(home, *near, foes=("n11",)) == {"n11", *(f"n{row}" for row in range(2, 9))}
    assert weighed(home, at(19, "in"), at(20, "out"), realm("nowhere"), foes=("out",)) == {"in", "nowhere"}
    assert weighed(realm("a", 500), at(90, "far")) == {"far"}
    high = painted(STANDARD["mountains"], Hex(5, 3))
    assert weighed(home, at(3, "b"), grid=high) == {"b"}
    assert weighed(home, at(3, "b"), grid=high, engines=(Battery("cannon", 1),)) == set()


@pytest.mark.parametrize(("row", "fought"), [(19, True), (20, False)])
def test_a_stances_march_has_a_route_and_lapses_if_its_target_is_out_of_reach(row, fought):
    drawn, stance = DrawnMarch("m", "b", Aim.RAID, 1, 99), StandingStance(Stance.RAIDER)
    closed = Closed(at(1, "a", 9000, stance=stance, drawn_march=drawn), at(row, "b"), at(9, "c"), grid=LAND)
    assert (bool(closed.pairings), "passed through" in closed.told("c")) == (fought, fought)
    assert ("no longer within 7 days" in closed.told("a")) is not fought
