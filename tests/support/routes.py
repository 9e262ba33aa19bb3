"""Random maps, and the same maps as graphs of networkx, with the speeds of the rules written out."""

from fractions import Fraction

import networkx as nx

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import STANDARD

#: Hexes a day on clear, rugged and difficult ground: off a road, and on one.
SPEEDS = {
    ("party", "foot"): ((4, 3, 2), (5, 4, 3)),
    ("party", "mounted"): ((5, 2, 1), (6, 4, 3)),
    ("party", "engines"): ((4, 2, 0), (5, 4, 3)),
    ("army", "foot"): ((3, 2, 1), (4, 3, 2)),
    ("army", "mounted"): ((4, 1, 1), (5, 3, 2)),
    ("army", "engines"): ((3, 1, 0), (4, 3, 2)),
}
GROUNDS = ["clear", "rugged", "difficult"]
#: Beside a hex in an odd column of a flat-topped map, and in an even one.
BESIDE = {
    1: ((0, -1), (0, 1), (-1, -1), (-1, 0), (1, -1), (1, 0)),
    0: ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, 0), (1, 1)),
}


def random_map(chance, columns, rows, orientation=Orientation.FLAT, corner=(1, 1), holes=0.0):
    places = [Hex(corner[0] + x, corner[1] + y) for x in range(columns) for y in range(rows)]
    terrains = list(STANDARD.values())
    hexes = {each: chance.choice(terrains) for each in places if chance.random() >= holes}
    return Grid.of(hexes, orientation, [each for each in places if chance.random() < 0.2])


def beside(grid, place):
    if grid.orientation is Orientation.FLAT:
        return [Hex(place.column + x, place.row + y) for x, y in BESIDE[place.column % 2]]
    return [Hex(place.column + x, place.row + y) for y, x in BESIDE[place.row % 2]]


def graph_of(grid, kind, weight=lambda speed: Fraction(1, speed)):
    """By default an edge weighs the days that its step takes."""
    graph = nx.DiGraph()
    grounds = {each: grid.terrain_at(each).ground for each in grid.hexes()}
    roads = set(grid.hexes(grid.road))
    graph.add_nodes_from(grounds)
    for left in grounds:
        for entered in (each for each in beside(grid, left) if grounds.get(each) in GROUNDS):
            if speed := SPEEDS[kind][left in roads and entered in roads][GROUNDS.index(grounds[entered])]:
                graph.add_edge(left, entered, weight=weight(speed))
    return graph
