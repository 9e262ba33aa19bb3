"""Speeds, days and the quickest way."""

import random
from dataclasses import replace
from fractions import Fraction

import networkx as nx
import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import Grid, as_array
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.routes import Router, times_along
from domains.rules.realm.map.speeds import DAY, Company, Traveller, in_days, time_within
from domains.rules.realm.map.terrains import PLAINS, STANDARD
from tests.support.routes import SPEEDS, graph_of, random_map


def traveller(who, how):
    return Traveller(Company(who), mounted=how == "mounted", engines=how == "engines")


def strip(terrain, length, road=False):
    hexes = [Hex(1, row) for row in range(1, length + 2)]
    return Grid.of(dict.fromkeys(hexes, STANDARD[terrain]), roads=hexes if road else ()), hexes


@pytest.mark.parametrize(
    ("who", "how", "length", "terrain", "road", "miles", "days"),
    [
        # The worked figures.
        ("army", "foot", 9, "plains", False, 5, 3),
        ("army", "foot", 9, "forest", False, 5, 5),
        ("army", "foot", 9, "mountains", False, 5, 10),
        ("army", "foot", 9, "mountains", True, 5, 5),
        ("party", "foot", 9, "plains", False, 5, 3),
        ("party", "mounted", 9, "plains", False, 5, 2),
        # No rest follows the last day.
        ("army", "foot", 6, "mountains", False, 5, 6),
        ("army", "foot", 7, "mountains", False, 5, 8),
        ("army", "foot", 12, "mountains", False, 5, 13),
        ("army", "foot", 13, "mountains", False, 5, 15),
        # Sums that floats put a hair over a whole day.
        ("party", "mounted", 15, "plains", False, 5, 3),
        ("army", "foot", 15, "plains", False, 3, 3),
        ("army", "foot", 9, "plains", False, 10, 6),
        ("army", "foot", 0, "plains", False, 5, 0),
    ],
)
def test_the_days_of_a_way(who, how, length, terrain, road, miles, days):
    grid, hexes = strip(terrain, length, road)
    route = Router(grid, traveller(who, how)).route(hexes[0], hexes[-1])
    assert route.hexes == hexes
    assert in_days(route.times, miles)[-1] == days


def test_horses_gain_nothing_beside_engines():
    grid, hexes = strip("plains", 12)
    assert times_along(grid, hexes, Traveller(mounted=True, engines=True))[-1] == 4 * DAY


@pytest.mark.parametrize("miles", [5, 7, 1])
def test_the_longest_way_within_some_days_takes_them_and_a_longer_one_more(miles):
    for days in range(1, 31):
        longest = time_within(days, miles)
        within, beyond = in_days([longest, longest + 1], miles)
        assert within <= days < beyond


@pytest.mark.parametrize("orientation", Orientation)
@pytest.mark.parametrize("kind", SPEEDS)
def test_routes_agree_with_networkx(orientation, kind):
    chance, found = random.Random(f"{orientation}{kind}"), 0
    for corner in ((0, 0), (1, 1), (2, 97), (95, 4)):
        grid = random_map(chance, chance.randint(8, 18), chance.randint(8, 18), orientation, corner, 0.1)
        graph, router, hexes = graph_of(grid, kind), Router(grid, traveller(*kind)), grid.hexes()
        start = chance.choice(hexes)
        least = nx.single_source_dijkstra_path_length(graph, start)
        for goal in chance.sample(hexes, 40):
            route = router.route(start, goal)
            assert (route is not None) == (goal in least)
            if route:
                found += 1
                assert (route.hexes[0], route.hexes[-1]) == (start, goal)
                assert nx.path_weight(graph, route.hexes, "weight") == least[goal]
                assert [Fraction(time, DAY) for time in route.times] == [least[it] for it in route.hexes]
                assert times_along(grid, route.hexes, traveller(*kind)) == route.times
        near = {hexes[place]: time for time, place in router.nearest(start, as_array(hexes), 3 * DAY)}
        assert near == {place: days * DAY for place, days in least.items() if days <= 3}
    assert found > 40


@pytest.mark.parametrize("orientation", Orientation)
def test_of_equal_routes_the_straightest_is_taken_whatever_the_bounds_and_the_search(
    orientation, monkeypatch
):
    start, goal = Hex(4, 3), Hex(8, 7)
    whole = Grid.filled(30, 30, PLAINS, orientation)
    part = Grid.of({Hex(x, y): PLAINS for x in range(4, 9) for y in range(2, 9)}, orientation)
    routes = [Router(grid, Traveller()).route(start, goal).hexes for grid in (whole, part)]
    monkeypatch.setattr("domains.rules.realm.map.routes._NEAR", 0)
    assert routes == [Router(whole, Traveller()).route(start, goal).hexes] * 2
    assert routes[0] == orientation.line(start, goal)


def test_a_road_counts_only_from_one_road_hex_into_another():
    grid, hexes = strip("mountains", 3)
    grid = replace(grid, road=grid.mask(hexes[1:3]))
    assert times_along(grid, hexes, Traveller()) == [0, DAY, DAY * 3 // 2, DAY * 5 // 2]
    assert Router(grid, Traveller(engines=True)).route(hexes[0], hexes[2]) is None
    assert Router(grid, Traveller(engines=True)).route(hexes[1], hexes[2]).times == [0, DAY // 2]


@pytest.mark.parametrize("goal", [Hex(2, 1), Hex(4, 1), Hex(0, 0), Hex(1, 900), Hex(900, 1)])
def test_no_route_leads_off_the_map(goal):
    router = Router(strip("plains", 3)[0], Traveller())
    assert router.route(Hex(1, 1), goal) is router.route(goal, Hex(1, 1)) is None


@pytest.mark.parametrize(
    ("terrain", "rows", "why"),
    [
        ("water", (1, 2), "0102 is water, which cannot be entered"),
        ("swamp", (1, 2), "0102 is swamp, which engines can enter only by road"),
        ("plains", (1, 3), "0103 does not touch 0101"),
        ("plains", (4, 5), "0105 is not on the map"),
    ],
)
def test_a_traced_way_that_cannot_be_gone_names_the_hex(terrain, rows, why):
    with pytest.raises(Illegal, match=why):
        times_along(strip(terrain, 3)[0], [Hex(1, row) for row in rows], Traveller(engines=True))
