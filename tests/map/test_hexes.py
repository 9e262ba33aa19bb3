import math
from itertools import pairwise

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import PLAINS, STANDARD, Ground, Terrain

both_ways = pytest.mark.parametrize("lie", Orientation)
SOME = [Hex(column, row) for column in range(5) for row in range(5)]


@pytest.mark.parametrize(
    ("name", "place"), [("0101", (1, 1)), ("0005", (0, 5)), ("100.05", (100, 5)), ("07.120", (7, 120))]
)
def test_a_hex_is_named_by_column_and_row(name, place):
    assert Hex.named(name) == place
    assert Hex(*place).name == name


@pytest.mark.parametrize("name", ["", "101", "01010", "-1.5", "A1", "10000.01"])
def test_other_names_are_refused(name):
    with pytest.raises(Illegal, match="hex"):
        Hex.named(name)


def test_even_columns_stand_lower_and_even_rows_to_the_right():
    flat = {each.name for each in Orientation.FLAT.neighbours(Hex(2, 1))}
    pointy = {each.name for each in Orientation.POINTY.neighbours(Hex(1, 2))}

    assert flat == {"0101", "0102", "0301", "0302", "0202", "0200"}
    assert pointy == {"0101", "0201", "0103", "0203", "0202", "0002"}


@both_ways
def test_neighbours_share_the_side_between_two_corners(lie):
    corners = lie.corners()
    for place in SOME:
        x, y = lie.centre(place)
        assert lie.at(x + 0.5, y - 0.5) == place
        for side, other in enumerate(lie.neighbours(place)):
            (ax, ay), (bx, by) = corners[side], corners[(side + 1) % 6]
            assert math.dist(lie.centre(other), (x + ax + bx, y + ay + by)) < 1e-9


@both_ways
def test_a_line_goes_from_neighbour_to_neighbour_by_the_shortest_way(lie):
    for start in SOME:
        for end in SOME:
            line = lie.line(start, end)
            assert (line[0], line[-1], len(line)) == (start, end, lie.distance(start, end) + 1)
            assert all(b in lie.neighbours(a) for a, b in pairwise(line))


@both_ways
def test_rings_grow_by_six(lie):
    assert [len(set(lie.within(Hex(4, 5), reach))) for reach in range(4)] == [1, 7, 19, 37]
    assert max(lie.distance(Hex(4, 5), each) for each in lie.within(Hex(4, 5), 3)) == 3


def test_a_map_keeps_its_own_numbers_and_its_holes():
    ash = Terrain("ash", Ground.RUGGED, "#555555")
    hexes = {Hex(0, 5): PLAINS, Hex(2, 6): ash, Hex(2, 5): STANDARD["water"]}
    grid = Grid.of(hexes, roads=[Hex(0, 5), Hex(1, 5), Hex(9, 9)])

    assert {each: grid.terrain_at(each) for each in grid.hexes()} == hexes
    assert grid.hexes(grid.road) == [Hex(0, 5)]
    assert Hex(1, 5) not in grid
    assert Hex(0, 4) not in grid


def test_the_limits_on_a_map_are_named():
    assert Grid.filled(500, 500, PLAINS).count == 250_000
    with pytest.raises(Illegal, match="250,000 hexes"):
        Grid.filled(501, 500, PLAINS)
    with pytest.raises(Illegal, match="mistyped hex"):
        Grid.of({Hex(1, 1): PLAINS, Hex(5000, 5000): PLAINS})
