"""All that a drawing of the map is made from. It holds nothing that its reader does not know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from domains.rules.base import limits
from domains.rules.realm.map.grid import Grid, Mask, as_array
from domains.rules.realm.map.hexes import Hex
from domains.services.map.marks import Mark
from domains.services.map.pictures.shades import Shades
from domains.services.map.pictures.symbols import TerrainLook, terrain_looks

if TYPE_CHECKING:
    from PIL.Image import Image

#: Left, top, right and bottom, in the units of ``Orientation.centre``.
Area = tuple[float, float, float, float]
Numbers = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Scene:
    grid: Grid
    #: The hexes that are only seen.
    seen: Mask
    #: 0, or one more than the owner's place in ``owners``.
    lands: NDArray[np.integer]
    #: Domains' ids.
    owners: Sequence[str] = ()
    names: Mapping[Hex, str] = field(default_factory=dict)
    marks: Sequence[Mark] = ()
    title: str = ""
    subtitle: str = ""
    hex_miles: float | None = None
    #: The first and last hex of the part that is wanted.
    part: tuple[Hex, Hex] | None = None
    numbered: bool = True
    #: Gives an area of the GM's picture at a size in pixels. It is clear where the reader may not see it.
    picture: Callable[[Area, tuple[int, int]], "Image"] | None = None

    def holds(self, place: Hex) -> bool:
        first, last = self.part or (place, place)
        return first.column <= place.column <= last.column and first.row <= place.row <= last.row

    @cached_property
    def hexes(self) -> tuple[Numbers, Numbers]:
        """The columns and rows of those that are drawn."""
        rows, columns = np.nonzero(self.grid.terrain)
        columns, rows = columns + self.grid.origin.column, rows + self.grid.origin.row
        if not self.part:
            return columns, rows
        first, last = self.part
        wanted = (
            (first.column <= columns) & (columns <= last.column) & (first.row <= rows) & (rows <= last.row)
        )
        return columns[wanted], rows[wanted]

    @cached_property
    def marks_drawn(self) -> list[Mark]:
        """A site that an earlier map left behind may lie so far off that no sheet could hold both."""
        marks = [mark for mark in self.marks if self.holds(mark.hex)]
        places = self._with_hexes(marks)
        if len(places) and np.prod(np.ptp(places, axis=0) + 1) > limits.MAP_SPAN:
            return [mark for mark in marks if mark.hex in self.grid]
        return marks

    def _with_hexes(self, marks: list[Mark]) -> Numbers:
        return np.concatenate([np.column_stack(self.hexes), as_array(mark.hex for mark in marks)])

    @cached_property
    def corners(self) -> tuple[Hex, Hex] | None:
        """Of the rectangle around all that is drawn."""
        places = self._with_hexes(self.marks_drawn)
        return (Hex(*places.min(0).tolist()), Hex(*places.max(0).tolist())) if len(places) else None

    def here(self, layer: NDArray[np.generic]) -> NDArray[np.intp]:
        """A layer's value for each hex that is drawn."""
        columns, rows = self.hexes
        return layer[rows - self.grid.origin.row, columns - self.grid.origin.column].astype(np.intp)

    @cached_property
    def shades(self) -> Shades:
        return Shades(self.marks)

    @cached_property
    def terrains(self) -> dict[int, TerrainLook]:
        """Those that the reader knows, by their number in the grid's layer."""
        codes = [code for code in np.unique(self.grid.terrain).tolist() if code]
        return dict(zip(codes, terrain_looks(self.grid.terrains[code - 1] for code in codes), strict=True))
