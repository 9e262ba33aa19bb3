"""The map as one member knows it. Nothing in it tells of what lies under their fog."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.map.fog import STATES, State
from domains.rules.realm.map.grid import TOP_LEFT, Grid, HexText, Layer, with_standard
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.lands import NO_OWNER, Placed, lands_on


@dataclass(frozen=True, eq=False)
class KnownHexes:
    #: For a player it ends where their knowledge does, and an unknown hex is a hole. It may have no size.
    grid: Grid
    #: A layer with the level of each hex's ``State``. To a GM all is explored.
    state: Layer
    #: Only for a GM: the same, as far as the players have come, hidden domains and private reveals aside.
    players: Layer | None = None

    @property
    def found(self) -> Layer:
        """``state`` for a player, and ``players`` for a GM."""
        return self.state if self.players is None else self.players

    def state_at(self, place: Hex | None) -> State:
        return STATES[self.state[self.grid.cell(place)]] if place and place in self.grid else State.UNKNOWN

    def explored(self, place: Hex | None) -> bool:
        return self.state_at(place) is State.EXPLORED

    def readable(self, place: Hex, whole: HexText) -> HexText:
        """The parts of a hex's text that the member may read."""
        if self.players is not None:
            return whole
        return replace(whole, gm_text="") if self.explored(place) else HexText(rumour=whole.rumour)


@dataclass(frozen=True, eq=False, kw_only=True)
class KnownMap(KnownHexes):
    #: In order of hex. A rumour's hex may lie outside the grid.
    texts: Mapping[Hex, HexText]
    #: Those that the member knows of, and whose hex they have explored. The oldest come first.
    domains: tuple[Placed, ...]
    #: Of all but the domains.
    fingerprint: str

    @cached_property
    def lands(self) -> NDArray[np.int32]:
        """A layer with each hex's owner, by its place in ``domains``, or ``NO_OWNER``."""
        return lands_on(self.grid, self.domains)

    def owner_at(self, place: Hex) -> Placed | None:
        owner = int(self.lands[self.grid.cell(place)]) if place in self.grid else NO_OWNER
        return None if owner == NO_OWNER else self.domains[owner]

    @property
    def mark(self) -> str:
        """It changes when anything here does, and only then."""
        return hashlib.sha256(f"{self.fingerprint}{self.domains}".encode()).hexdigest()[:20]


def for_gm(grid: Grid, players: Layer) -> KnownHexes:
    return KnownHexes(grid, all_explored(grid), players)


def all_explored(grid: Grid) -> Layer:
    return grid.present * np.uint8(State.EXPLORED.level)


def under_fog(grid: Grid, state: Layer) -> KnownHexes:
    """Of the GM's own terrains it has only those of known hexes, in order of name."""
    rows, columns = (np.flatnonzero(state.any(axis=axis)) for axis in (1, 0))
    window, origin = np.s_[:0, :0], TOP_LEFT
    if len(rows):
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        origin = Hex(grid.origin.column + int(columns[0]), grid.origin.row + int(rows[0]))
    known = state[window] > 0
    codes = grid.terrain[window] * known
    met = (grid.terrains[code] for code in np.flatnonzero(np.bincount(codes.ravel())[1:]))
    terrains = with_standard(sorted(met, key=attrgetter("name")))
    recoded = np.array(
        [0, *(terrains.index(it) + 1 if it in terrains else 0 for it in grid.terrains)], np.uint8
    )
    ways = grid.road[window] & known, grid.river[window] & known
    return KnownHexes(Grid(grid.orientation, origin, terrains, recoded[codes], *ways), state[window].copy())


def with_texts(known: KnownHexes, texts: Mapping[Hex, HexText]) -> KnownMap:
    """As yet without domains."""
    read = {place: text for place in sorted(texts) if (text := known.readable(place, texts[place]))}
    grid, digest = known.grid, hashlib.sha256()
    digest.update(repr((grid.orientation, grid.origin, grid.terrain.shape, grid.terrains, read)).encode())
    for layer in (grid.terrain, grid.road, grid.river, known.state, known.players):
        digest.update(b"" if layer is None else layer.tobytes())
    return KnownMap(grid, known.state, known.players, texts=read, domains=(), fingerprint=digest.hexdigest())
