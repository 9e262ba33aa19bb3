"""The quickest way between two hexes.

A search only says how soon each hex can be reached, which has one right answer. The way is then traced back
from those times by a rule of our own, so it depends on no library, and on nothing outside the map given.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.speeds import DAY, Traveller
from domains.rules.realm.map.terrains import Ground

#: Up to so many hexes apart, a search in Python is over before one in SciPy has begun.
_NEAR = 6

#: How soon a cell is reached, in parts of a ``DAY``. It may be None or too late for one beyond the goal.
_Times = Callable[[int], float | None]


class Route(NamedTuple):
    #: With both ends.
    hexes: list[Hex]
    #: When each is entered, in parts of a ``DAY``.
    times: list[int]


class Router:
    """One traveller's ways over one map. Cells are numbered row by row, with a border that none can enter."""

    def __init__(self, grid: Grid, traveller: Traveller) -> None:
        self._grid, self._width = grid, grid.columns + 2
        self._size = self._width * (grid.rows + 2)
        self._corner = grid.origin.column - 1, grid.origin.row - 1
        off, on = (
            grid.by_terrain([traveller.time(each.ground, on_road) for each in grid.terrains], 0)
            for on_road in (False, True)
        )
        #: The time to enter each cell: from a hex with no road, and from one with a road.
        self._entry = _bordered(off), _bordered(np.where(grid.road, on, off))
        self._present, self._road = _bordered(grid.present), _bordered(grid.road)
        rows, columns = np.arange(grid.rows)[:, None], np.arange(grid.columns)
        across = (
            columns + grid.origin.column if grid.orientation is Orientation.FLAT else rows + grid.origin.row
        )
        self._odd = _bordered(np.broadcast_to(across % 2, grid.terrain.shape))
        #: What to add to a cell for each neighbour: in an even column or row, and in an odd one.
        self._steps = [
            [self._cell(each) - self._cell(place) for each in grid.orientation.neighbours(place)]
            for place in (Hex(0, 0), Hex(1, 1))
        ]

    def route(self, start: Hex, goal: Hex) -> Route | None:
        """None if there is no way, or the map lacks either end."""
        first, last = self._cell_on_map(start), self._cell_on_map(goal)
        if not (first and last and (first == last or self._entry[1][last])):
            return None
        apart = self._grid.orientation.distance(start, goal)
        # No hex takes more than a day, so only a long way round something takes more than this.
        direct = (apart + 2) * DAY
        if apart <= _NEAR and (near := self._search_nearby(first, last, direct)):
            return self._traced(near.get, first, last)
        for limit in (direct, 4 * direct, inf):
            if (times := self._search(first, limit))[last] < inf:
                return self._traced(times.data.__getitem__, first, last)
        return None

    def times_along(self, hexes: Sequence[Hex]) -> list[int]:
        """When each hex of a traced way is entered. One that cannot be gone is refused, by its hex."""
        cells, times = list(map(self._cell_on_map, hexes)), [0]
        if 0 in cells:
            raise Illegal(f"Hex {hexes[cells.index(0)]} is not on the map.")
        for left, cell in pairwise(cells):
            if cell - left not in self._steps[self._odd[left]]:
                way = f"Hex {self._hex(cell)} does not touch {self._hex(left)}"
                raise Illegal(f"{way}, which comes before it on the way.")
            if not (time := self._entry[self._road[left]][cell]):
                raise self._barred(self._hex(cell))
            times.append(times[-1] + time)
        return times

    def _barred(self, place: Hex) -> Illegal:
        terrain = self._grid.terrains[self._grid.terrain[self._grid.cell(place)] - 1]
        why = "cannot be entered" if terrain.ground is Ground.NONE else "engines can enter only by road"
        return Illegal(f"Hex {place} is {terrain.name}, which {why}.")

    def nearest(self, start: Hex, hexes: NDArray[np.intp], limit: int) -> list[tuple[int, int]]:
        """The time to each of these hexes of the map within the limit, with its place. Soonest first."""
        if not (first := self._cell_on_map(start)):
            return []
        times = self._search(first, limit)[self._cell(hexes.T)]
        (places,) = np.nonzero(times <= limit)
        return sorted(zip(times[places].astype(int).tolist(), places.tolist(), strict=True))

    def _cell(self, place: Any) -> Any:
        return (place[1] - self._corner[1]) * self._width + place[0] - self._corner[0]

    def _cell_on_map(self, place: Hex) -> int:
        """0, which is in the border, for a hex that the map lacks."""
        column, row = place[0] - self._corner[0], place[1] - self._corner[1]
        cell = row * self._width + column
        return cell if 0 < column < self._width and 0 < cell < self._size and self._present[cell] else 0

    def _hex(self, cell: int) -> Hex:
        row, column = divmod(cell, self._width)
        return Hex(column + self._corner[0], row + self._corner[1])

    def _search_nearby(self, first: int, last: int, limit: int) -> dict[int, int] | None:
        """Dijkstra's search, until it has the goal's time. None if that is over the limit."""
        entries, road, steps, odd = self._entry, self._road, self._steps, self._odd
        # Nothing enters the goal in less, so the search can stop this long before the goal's time.
        last_step = entries[1][last]
        times, queue, best = {first: 0}, [(0, first)], limit
        while queue:
            now, cell = heappop(queue)
            if now + last_step > best:
                break
            if now == times[cell]:
                entry = entries[road[cell]]
                for step in steps[odd[cell]]:
                    if (time := entry[to := cell + step]) and now + time < times.get(to, inf):
                        times[to] = now + time
                        heappush(queue, (now + time, to))
                best = min(times.get(last, best), best)
        return times if times.get(last, inf) <= limit else None

    def _search(self, first: int, limit: float) -> NDArray[np.float64]:
        """Whole numbers, which floats of this size hold exactly, and infinity past the limit."""
        from scipy.sparse.csgraph import dijkstra

        return np.asarray(dijkstra(self._graph, indices=first, limit=limit, min_only=True))

    @cached_property
    def _graph(self) -> Any:
        # SciPy takes a fifth of a second to load, and a campaign with no map never needs it.
        from scipy.sparse import csr_array

        present, road, odd, *entry = (
            np.frombuffer(each, np.uint8) for each in (self._present, self._road, self._odd, *self._entry)
        )
        size, cells = self._size, np.flatnonzero(present).astype(np.int32)
        neighbours = cells[:, None] + np.array(self._steps, np.int32).take(odd[cells], axis=0)
        times = np.concatenate(entry).take(neighbours + road[cells, None].astype(np.int32) * size)
        passable, ends = times > 0, np.zeros(size + 1, np.int32)
        ends[cells + 1] = np.count_nonzero(passable, axis=1)
        edges = times[passable].astype(float), neighbours[passable], ends.cumsum(dtype=np.int32)
        return csr_array(edges, shape=(size, size))

    def _traced(self, time_of: _Times, first: int, last: int) -> Route:
        """Ruling: of equally quick steps into a hex, the one from nearest the straight line is taken."""
        entries, road, steps, odd = self._entry, self._road, self._steps, self._odd
        cell, now = last, int(time_of(last) or 0)
        cells, times = [cell], [now]
        while cell != first:
            left_at = now - entries[0][cell], now - entries[1][cell]
            # A cell that cannot be entered from off the road has the time 0 for that.
            before = [
                each for step in steps[odd[cell]] if now > left_at[road[each := cell + step]] == time_of(each)
            ]
            cell = before[0] if len(before) == 1 else self._straightest(before, first, last)
            now = left_at[road[cell]]
            cells.append(cell)
            times.append(now)
        return Route(list(map(self._hex, reversed(cells))), times[::-1])

    def _straightest(self, cells: list[int], first: int, last: int) -> int:
        """A tie goes to the lower row, and then to the lower column."""
        axial = self._grid.orientation.axial
        (start_q, start_r), (goal_q, goal_r) = axial(self._hex(first)), axial(self._hex(last))

        def off_the_line(cell: int) -> tuple[int, int]:
            q, r = axial(self._hex(cell))
            return abs((q - start_q) * (goal_r - start_r) - (r - start_r) * (goal_q - start_q)), cell

        return min(cells, key=off_the_line)


@lru_cache(6)
def router(grid: Grid, traveller: Traveller) -> Router:
    return Router(grid, traveller)


def times_along(grid: Grid, hexes: Sequence[Hex], traveller: Traveller) -> list[int]:
    return router(grid, traveller).times_along(hexes)


def _bordered(layer: NDArray[Any]) -> bytes:
    """Python reads one of a string of bytes much faster than one of an array."""
    return np.pad(layer.astype(np.uint8), 1).tobytes()
