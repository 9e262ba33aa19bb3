"""Coasts, rivers, roads and borders: a figure for each set of a hex's sides, which meets its neighbours'.

A set of sides is a mask, whose bit k stands for side k.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from domains.services.map.pictures.figures import CREAM, OWN, RADIUS, Figure, Layer, oval, point, through

MASKS = range(64)
RIVER = "#4f8db3"
SHORE = "#3f6478"
SAND = "#eadcae"
SHALLOWS = "#c3dde0"
ROAD = "#6b3a1e"


def sides_in(mask: int) -> list[int]:
    return [side for side in range(6) if mask >> side & 1]


def mouths(mask: int) -> list[int]:
    """Where a river with these neighbours may meet water, the straightest first. Only its end does."""
    links = _links(mask)
    if len(links) > 1:
        return []
    return [(sum(links) + turn) % 6 for turn in (3, 2, 4, 1, 5, 0)]


def _links(mask: int) -> list[int]:
    """Three hexes that all touch would make a ring. It is opened at its one link along sides 0 and 3."""
    return [side for side in sides_in(mask) if side % 3 or not mask & (1 << (side - 1) % 6 | 1 << side + 1)]


def _runs(mask: int) -> Iterator[range]:
    """Each unbroken run of sides, if the mask has a gap."""
    for first in sides_in(mask):
        if not mask >> (first - 1) % 6 & 1:
            yield range(first, next(side for side in range(first, first + 7) if not mask >> side % 6 & 1))


def _curve(points: list[complex]) -> str:
    """From the first point to the last, drawn towards the others."""
    ends = [(here + there) / 2 for here, there in pairwise(points[1:-1])] + [points[-1]]
    pulls = zip(points[1:-1], ends, strict=True)
    return f"M{point(points[0])}" + "".join(f"Q{point(pull)} {point(end)}" for pull, end in pulls)


@dataclass(frozen=True)
class Outline:
    """A hex, by the way from its centre to the middle of each side, in turn around it."""

    middles: tuple[complex, ...]

    def middle(self, side: int) -> complex:
        return self.middles[side % 6]

    def corner(self, side: int) -> complex:
        """The one at which that side begins."""
        return (self.middle(side - 1) + self.middle(side)) * 2 / 3

    def whole(self, size: float = 1) -> str:
        return through(self.corner(side) * size for side in range(6)) + "Z"

    def _ends(self, run: range, along: float) -> tuple[complex, complex]:
        """Where a line inside a run of sides crosses into the next hexes."""
        first, last, share = self.corner(run.start), self.corner(run.stop), along / RADIUS
        before, after = self.corner(run.start - 1), self.corner(run.stop + 1)
        return first + (before - first) * share, last + (after - last) * share

    def _shoreline(self, run: range, depth: float) -> str:
        start, end = self._ends(run, depth)
        inside = 1 - depth / RADIUS
        points = [start, start - self.middle(run.start - 1) * 0.2]
        for side in run:
            points.append(self.middle(side) * (inside + (0.1, 0.0, 0.06)[side % 3]))
            if side + 1 in run:
                points.append(self.corner(side + 1) * (inside - 0.14))
        return _curve([*points, end - self.middle(run.stop) * 0.2, end])

    def _beach(self, run: range, depth: float) -> str:
        back = "".join(f"L{point(self.corner(side))}" for side in range(run.stop, run.start - 1, -1))
        return f"{self._shoreline(run, depth)}{back}Z"

    def coast(self, land: int) -> Figure:
        """It lies in the water's hex."""
        if land == MASKS[-1]:
            pull = [self.corner(side) * (0.82, 0.7, 0.9, 0.74, 0.8, 0.86)[side] for side in range(6)]
            lake = _curve([(pull[-1] + pull[0]) / 2, *pull, (pull[-1] + pull[0]) / 2]) + "Z"
            # Round the other way in the same outline, so that the lake is a hole.
            bank = "".join(f"L{point(self.corner(-side))}" for side in range(7))
            return (Layer(f"{lake[:-1]}{bank}Z", SAND), Layer(lake, stroke=SHORE, width=4))
        runs = list(_runs(land))
        return (
            *(Layer(self._beach(run, 33), SHALLOWS) for run in runs),
            *(Layer(self._beach(run, 16), SAND) for run in runs),
            *(Layer(self._shoreline(run, 16), stroke=SHORE, width=4) for run in runs),
        )

    def border(self, foreign: int) -> Figure:
        """It lies inside the land, so that two neighbours' run side by side."""

        def line(depth: float) -> str:
            inside = 1 - depth / RADIUS / 0.75**0.5
            if foreign == MASKS[-1]:
                return self.whole(inside)
            lines = ""
            for run in _runs(foreign):
                start, end = self._ends(run, depth / 0.75**0.5)
                lines += through([start, *(self.corner(side) * inside for side in run[1:]), end])
            return lines

        if not foreign:
            return ()
        return (
            Layer(line(14), stroke=OWN, width=14, alpha=0.3, cap="butt"),
            Layer(line(4), stroke=OWN, width=7),
        )

    def _ways(self, mask: int, bend: float) -> str:
        """The two sides that are most nearly opposite are joined, and the others run into that line."""
        ends = [self.middle(side) for side in _links(mask)]
        if len(ends) == 1:
            return _curve([ends[0], ends[0] * 0.75, ends[0] * (0.4 + 1j * bend), 0])
        start, end = max(
            ((one, other) for one in ends for other in ends), key=lambda two: round(abs(two[0] - two[1]))
        )
        hub, along = (start + end) / 4, (end - start) * (0.14 + 0.55j * bend)
        trunk = _curve([start, start * 0.72, hub - along, hub + along, end * 0.72, end])
        return trunk + "".join(_curve([each, each * 0.5, hub]) for each in ends if each not in (start, end))

    def river(self, mask: int) -> Figure:
        line = self._ways(mask, 0.22) if mask else "M-45 8Q-22 -22 0 0Q22 22 45 -8"
        return (Layer(line, stroke=SHALLOWS, width=19, cap="butt"), Layer(line, stroke=RIVER, width=12))

    def estuary(self, side: int) -> Figure:
        """It reaches out of the river's hex, across the beach."""
        out = self.middle(side)

        def fan(length: float, spread: float) -> str:
            ends = (0.97 - 0.07j, length - spread * 1j, length + 0.04, length + spread * 1j, 0.97 + 0.07j)
            return through(out * each for each in ends) + "Z"

        return (
            Layer(fan(1.34, 0.17), SHALLOWS),
            *(
                Layer(fan(length, (length - 0.85) * 0.29), RIVER, alpha=0.42)
                for length in (1.4, 1.3, 1.2, 1.1)
            ),
        )

    def road(self, mask: int) -> Figure:
        line = self._ways(mask, 0) if mask else "M-38 0L38 0"
        end = (Layer(oval(0, 8), ROAD, CREAM, 3),) if len(_links(mask)) == 1 else ()
        return (
            Layer(line, stroke=ROAD, width=15, cap="butt"),
            Layer(line, stroke="#f3e2b3", width=8, cap="butt"),
            *end,
        )
