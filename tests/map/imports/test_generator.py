import hashlib

import numpy as np
import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.generator.cover import Climate
from domains.rules.realm.map.generator.fields import Country
from domains.rules.realm.map.generator.making import generated
from domains.rules.realm.map.generator.relief import Shape, relief_of
from domains.rules.realm.map.hexes import Hex

SEEDS = ["1", "2", "the west", "Ödland"]


def terrains(grid):
    return {place: grid.terrain_at(place).name for place in grid.hexes()}


def test_a_seed_gives_the_same_map_in_every_release():
    """A GM may keep only the seed. This digest is of the map as it was first published."""
    grid = generated("margrave", 40, 30, Shape.COAST, Climate.VARIED)
    assert (
        hashlib.sha256(grid.terrain.tobytes() + grid.river.tobytes()).hexdigest()[:16] == "706733af13a07646"
    )


def test_another_seed_gives_another_map():
    assert terrains(generated("1", 20, 20)) != terrains(generated("2", 20, 20))


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize(("columns", "rows"), [(8, 8), (9, 300), (300, 8), (31, 20)])
def test_a_map_of_any_size_is_whole_and_begins_at_0101(shape, columns, rows):
    hexes = generated("1", columns, rows, shape).hexes()
    assert (len(hexes), hexes[0], hexes[-1]) == (columns * rows, Hex(1, 1), Hex(columns, rows))


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize("seed", SEEDS)
def test_every_river_runs_downhill_to_water(seed, shape):
    country = Country(seed, 36, 28)
    relief = relief_of(country, shape)
    assert relief.river.any()
    assert not (relief.river & relief.water).any()
    for place in np.flatnonzero(relief.river):
        around = country.neighbours[place]
        assert ((relief.river | relief.water)[around] & (relief.height[around] < relief.height[place])).any()


@pytest.mark.parametrize("seed", SEEDS)
def test_mountains_stand_in_ranges_and_trees_in_forests(seed):
    grid = generated(seed, 36, 28)
    names = terrains(grid)
    for terrain in ("mountains", "forest", "water"):
        own = [place for place, name in names.items() if name == terrain]
        in_company = [it for it in own if sum(names[each] == terrain for each in grid.neighbours(it)) >= 2]
        assert len(in_company) > 0.75 * len(own) > 30


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sea_surrounds_an_island(seed):
    names = terrains(generated(seed, 30, 20, Shape.ISLAND))
    assert {name for at, name in names.items() if at.column in (1, 30) or at.row in (1, 20)} == {"water"}


@pytest.mark.parametrize(
    ("climate", "own"),
    [("temperate", set()), ("cold", {"tundra"}), ("dry", {"desert"}), ("tropical", {"jungle", "desert"})],
)
def test_a_climate_brings_its_own_terrains(climate, own):
    everywhere = {"water", "plains", "farmland", "forest", "hills", "mountains", "swamp"}
    assert set(terrains(generated("1", 30, 20, climate=Climate(climate))).values()) == everywhere | own


@pytest.mark.parametrize(("columns", "rows", "cause"), [(7, 30, "at least 8"), (501, 500, "250,000 hexes")])
def test_a_size_past_the_limits_is_refused(columns, rows, cause):
    with pytest.raises(Illegal, match=cause):
        generated("1", columns, rows)
