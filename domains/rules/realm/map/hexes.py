"""Hexes: their names, and how they lie beside each other."""

import math
import re
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import excerpt

_NAME = re.compile(r"([0-9]{2})([0-9]{2})|([0-9]{1,9})\.([0-9]{1,9})")
_ROOT_3 = math.sqrt(3)
#: To each neighbour, in axial coordinates.
_STEPS = (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{self.column:02}{'.' * (self.column > 99 or self.row > 99)}{self.row:02}"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def named(cls, name: str) -> "Hex":
        if not (found := _NAME.fullmatch(name.strip())):
            raise Illegal(
                f"“{excerpt(name, 20)}” is not a hex. Give its column and row, as in 0305, or 100.05 past 99."
            )
        column, row = int(found[1] or found[3]), int(found[2] or found[4])
        if max(column, row) > limits.HEX_NUMBER:
            raise Illegal(f"Columns and rows go up to {limits.HEX_NUMBER:,}, so there is no hex {found[0]}.")
        return cls(column, row)


#: For a request. It comes out as ``Hex.name`` spells it.
HexName = Annotated[
    str,
    Field(max_length=limits.NAME_LENGTH, examples=["0305"]),
    AfterValidator(lambda name: Hex.named(name).name),
]


def listed_hexes(given: object) -> object:
    """Before a list of names is checked: a form sends them all in one text."""
    parts = [given] if isinstance(given, str) else given
    if isinstance(parts, list | tuple) and all(isinstance(each, str) for each in parts):
        return " ".join(parts).replace(",", " ").split()
    return given


class Orientation(StrEnum):
    """Flat-topped hexes have even columns half a hex lower, and pointy-topped ones even rows to the right.

    ``axial``, ``offset``, ``distance`` and ``centre`` also take pairs of NumPy arrays.
    """

    FLAT = "flat"
    POINTY = "pointy"

    def _turned(self, first: Any, second: Any) -> tuple[Any, Any]:
        return (first, second) if self is Orientation.FLAT else (second, first)

    def axial(self, place: tuple[Any, Any]) -> tuple[Any, Any]:
        """Coordinates in which a step to a neighbour is the same everywhere."""
        across, along = self._turned(*place)
        return across, along - (across + 1) // 2

    def offset(self, q: Any, r: Any) -> tuple[Any, Any]:
        """The column and row of axial coordinates."""
        return self._turned(q, r + (q + 1) // 2)

    def neighbours(self, place: Hex) -> list[Hex]:
        """All six, in turn around it, whether or not a map has them."""
        q, r = self.axial(place)
        return [Hex(*self.offset(q + dq, r + dr)) for dq, dr in _STEPS]

    def distance(self, start: tuple[Any, Any], end: tuple[Any, Any]) -> Any:
        """In hexes."""
        (q, r), (end_q, end_r) = self.axial(start), self.axial(end)
        return (abs(q - end_q) + abs(r - end_r) + abs(q + r - end_q - end_r)) // 2

    def within(self, place: Hex, reach: int) -> list[Hex]:
        """The hex itself, and all that are no further from it than ``reach``."""
        q, r = self.axial(place)
        return [Hex(*self.offset(q + dq, r + dr)) for dq, dr in axial_disc(reach)]

    def centre(self, place: tuple[Any, Any]) -> tuple[Any, Any]:
        """As x and y, with y downwards, where a hex's side is 1. Hex 0101 lies near (1.5, 1.7)."""
        q, r = self.axial(place)
        return self._turned(1.5 * q, _ROOT_3 * (r + (q + 1) / 2))

    def corners(self) -> list[tuple[float, float]]:
        """From a hex's centre. Corners i and i + 1 end the side that it shares with neighbour i."""
        angles = (math.radians(60 * turn - 120) for turn in range(6))
        return [self._turned(math.cos(angle), math.sin(angle)) for angle in angles]

    def at(self, x: float, y: float) -> Hex:
        """The hex in which a point lies, in the units of ``centre``."""
        across, along = self._turned(x, y)
        q = across / 1.5
        return self._nearest(q, along / _ROOT_3 - (q + 1) / 2)

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """Neighbour after neighbour, with both ends."""
        (q, r), (end_q, end_r), steps = self.axial(start), self.axial(end), self.distance(start, end)
        shares = (step / max(steps, 1) for step in range(steps + 1))
        # The nudge keeps a line that runs along an edge to one side of it.
        return [self._nearest(q + (end_q - q) * t + 1e-6, r + (end_r - r) * t + 2e-6) for t in shares]

    def through(self, points: list[Hex]) -> list[Hex]:
        """The lines from each point to the next, as one way."""
        return points[:1] + [each for leg in pairwise(points) for each in self.line(*leg)[1:]]

    def _nearest(self, q: float, r: float) -> Hex:
        whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
        if off_q > max(off_r, off_s):
            whole_q = -whole_r - whole_s
        elif off_r > off_s:
            whole_r = -whole_q - whole_s
        return Hex(*self.offset(whole_q, whole_r))


def axial_disc(reach: int) -> list[tuple[int, int]]:
    """The axial steps to every hex within ``reach``."""
    span = range(-reach, reach + 1)
    return [(dq, dr) for dq in span for dr in span if abs(dq + dr) <= reach]
