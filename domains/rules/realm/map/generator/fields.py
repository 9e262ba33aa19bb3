"""Quantities that vary smoothly over a new map, each an array with a whole number for every hex."""

import hashlib
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.map.grid import Mask
from domains.rules.realm.map.hexes import Orientation, axial_disc

Field = NDArray[np.int64]

#: The distance between the centres of two hexes, and the greatest value of a noise.
ONE = 1024
_COLUMN_STEP = isqrt(3 * ONE * ONE) // 2


class Country:
    """The hexes of a map that begins at 0101, counted row by row, and the noises that a seed lays on them."""

    def __init__(self, seed: str, columns: int, rows: int) -> None:
        self._seed = seed
        self.size = columns * rows
        row, column = np.divmod(np.arange(self.size, dtype=np.int64), columns)
        self.x: Field = column * _COLUMN_STEP
        self.y: Field = row * ONE + column % 2 * (ONE // 2)
        q, r = Orientation.FLAT.axial((column[:, None] + 1, row[:, None] + 1))
        steps = np.array([step for step in axial_disc(1) if any(step)], np.int64)
        across, down = (each - 1 for each in Orientation.FLAT.offset(q + steps[:, 0], r + steps[:, 1]))
        inside = (across >= 0) & (across < columns) & (down >= 0) & (down < rows)
        self.edge: Mask = (~inside).sum(axis=1) > 0
        #: Six for each hex. Where the map ends, a hex is its own neighbour.
        self.neighbours: Field = np.where(inside, down * columns + across, np.arange(self.size)[:, None])
        #: The breadth of the great shapes, which grow with the map, though more slowly.
        self.reach = ONE * (4 + 2 * isqrt(isqrt(self.size)))

    def neighbours_of(self, place: int) -> list[int]:
        around: list[int] = self.neighbours[place].tolist()
        return around

    def numbers(self, label: str, count: int) -> Field:
        """From -ONE to ONE, out of SHAKE-256."""
        stream = hashlib.shake_256(f"{label}/{self._seed}".encode()).digest(2 * count)
        return np.frombuffer(stream, ">u2").astype(np.int64) // 32 - ONE

    def noise(self, label: str, breadth: int, octaves: int = 3) -> Field:
        """Swells of about that breadth, with finer and fainter ones upon them."""
        weights = [3**each * 5 ** (octaves - each) for each in range(octaves)]
        total = np.zeros(self.size, np.int64)
        for octave, weight in enumerate(weights):
            total += weight * self._swells(f"{label}/{octave}", max(breadth >> octave, ONE))
        return total // sum(weights)

    def _swells(self, label: str, breadth: int) -> Field:
        # The lattice is turned, so that no coast or range follows the rows of hexes.
        turn, shift = self.numbers(f"{label}/turn", 2).tolist()
        keep = isqrt(ONE * ONE - turn * turn)
        x, y = (self.x * keep + self.y * turn) // ONE, (self.y * keep - self.x * turn) // ONE
        left, across = np.divmod((x - x.min()) * ONE // breadth + shift % ONE, ONE)
        top, down = np.divmod((y - y.min()) * ONE // breadth + shift // 2 % ONE, ONE)
        wide = int(left.max()) + 2
        # On a long thin map the turned lattice is mostly empty, so it wraps around.
        knots = self.numbers(label, min(wide * (int(top.max()) + 2), 4 * self.size + 61))
        a, b, c, d = (knots[(top * wide + left + step) % len(knots)] for step in (0, 1, wide, wide + 1))
        return _between(_between(a, b, across), _between(c, d, across), down)

    def blurred(self, field: Field, times: int = 1) -> Field:
        for _ in range(times):
            field = (2 * field + field[self.neighbours].sum(axis=1)) // 8
        return field

    def beside(self, mask: Mask) -> Field:
        """How many of each hex's neighbours are in the mask."""
        counts: Field = mask[self.neighbours].sum(axis=1, dtype=np.int64)
        return counts


def _between(start: Field, end: Field, part: Field) -> Field:
    eased = part * part * (3 * ONE - 2 * part) // (ONE * ONE)
    blend: Field = start + (end - start) * eased // ONE
    return blend


def spread(field: Field) -> Field:
    """Stretched to run from 0 to ONE."""
    least = int(field.min())
    return (field - least) * ONE // max(int(field.max()) - least, 1)


def highest(field: Field, among: Mask, count: int) -> Mask:
    """That many of the hexes in the mask. Of equals, the first are taken."""
    places = np.flatnonzero(among)
    chosen = np.zeros(len(field), np.bool_)
    chosen[places[np.argsort(-field[places], kind="stable")[:count]]] = True
    return chosen
