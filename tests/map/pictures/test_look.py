"""The figures from which every drawing of a map is made."""

import re
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from svg.path import parse_path

from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import STANDARD, Ground, Terrain
from domains.services.map.pictures.look import look
from domains.services.map.pictures.marks import SITES, TINCTURES
from domains.services.map.pictures.sprites import sprite
from domains.services.map.pictures.symbols import terrain_looks

SHAPES = pytest.mark.parametrize("orientation", list(Orientation))


def ends(layer, centre=0):
    return [centre + part.end for part in parse_path(layer.d)]


def centre(orientation, place):
    return 100 * complex(*orientation.centre(place))


def mask(orientation, place, among):
    return sum(1 << side for side, each in enumerate(orientation.neighbours(place)) if each in among)


def touches(points, at):
    return any(abs(each - at) < 0.5 for each in points)


def some_hexes(seed):
    chosen = np.argwhere(np.random.default_rng(seed).random((7, 7)) < 0.55)
    return {Hex(*each) for each in chosen.tolist()}


def test_every_terrain_has_a_symbol_of_its_own_even_if_all_are_one_colour():
    own = [Terrain(f"land {number}", Ground.CLEAR, "#aaaaaa") for number in range(200)]
    shapes = [
        {"".join(layer.d for layer in form) for form in each.symbols}
        for each in terrain_looks([*STANDARD.values(), *own])
    ]
    assert not any(one & other for one, other in combinations(shapes, 2))


@pytest.mark.parametrize("colour", ["#000000", "#ffffff", "#777777", "#2a2119"])
def test_a_symbol_stands_out_from_its_ground_in_grey(colour):
    (terrain,) = terrain_looks([Terrain("ash", Ground.RUGGED, colour)])
    hexagon = look(Orientation.FLAT).ground + terrain.symbols[0]
    darkest, lightest = (
        sprite(hexagon, (0.5, 0.5), colour, 1)[0].convert("L").crop((20, 15, 80, 75)).getextrema()
    )
    assert lightest - darkest > 50


def test_only_what_is_blue_and_cannot_be_entered_has_a_coast():
    own = [
        ("reef", Ground.NONE, "#3388bb"),
        ("lava", Ground.NONE, "#cc3300"),
        ("ice", Ground.CLEAR, "#aaccff"),
    ]
    looks = terrain_looks([*STANDARD.values(), *(Terrain(*each) for each in own)])
    assert [each.name for each in looks if each.water] == ["water", "reef"]


@SHAPES
@pytest.mark.parametrize("way", ["road", "river"])
def test_a_way_meets_its_neighbours_and_stays_in_one_piece_without_rings_of_three(orientation, way):
    hexes, figures = some_hexes(3), getattr(look(orientation), way)
    points = {at: ends(figures[mask(orientation, at, hexes)][0], centre(orientation, at)) for at in hexes}
    touching, drawn = nx.empty_graph(hexes), nx.empty_graph(hexes)
    for one, other in combinations(hexes, 2):
        if orientation.distance(one, other) == 1:
            touching.add_edge(one, other)
            between = (centre(orientation, one) + centre(orientation, other)) / 2
            assert touches(points[one], between) == touches(points[other], between)
            if touches(points[one], between):
                drawn.add_edge(one, other)
    assert any(nx.triangles(touching).values()) and not any(nx.triangles(drawn).values())
    assert nx.number_connected_components(drawn) == nx.number_connected_components(touching)


@SHAPES
@pytest.mark.parametrize("edge", ["coast", "border"])
def test_a_coast_or_a_border_has_no_loose_end(orientation, edge):
    inside, tips = some_hexes(5), []
    for place in inside:
        figure = getattr(look(orientation), edge)[63 - mask(orientation, place, inside)]
        lines = [layer.d for layer in figure if layer.stroke and layer.alpha == 1]
        for line in re.findall("M[^M]+", "".join(lines)):
            if not line.endswith("Z"):
                tips += [centre(orientation, place) + parse_path(line)[at].end for at in (0, -1)]
    assert len(tips) > 20
    assert all(sum(abs(tip - other) < 0.5 for other in tips) == 2 for tip in tips)


def test_each_kind_of_site_has_its_own_mark():
    assert set(SITES) == {"lair", "ruin", "dungeon", "landmark", "settlement"}
    assert len(set(SITES.values())) == 5


def test_arms_have_the_same_colours_on_the_map_as_in_the_pages():
    theme = (Path(__file__).parents[3] / "api/pages/static/theme.css").read_text(encoding="utf-8")
    assert dict(re.findall(r"\.(\w+) { fill: (#\w+); }", theme)) == TINCTURES
