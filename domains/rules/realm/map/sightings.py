"""What each domain's watch sees of other domains' armies. All of it is a ruling."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording.sightings import army_sighted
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


class _Sighting(NamedTuple):
    #: Its place among the watchers.
    watcher: int
    hex: Hex
    heads: int
    standing: bool
    home: Domain


def roughly(heads: int) -> int:
    """To one significant figure. A half is rounded up."""
    unit: int = 10 ** (len(str(heads)) - 1)
    return (2 * heads + unit) // (2 * unit) * unit


def tell_of_sightings(grid: Grid, world: World, moves: Sequence[Move], clerk: Clerk) -> None:
    """One line for each watch and army: where the army stands, or else where it was last seen."""
    watchers = [it for it in world.domains.values() if it.active and it.hex in grid] if moves else []
    if not watchers:
        return
    # In order of what is told, for the order of the armies would tell of their hidden owners' names.
    for seen in sorted(_sightings(grid, watchers, moves), key=lambda it: (*it[:4], it.home.known_as)):
        watcher, home = watchers[seen.watcher], seen.home
        if _foreign(world, watcher, home):
            clerk.note(
                watcher, army_sighted(home.mention, seen.heads, seen.hex.name, seen.standing), other=home
            )


def _sightings(grid: Grid, watchers: Sequence[Domain], moves: Sequence[Move]) -> Iterator[_Sighting]:
    posts, reach = as_array(it.hex for it in watchers if it.hex), np.array(list(map(watch_reach, watchers)))
    first, last = posts - reach[:, None], posts + reach[:, None]
    for move in moves:
        hexes = [*move.hexes, move.stands] if move.stands else move.hexes
        track = as_array(hexes)
        (near,) = np.nonzero(((first <= track.max(axis=0)) & (last >= track.min(axis=0))).all(axis=1))
        watched = grid.orientation.distance((track[:, :1], track[:, 1:]), tuple(posts[near].T)) <= reach[near]
        latest = len(hexes) - 1 - watched[::-1].argmax(axis=0)
        for watcher, place in np.array([near, latest]).T[watched.any(axis=0)].tolist():
            standing = move.stands is not None and place == len(hexes) - 1
            heads = roughly(move.heads_left if standing else move.heads)
            yield _Sighting(watcher, hexes[place], heads, standing, move.home)


def _foreign(world: World, watcher: Domain, home: Domain) -> bool:
    """An army is no news to a domain whose players all rule its home too."""
    players = world.players_of(watcher.id).keys()
    return watcher.id != home.id and not (players and players <= world.players_of(home.id).keys())
