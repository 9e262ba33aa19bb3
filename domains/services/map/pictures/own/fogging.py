"""The part of the GM's picture that a member may see.

Hidden pixels are dropped first, at the picture's own size, and only what is left is scaled. Every block and
box is counted from the fit's pin, so the result is the same wherever the picture ends.
"""

from dataclasses import dataclass
from itertools import product
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from domains.rules.realm.map.grid import Mask
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.services.map.pictures.own.fitting import Fit
from domains.services.map.pictures.scene import Area

#: So many pixels beside a hidden hex go too: some lie partly in it, and a JPEG's colours run.
MARGIN = 2
#: The side of the pieces in which a large area is made, and the most pixels of the picture worked on at once.
_PIECE, _AT_ONCE = 1024, 2_000_000
#: Around a piece, for the filter to read.
_SPARE = 5
_ROOT_3 = 3**0.5


@dataclass(frozen=True, eq=False)
class Fogged:
    picture: Image.Image
    fit: Fit
    #: The hexes that show the picture, as a layer that begins at ``origin``.
    shown: Mask
    origin: Hex

    def __call__(self, area: Area, size: tuple[int, int]) -> Image.Image:
        """In RGBA, and clear wherever nothing may be seen."""
        (left, top), (right, bottom) = self.fit.from_pin(*area[:2]), self.fit.from_pin(*area[2:])
        across, down = (right - left) / size[0], (bottom - top) / size[1]
        block, whole = max(1, floor(min(across, down))), Image.new("RGBA", size)
        for x, y in product(range(0, size[0], _PIECE), range(0, size[1], _PIECE)):
            width, height = min(_PIECE, size[0] - x), min(_PIECE, size[1] - y)
            box = left + x * across, top + y * down, left + (x + width) * across, top + (y + height) * down
            whole.paste(self._piece([edge / block for edge in box], block, (width, height)), (x, y))
        return whole

    def _piece(self, box: list[float], block: int, size: tuple[int, int]) -> Image.Image:
        """``box`` is in blocks of so many pixels square."""
        left, top = floor(box[0]) - _SPARE, floor(box[1]) - _SPARE
        right, bottom = ceil(box[2]) + _SPARE, ceil(box[3]) + _SPARE
        blocks, pin = Image.new("RGBA", (right - left, bottom - top)), self.fit.pin
        start, stop = max(left, -pin.x // block), min(right, -((pin.x - self.picture.width) // block))
        first, last = max(top, -pin.y // block), min(bottom, -((pin.y - self.picture.height) // block))
        step = max(1, _AT_ONCE // max(1, (stop - start) * block * block))
        for row in range(first, last if start < stop else first, step):
            strip = self._cut(start * block, row * block, stop * block, min(last, row + step) * block)
            if strip:
                blocks.paste(strip.reduce(block), (start - left, row - top))
        within = box[0] - left, box[1] - top, box[2] - left, box[3] - top
        return blocks.resize(size, Image.Resampling.BICUBIC, within)

    def _cut(self, left: int, top: int, right: int, bottom: int) -> Image.Image | None:
        """At the picture's own size, from the pin. None if it would all be clear."""
        x, y, pin = (
            np.arange(left - MARGIN, right + MARGIN),
            np.arange(top - MARGIN, bottom + MARGIN),
            self.fit.pin,
        )
        seen = _narrowed(_narrowed(self._in_shown_hexes(*self.fit.on_map(x + 0.5, y + 0.5))).T).T
        x, y = x[MARGIN:-MARGIN] + pin.x, y[MARGIN:-MARGIN] + pin.y
        seen &= ((y >= 0) & (y < self.picture.height))[:, None] & (x >= 0) & (x < self.picture.width)
        if not seen.any():
            return None
        cut = Image.new("RGBA", (right - left, bottom - top))
        part = self.picture.crop((left + pin.x, top + pin.y, right + pin.x, bottom + pin.y))
        cut.paste(part, mask=Image.fromarray(seen))
        return cut

    def _in_shown_hexes(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> Mask:
        """For each y and each x of the map."""
        if self.fit.orientation is Orientation.FLAT:
            return _in_flat_hexes(self.shown, self.origin, x, y)
        return _in_flat_hexes(self.shown.T, Hex(*self.origin[::-1]), y, x).T


def _in_flat_hexes(layer: Mask, origin: Hex, x: NDArray[np.float64], y: NDArray[np.float64]) -> Mask:
    """Even and odd columns each make a plain lattice, and a point lies in the nearer of its two hexes."""
    padded, values, across, down = np.pad(layer, 1), [], [], []
    for odd in (0, 1):
        columns = np.round((x / 1.5 - odd) / 2) * 2 + odd
        rows = np.round(y / _ROOT_3 - (1 - odd) / 2)
        centres = Orientation.FLAT.centre((columns, 0))[0], Orientation.FLAT.centre((odd, rows))[1]
        across.append((x - centres[0]) ** 2)
        down.append((y - centres[1]) ** 2)
        in_rows = padded.take(rows.astype(int) - origin.row + 1, 0, mode="clip")
        values.append(in_rows.take(columns.astype(int) - origin.column + 1, 1, mode="clip"))
    even_is_nearer = (down[1] - down[0])[:, None] > across[0] - across[1]
    found: Mask = (even_is_nearer & values[0]) | (~even_is_nearer & values[1])
    return found


def _narrowed(mask: Mask) -> Mask:
    """A margin shorter at each end, and true only where the rows within a margin all are."""
    rows = len(mask) - 2 * MARGIN
    narrowed: Mask = np.logical_and.reduce([mask[start : start + rows] for start in range(2 * MARGIN + 1)])
    return narrowed
