"""What each domain's watch sees of other domains' armies. All of it is a ruling."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording.sightings import army_sighted
from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.map.grid import Grid, as_array
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.lands import watch_reach
from domains.rules.realm.world import World


class Move(NamedTuple):
    """What one army does in a close."""

    home: Domain
    #: Those that it goes over, in order.
    hexes: Sequence[Hex]
    heads: int
    #: Afterwards. None if it is home, or no more.
    stands: Hex | None
    heads_left: int
    #: The ids of its home, and of the domains that it aids or marches beside.
    friends: Collection[str]


class _Sighting(NamedTuple):
    #: Its place among the watchers.
    watcher: int
    hex: Hex
    heads: int
    standing: bool
    home: Domain
    #: Its place among the moves.
    army: int


def roughly(heads: int) -> int:
    """To one significant figure. A half is rounded up."""
    unit: int = 10 ** (len(str(heads)) - 1)
    return (2 * heads + unit) // (2 * unit) * unit


def tell_of_sightings(grid: Grid, world: World, moves: Sequence[Move], clerk: Clerk) -> list[Discovery]:
    """One line for each watch and army: where the army stands, or else where it was last seen.

    Returns the hexes that allies are told of.
    """
    watchers = [it for it in world.domains.values() if it.active and it.hex in grid] if moves else []
    if not watchers:
        return []
    # In order of what is told, for the order of the armies would tell of their hidden owners' names.
    sightings = sorted(_sightings(grid, watchers, moves), key=lambda it: (*it[:4], it.home.known_as))
    for seen in sightings:
        watcher, home = watchers[seen.watcher], seen.home
        if _foreign(world, watcher, moves[seen.army]):
            clerk.note(
                watcher, army_sighted(home.mention, seen.heads, seen.hex.name, seen.standing), other=home
            )
    return list(_tell_allies(world, watchers, moves, sightings, clerk)) if world.treaties else []


def _tell_allies(
    world: World,
    watchers: Sequence[Domain],
    moves: Sequence[Move],
    sightings: Sequence[_Sighting],
    clerk: Clerk,
) -> Iterator[Discovery]:
    """Players hear once of each army that only their allies saw. A hidden domain's watch is its own."""
    told = {(watchers[each.watcher].id, each.army) for each in sightings}
    played = cache(lambda key: sorted(filter(world.players_of, world.treaties.allies_of(key))))
    for seen in sorted(sightings, key=lambda each: not each.standing):
        watcher, home, move = watchers[seen.watcher], seen.home, moves[seen.army]
        if watcher.hidden or not _foreign(world, watcher, move):
            continue
        for ally in (world.domains[key] for key in played(watcher.id)):
            if (ally.id, seen.army) not in told and _foreign(world, ally, move):
                told.add((ally.id, seen.army))
                news = army_sighted(home.mention, seen.heads, seen.hex.name, seen.standing)
                clerk.note(ally, news, other=home, reason=f"Word from {watcher.name}")
                yield Discovery((seen.hex,), State.SEEN, ally.id)


def _sightings(grid: Grid, watchers: Sequence[Domain], moves: Sequence[Move]) -> Iterator[_Sighting]:
    tracks = [(*it.hexes, it.stands) if it.stands else it.hexes for it in moves]
    hexes, ends = list(chain.from_iterable(tracks)), list(accumulate(map(len, tracks)))
    # In order of step, so that an army's last hex in a watch takes the place of its others.
    last_seen = {
        (bisect_right(ends, step), watcher): step for step, watcher in _watched(grid, hexes, watchers)
    }
    for (army, watcher), step in last_seen.items():
        move = moves[army]
        standing = move.stands is not None and step == ends[army] - 1
        heads = roughly(move.heads_left if standing else move.heads)
        yield _Sighting(watcher, hexes[step], heads, standing, move.home, army)


def _watched(grid: Grid, hexes: Sequence[Hex], watchers: Sequence[Domain]) -> list[tuple[int, int]]:
    """The place of a hex and of a watcher, for each hex in each watch. In order."""
    # SciPy is slow to load, and a campaign with no map never needs it.
    from scipy.spatial import KDTree

    def tree(places: Iterable[Hex]) -> Any:
        """In these three coordinates, the largest difference is the distance in hexes."""
        q, r = grid.orientation.axial(tuple(as_array(places).T))
        return KDTree(np.column_stack((q, r, q + r)))

    reach, posts = np.array(list(map(watch_reach, watchers))), tree(it.hex for it in watchers if it.hex)
    near = tree(hexes).sparse_distance_matrix(posts, reach.max(), p=np.inf, output_type="ndarray")
    return sorted(near[near["v"] <= reach[near["j"]]][["i", "j"]].tolist())


def _foreign(world: World, watcher: Domain, army: Move) -> bool:
    """An army is no news to its friends, nor to a domain whose players all rule one of them."""
    players = world.players_of(watcher.id).keys()
    in_the_know = {player for key in army.friends for player in world.players_of(key)}
    return watcher.id not in army.friends and not (players and players <= in_the_know)
