"""A whole new map."""

import numpy as np

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.generator.cover import Climate, cover_of
from domains.rules.realm.map.generator.fields import Country
from domains.rules.realm.map.generator.relief import Shape, relief_of
from domains.rules.realm.map.grid import TOP_LEFT, Grid, require_size
from domains.rules.realm.map.hexes import Orientation
from domains.rules.realm.map.terrains import STANDARD

#: Of the columns, and of the rows.
FEWEST = 8


def generated(
    seed: str, columns: int, rows: int, shape: Shape = Shape.COAST, climate: Climate = Climate.TEMPERATE
) -> Grid:
    if min(columns, rows) < FEWEST:
        raise Illegal(f"A generated map needs at least {FEWEST} columns and {FEWEST} rows.")
    require_size(columns * rows, columns, rows)
    country = Country(seed, columns, rows)
    relief = relief_of(country, shape)
    terrain = np.zeros(country.size, np.uint8)
    for name, hexes in cover_of(country, relief, climate).items():
        terrain[hexes] = list(STANDARD).index(name) + 1
    land, river = terrain.reshape(rows, columns), relief.river.reshape(rows, columns)
    return Grid(Orientation.FLAT, TOP_LEFT, tuple(STANDARD.values()), land, np.zeros_like(river), river)
