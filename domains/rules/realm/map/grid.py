"""A whole map, held as arrays."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import STANDARD, Terrain

Layer = NDArray[np.uint8]
Mask = NDArray[np.bool_]
#: Rows and columns of some cells, to index a layer with.
Cells = tuple[NDArray[np.intp], NDArray[np.intp]]

#: In the layer of terrain, where there is no hex.
HOLE = 0
TOP_LEFT = Hex(1, 1)


@dataclass(frozen=True, slots=True)
class HexText:
    name: str = ""
    text: str = ""
    gm_text: str = ""
    #: Players read it even while the hex is unknown.
    rumour: str = ""

    def __bool__(self) -> bool:
        return bool(self.name or self.text or self.gm_text or self.rumour)


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    """Each layer is indexed by [row, column], counted from ``origin``. Nothing changes a layer in place."""

    orientation: Orientation
    origin: Hex
    #: The standard ones in their order, and then the GM's own.
    terrains: tuple[Terrain, ...]
    #: ``HOLE``, or one more than the terrain's place in ``terrains``.
    terrain: Layer
    road: Mask
    river: Mask

    @classmethod
    def filled(
        cls, columns: int, rows: int, terrain: Terrain, orientation: Orientation = Orientation.FLAT
    ) -> "Grid":
        """A new map, all of one terrain."""
        require_size(columns * rows, columns, rows)
        terrains, shape = with_standard([terrain]), (rows, columns)
        layer = np.full(shape, terrains.index(terrain) + 1, np.uint8)
        return cls(orientation, TOP_LEFT, terrains, layer, np.zeros(shape, bool), np.zeros(shape, bool))

    @classmethod
    def of(
        cls,
        hexes: Mapping[Hex, Terrain],
        orientation: Orientation = Orientation.FLAT,
        roads: Iterable[Hex] = (),
        rivers: Iterable[Hex] = (),
    ) -> "Grid":
        """A road or river in a hex that has no terrain is left out."""
        if not hexes:
            raise Illegal("A map needs at least one hex.")
        places = as_array(hexes)
        origin, (columns, rows) = Hex(*places.min(0).tolist()), (np.ptp(places, axis=0) + 1).tolist()
        require_size(len(hexes), columns, rows, origin)
        terrains, blank = with_standard(hexes.values()), np.zeros((rows, columns), bool)
        codes = {each.name: code for code, each in enumerate(terrains, 1)}
        layer = np.zeros(blank.shape, np.uint8)
        layer[places[:, 1] - origin.row, places[:, 0] - origin.column] = [
            codes[each.name] for each in hexes.values()
        ]
        grid = cls(orientation, origin, terrains, layer, blank, blank)
        return replace(grid, road=grid.mask(roads), river=grid.mask(rivers))

    @property
    def rows(self) -> int:
        return int(self.terrain.shape[0])

    @property
    def columns(self) -> int:
        return int(self.terrain.shape[1])

    @property
    def present(self) -> Mask:
        return self.terrain.astype(bool)

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.terrain))

    def __contains__(self, place: Hex | None) -> bool:
        if place is None:
            return False
        row, column = self.cell(place)
        return 0 <= row < self.rows and 0 <= column < self.columns and bool(self.terrain[row, column])

    def cell(self, place: Hex) -> tuple[int, int]:
        """Its index in a layer. Ask first whether it is ``in`` the grid."""
        return place.row - self.origin.row, place.column - self.origin.column

    def terrain_at(self, place: Hex) -> Terrain | None:
        return self.terrains[int(self.terrain[self.cell(place)]) - 1] if place in self else None

    def has_road(self, place: Hex) -> bool:
        return place in self and bool(self.road[self.cell(place)])

    def has_river(self, place: Hex) -> bool:
        return place in self and bool(self.river[self.cell(place)])

    def neighbours(self, place: Hex) -> list[Hex]:
        return [each for each in self.orientation.neighbours(place) if each in self]

    def cells(self, columns: NDArray[Any], rows: NDArray[Any]) -> Cells:
        """Of the hexes with these numbers, those that the map has."""
        rows, columns = rows - self.origin.row, columns - self.origin.column
        inside = (rows >= 0) & (rows < self.rows) & (columns >= 0) & (columns < self.columns)
        rows, columns = rows[inside], columns[inside]
        there = self.terrain[rows, columns] != HOLE
        return rows[there], columns[there]

    def mask(self, hexes: Iterable[Hex]) -> Mask:
        """A layer that marks these hexes, as far as the map has them."""
        marked = np.zeros(self.terrain.shape, bool)
        marked[self.cells(*as_array(hexes).T)] = True
        return marked

    def hexes(self, where: Mask | None = None) -> list[Hex]:
        """Column by column, as their names sort. All of them, or those that a layer marks."""
        columns, rows = np.nonzero((self.present if where is None else where & self.present).T)
        return list(map(Hex, (columns + self.origin.column).tolist(), (rows + self.origin.row).tolist()))

    def by_terrain(self, values: Collection[Any], in_holes: Any) -> NDArray[Any]:
        """A layer with each hex's value, given one for each of ``terrains``."""
        return np.array([in_holes, *values])[self.terrain]


def as_array(hexes: Iterable[Hex]) -> NDArray[np.intp]:
    """A row of [column, row] for each."""
    return np.fromiter(chain.from_iterable(hexes), np.intp).reshape(-1, 2)


def with_standard(terrains: Iterable[Terrain]) -> tuple[Terrain, ...]:
    """The standard terrains, and then those of these that have other names."""
    own = {each.name: each for each in terrains if each.name not in STANDARD}
    if len(own) > limits.OWN_TERRAINS:
        raise Illegal(f"A map can have {limits.OWN_TERRAINS} terrains besides the standard ones.")
    return *STANDARD.values(), *own.values()


def require_size(hexes: int, columns: int, rows: int, origin: Hex = TOP_LEFT) -> None:
    """Of a map with so many hexes, in a rectangle of so many columns and rows."""
    if min(columns, rows) < 1:
        raise Illegal("A map needs at least one hex.")
    if hexes > limits.HEXES:
        raise Illegal(f"A map can have {limits.HEXES:,} hexes, and this would have {hexes:,}.")
    if min(origin) < 0 or max(origin.column + columns, origin.row + rows) - 1 > limits.HEX_NUMBER:
        raise Illegal(f"A map’s columns and rows are numbered from 0 to {limits.HEX_NUMBER:,}.")
    if columns * rows > limits.MAP_SPAN:
        raise Illegal(
            f"These hexes are spread over {columns:,} columns and {rows:,} rows. "
            f"Columns times rows can be {limits.MAP_SPAN:,} at most, so look for a mistyped hex."
        )
