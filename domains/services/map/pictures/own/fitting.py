"""Laying a grid of hexes over a picture, by the middles of two of them."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import Grid, require_size
from domains.rules.realm.map.hexes import Hex, HexName, Orientation
from domains.rules.realm.map.terrains import PLAINS, STANDARD
from domains.services.core.schemas import Request

#: A hex's width from side to side, in the picture's pixels.
NARROWEST, WIDEST = 10, 2_000
#: How much wider than high a picture's hexes may be drawn, or higher than wide.
MOST_STRETCH = 1.5
_ROOT_3 = 3**0.5

Pixel = Annotated[int, Field(ge=0, le=limits.PICTURE_SIDE)]


class Pin(Request):
    """The middle of a hex, in pixels from the upright picture's top left corner."""

    hex: HexName
    x: Pixel
    y: Pixel


class Pins(Request):
    orientation: Orientation = Orientation.FLAT
    first: Pin
    second: Pin


@dataclass(frozen=True, slots=True)
class Fit:
    """Pixels are counted from the first pin, so that nothing follows from where the picture begins."""

    orientation: Orientation
    pin: Pin
    #: Pixels to a unit of ``Orientation.centre``.
    across: float
    down: float

    @property
    def _pinned(self) -> tuple[float, float]:
        return self.orientation.centre(Hex.named(self.pin.hex))

    def from_pin(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A point of the map, in pixels from the pin."""
        return (x - self._pinned[0]) * self.across, (y - self._pinned[1]) * self.down

    def on_map(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The reverse of ``from_pin``."""
        return x / self.across + self._pinned[0], y / self.down + self._pinned[1]

    def pixel(self, place: tuple[Any, Any]) -> tuple[Any, Any]:
        """A hex's middle in the picture."""
        x, y = self.from_pin(*self.orientation.centre(place))
        return x + self.pin.x, y + self.pin.y

    def hexes_over(self, width: int, height: int) -> tuple[Hex, Hex]:
        """The corners of a rectangle of hexes that covers a picture, with a little to spare."""
        near = self.orientation.at(*self.on_map(-self.pin.x, -self.pin.y))
        far = self.orientation.at(*self.on_map(width - self.pin.x, height - self.pin.y))
        return Hex(near.column - 1, near.row - 1), Hex(far.column + 1, far.row + 1)

    @property
    def hex_width(self) -> float:
        return min(self.across, self.down) * _ROOT_3


def fit_of(pins: Pins) -> Fit:
    first, second = pins.first, pins.second
    if first.hex == second.hex:
        raise Illegal(f"Both marks are in hex {first.hex}. Mark two hexes that are far apart.")
    start, end = (pins.orientation.centre(Hex.named(each.hex)) for each in (first, second))
    spans = zip((second.x - first.x, second.y - first.y), np.subtract(end, start).tolist(), strict=True)
    scales = [(abs(units), pixels / units if units else 0) for pixels, units in spans]
    # Marks that are nearly in line tell nothing of the other direction, so its hexes are taken to be regular.
    longest, its_scale = max(scales)
    across, down = (scale if units >= min(longest, 2) else its_scale for units, scale in scales)
    if min(across, down) <= 0 or max(across, down) > MOST_STRETCH * min(across, down):
        raise Illegal(
            f"No grid of {pins.orientation}-topped hexes has {first.hex} and {second.hex} at those marks. "
            "Check their numbers, which give the column and then the row, and the shape of the hexes."
        )
    fit = Fit(pins.orientation, first, across, down)
    if not NARROWEST <= fit.hex_width <= WIDEST:
        raise Illegal(
            f"These marks make a hex {fit.hex_width:,.0f} pixels wide, and it must be from {NARROWEST} to "
            f"{WIDEST:,}. Check the hexes' numbers."
        )
    return fit


def require_inside(pins: Pins, width: int, height: int) -> None:
    for pin in (pins.first, pins.second):
        if pin.x > width or pin.y > height:
            raise Illegal(f"{pin.hex} is marked outside the picture of {width:,} by {height:,} pixels.")


def grid_over(pins: Pins, width: int, height: int, last: Hex | None) -> Grid:
    """Plains where a hex's middle is on the picture, from 0101 or a marked hex before it, up to ``last``."""
    fit, marked = fit_of(pins), [Hex.named(each.hex) for each in (pins.first, pins.second)]
    near, far = fit.hexes_over(width, height)
    ranges = (
        np.arange(max(start, min(1, *pinned)), min(end, limit) + 1)
        for start, end, limit, *pinned in zip(near, far, last or far, *marked, strict=True)
    )
    columns, rows = np.meshgrid(*ranges)
    x, y = fit.pixel((columns, rows))
    there = (x >= 0) & (x <= width) & (y >= 0) & (y <= height)
    if not there.any():
        raise Illegal(f"No hex up to {last} is on the picture. Give a later one as the last, or none.")
    in_rows, in_columns = np.flatnonzero(there.any(1)), np.flatnonzero(there.any(0))
    there = there[in_rows[0] : in_rows[-1] + 1, in_columns[0] : in_columns[-1] + 1]
    origin = Hex(int(columns[0, in_columns[0]]), int(rows[in_rows[0], 0]))
    require_size(int(there.sum()), there.shape[1], there.shape[0], origin)
    terrains, blank = tuple(STANDARD.values()), np.zeros(there.shape, bool)
    layer = there.astype(np.uint8) * np.uint8(terrains.index(PLAINS) + 1)
    return Grid(fit.orientation, origin, terrains, layer, blank, blank)
