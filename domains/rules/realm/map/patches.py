"""Layers as they are stored: in square patches, by the hexes' own numbers, and with blank patches left out.

So a stroke rewrites only what it touches, and what players know outlasts a map of another size.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.map.grid import TOP_LEFT, Grid, require_size
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import Terrain

SIDE = 32
#: Row after row. None is changed in place.
Patch = NDArray[np.uint16]
BLANK: Patch = np.zeros(SIDE * SIDE, np.uint16)
#: For each patch that some hexes lie in, by its x and y, their places in it.
Spread = dict[tuple[int, int], list[int]]


class Plane(StrEnum):
    TERRAIN = "terrain"
    ROAD = "road"
    RIVER = "river"
    SEEN = "seen"
    EXPLORED = "explored"


LAND = Plane.TERRAIN, Plane.ROAD, Plane.RIVER
#: In place of a knower, for the planes of the land.
NOBODY = ""
#: In place of a knower, for the roads that play has built. They are dated as knowledge is.
BUILDERS = "builders"


class Key(NamedTuple):
    knower_id: str
    plane: str
    #: The first column and row, divided by ``SIDE``.
    x: int
    y: int


Patches = dict[Key, Patch]


def spread(hexes: Iterable[Hex]) -> Spread:
    found: Spread = {}
    for column, row in hexes:
        found.setdefault((column // SIDE, row // SIDE), []).append(row % SIDE * SIDE + column % SIDE)
    return found


def with_value(patch: Patch, places: Any, value: Any) -> Patch:
    changed = patch.copy()
    changed[places] = value
    return changed


def differing(before: Mapping[Key, Patch], after: Mapping[Key, Patch]) -> Patches:
    """Those of ``after`` that are not as they were."""
    return {key: new for key, new in after.items() if new.tobytes() != before.get(key, BLANK).tobytes()}


def hexes_changed(before: Mapping[Key, Patch], after: Mapping[Key, Patch]) -> int:
    changed: dict[tuple[int, int], NDArray[np.bool_]] = {}
    for key, patch in after.items():
        changed[key[2:]] = (patch != before.get(key, BLANK)) | changed.get(key[2:], False)
    return sum(map(int, map(np.count_nonzero, changed.values())))


def require_size_of(land: Mapping[Key, Patch]) -> None:
    origin, columns, rows = bounds(land)
    hexes = sum(int(np.count_nonzero(patch)) for key, patch in land.items() if key.plane == Plane.TERRAIN)
    require_size(hexes, columns, rows, origin)


def taken_back(now: Patch, before: Patch, after: Patch) -> Patch:
    """A hex that has changed again since the stroke stays as it is."""
    return np.where(now == after, before, now)


def cut_up(grid: Grid) -> Patches:
    (x, left), (y, top) = divmod(grid.origin.column, SIDE), divmod(grid.origin.row, SIDE)
    margins = (top, -(top + grid.rows) % SIDE), (left, -(left + grid.columns) % SIDE)
    patches = {}
    for plane, layer in zip(LAND, (grid.terrain, grid.road, grid.river), strict=True):
        whole = np.pad(layer.astype(np.uint16), margins)
        squares = whole.reshape(whole.shape[0] // SIDE, SIDE, -1, SIDE).swapaxes(1, 2)
        for down, across in np.argwhere(squares.any(axis=(2, 3))).tolist():
            patches[Key(NOBODY, plane, x + across, y + down)] = squares[down, across].ravel()
    return patches


def joined(patches: Mapping[Key, Patch], plane: Plane, origin: Hex, shape: tuple[int, ...]) -> Patch:
    """One layer, with the highest value that any knower's patch of this plane has for each hex."""
    (x, left), (y, top) = divmod(origin.column, SIDE), divmod(origin.row, SIDE)
    down, across = (top + shape[0]) // SIDE + 1, (left + shape[1]) // SIDE + 1
    squares = np.zeros((down, across, SIDE * SIDE), np.uint16)
    for key, patch in patches.items():
        if key.plane == plane and 0 <= key.x - x < across and 0 <= key.y - y < down:
            square = squares[key.y - y, key.x - x]
            np.maximum(square, patch, out=square)
    whole = squares.reshape(down, across, SIDE, SIDE).swapaxes(1, 2).reshape(down * SIDE, -1)
    return whole[top : top + shape[0], left : left + shape[1]]


def bounds(patches: Mapping[Key, Patch]) -> tuple[Hex, int, int]:
    """The origin, columns and rows of the rectangle around all terrain. With none, it has no size."""
    land = {key: patch for key, patch in patches.items() if key.plane == Plane.TERRAIN and patch.any()}
    if not land:
        return TOP_LEFT, 0, 0
    filled = np.stack(list(land.values())).reshape(-1, SIDE, SIDE).astype(bool)
    corners = SIDE * np.array([(key.x, key.y) for key in land])
    columns = (corners[:, :1] + np.arange(SIDE))[filled.any(axis=1)]
    rows = (corners[:, 1:] + np.arange(SIDE))[filled.any(axis=2)]
    return Hex(int(columns.min()), int(rows.min())), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1


def grid_from(patches: Mapping[Key, Patch], orientation: Orientation, terrains: tuple[Terrain, ...]) -> Grid:
    origin, columns, rows = bounds(patches)
    terrain, road, river = (joined(patches, plane, origin, (rows, columns)) for plane in LAND)
    ways = (np.logical_and(layer, terrain) for layer in (road, river))
    return Grid(orientation, origin, terrains, terrain.astype(np.uint8), *ways)
