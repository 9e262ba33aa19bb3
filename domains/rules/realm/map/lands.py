"""A domain's lands, and its watch over the hexes around them. All of it is a ruling."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.construction.forts import LOOKOUT_HEXES, LOOKOUTS, has
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.map.grid import Grid, as_array
from domains.rules.realm.map.hexes import Hex, axial_disc

#: The SIZ at which lands reach 1, 2, 3 and 4 hexes.
_WIDER_AT = 3, 7, 12, 17
LANDLESS = Status.RAZED, Status.RETIRED
#: In a layer of lands.
NO_OWNER = -1


@dataclass(frozen=True, slots=True)
class Placed:
    """A domain as the map shows it."""

    id: str
    name: str
    hex: Hex
    siz: int
    status: Status
    hidden: bool


def lands_reach(siz: int) -> int:
    return bisect_right(_WIDER_AT, siz)


def watch_reach(domain: Domain) -> int:
    """One hex beyond its lands, and farther with a finished tower, keep or castle."""
    return lands_reach(domain.siz) + 1 + LOOKOUT_HEXES * has(domain, *LOOKOUTS)


def watch_of(domain: Domain, grid: Grid) -> list[Hex]:
    """Only an active domain keeps watch. A neighbour's lands do not shorten it."""
    if not (domain.hex and domain.active and domain.hex in grid):
        return []
    return [each for each in grid.orientation.within(domain.hex, watch_reach(domain)) if each in grid]


def lands_on(grid: Grid, domains: Sequence[Placed]) -> NDArray[np.int32]:
    """A layer with each hex's owner, by its place in ``domains``, which has the oldest first.

    A disputed hex goes to the nearer, then the larger, then the older. A hidden domain gets what is left.
    """
    owners = np.full(grid.terrain.shape, NO_OWNER, np.int32)
    if not domains:
        return owners
    lie, steps = grid.orientation, np.array(axial_disc(len(_WIDER_AT)))
    far = (abs(steps).sum(axis=1) + abs(steps.sum(axis=1))) // 2
    reach = np.array([-1 if each.status in LANDLESS else lands_reach(each.siz) for each in domains])
    owner, step = np.nonzero(far <= reach[:, None])
    siz, hidden = np.array([(each.siz, each.hidden) for each in domains])[owner].T
    best_first = np.lexsort((owner, -siz, far[step], hidden))
    owner, step = owner[best_first], step[best_first]
    q, r = lie.axial(tuple(as_array(each.hex for each in domains)[owner].T))
    columns, rows = lie.offset(q + steps[step, 0], r + steps[step, 1])
    columns, rows = columns - grid.origin.column, rows - grid.origin.row
    inside = (columns >= 0) & (columns < grid.columns) & (rows >= 0) & (rows < grid.rows)
    cells, first = np.unique((rows * grid.columns + columns)[inside], return_index=True)
    owners.flat[cells] = owner[inside][first]
    owners[~grid.present] = NO_OWNER
    return owners


def watches(
    grid: Grid,
    domains: Collection[Domain],
    players: Mapping[str, Collection[str]],
    only: Collection[str] | None = None,
) -> Iterator[Discovery]:
    """What players' domains see around them. The hex of a domain that they know is explored.

    Given ``only``, no more than what those domains see, and what the others see of them.
    """
    standing: dict[Hex | None, list[Domain]] = {}
    for domain in domains:
        standing.setdefault(domain.hex, []).append(domain)
    for watcher in domains:
        if not (rulers := set(players.get(watcher.id, ()))):
            continue
        watch, whole = watch_of(watcher, grid), only is None or watcher.id in only
        near = [(at, it) for at in watch for it in standing.get(at, ()) if whole or it.id in (only or ())]
        if whole:
            yield Discovery(tuple(watch), State.SEEN, watcher.id)
        plain = tuple(at for at, other in near if other is watcher or not other.hidden)
        yield Discovery(plain, State.EXPLORED, watcher.id)
        for at, other in near:
            if other.hidden and (told := rulers & {*other.holdings.known_to, *players.get(other.id, ())}):
                yield Discovery((at,), State.EXPLORED, member_ids=tuple(sorted(told)), private=True)
