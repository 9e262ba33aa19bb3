"""Layers survive storage, and nothing under the fog has any part in a known map."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from domains.rules.realm.map import known, patches
from domains.rules.realm.map.grid import Grid, HexText
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import STANDARD, Ground, Terrain

OWN = [Terrain(name, Ground.RUGGED, "#555555") for name in ("slag", "ash", "glass")]
HEXES = st.builds(Hex, st.integers(0, 70), st.integers(0, 70))
#: Each hex with its terrain, road, river and words.
MAPS = st.dictionaries(
    HEXES,
    st.tuples(
        st.sampled_from([*STANDARD.values(), *OWN]), st.booleans(), st.booleans(), st.sampled_from("ab")
    ),
    min_size=1,
    max_size=20,
)


def grid_of(hexes):
    roads, rivers = ([place for place, it in hexes.items() if it[part]] for part in (1, 2))
    return Grid.of({place: it[0] for place, it in hexes.items()}, Orientation.FLAT, roads, rivers)


def contents(grid):
    return {it: (grid.terrain_at(it), grid.has_road(it), grid.has_river(it)) for it in grid.hexes()}


@given(MAPS)
def test_a_map_that_is_cut_into_patches_is_joined_as_it_was(hexes):
    grid = grid_of(hexes)
    again = patches.grid_from(patches.cut_up(grid), grid.orientation, grid.terrains)

    assert (again.origin, again.terrain.shape) == (grid.origin, grid.terrain.shape)
    assert contents(again) == {place: it[:3] for place, it in hexes.items()}


@given(MAPS, MAPS, MAPS)
def test_two_maps_that_differ_only_under_the_fog_are_known_alike(found, one, other):
    def as_known(fogged, secret):
        hexes = fogged | found
        grid = grid_of(hexes)
        texts = {place: HexText(it[3], it[3], secret) for place, it in hexes.items()}
        return known.with_texts(known.under_fog(grid, grid.mask(found) * np.uint8(2)), texts)

    first, second = as_known(one, "Soon"), as_known(other, "Never")

    assert first.mark == second.mark
    assert contents(first.grid) == {place: it[:3] for place, it in found.items()}
    assert first.texts == {place: HexText(it[3], it[3]) for place, it in found.items()}
