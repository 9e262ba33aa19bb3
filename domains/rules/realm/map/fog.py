"""What players know of the map, and how that changes.

Each knower has a plane of seen hexes and one of explored hexes. A hex's value there is 0 while it is not,
``BY_GM`` if a GM revealed it, and otherwise one more than the month in which play did. An undo goes by that.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from domains.rules.realm.map.grid import Grid, Layer
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.patches import BLANK, Key, Patch, Patches, Plane, Spread, joined, with_value

#: Knowers besides members and domains. Every player has what the first knows, under any fog.
EVERYBODY = "everybody"
#: All that players have found, but for hidden domains' finds. Every player has it while fog is shared.
POOL = "pool"
BY_GM = 1
_PLANES = Plane.SEEN, Plane.EXPLORED


class State(StrEnum):
    UNKNOWN = "unknown"
    SEEN = "seen"
    EXPLORED = "explored"

    @property
    def level(self) -> int:
        """0, 1 or 2, as a layer of states has it."""
        return STATES.index(self)

    @property
    def planes(self) -> tuple[Plane, ...]:
        return _PLANES[: self.level]


STATES = tuple(State)


@dataclass(frozen=True, slots=True)
class Discovery:
    """Hexes that play reveals. With neither a domain nor members, every player learns of them."""

    hexes: tuple[Hex, ...]
    state: State
    #: Its rulers learn of them, and whoever rules it later. Nobody does if the GMs play it.
    domain_id: str | None = None
    member_ids: tuple[str, ...] = ()
    #: Shared fog does not pass it on. Ruling: it never passes on what a hidden domain finds.
    private: bool = False

    def knowers(self, rulers: Iterable[str] = (), *, hidden: bool = False) -> list[str]:
        """``rulers`` and ``hidden`` are those of its domain."""
        if not (self.domain_id or self.member_ids):
            return [EVERYBODY]
        own = [*rulers, self.domain_id] if rulers and self.domain_id else []
        finders = [*own, *self.member_ids]
        return [*finders, POOL] if finders and not (self.private or hidden) else finders


def _stamp(month: int) -> int:
    return min(month + 1, np.iinfo(np.uint16).max)


def add_dated(
    known: Patches, knowers: Iterable[str], planes: Iterable[Plane], hexes: Spread, month: int
) -> None:
    """Add what play brings in this month to ``known``. What was there before keeps its date."""
    stamp = _stamp(month)
    for (x, y), listed in hexes.items():
        places = np.array(listed)
        for key in (Key(knower, plane, x, y) for knower in knowers for plane in planes):
            patch = known.get(key, BLANK)
            if len(new := places[patch[places] == 0]):
                known[key] = with_value(patch, new, stamp)


def set_by_gm(known: Mapping[Key, Patch], knowers: Iterable[str], hexes: Spread, state: State) -> Patches:
    """These knowers get the state, and all in ``known`` lose whatever goes beyond it."""
    given = (Key(knower, plane, *at) for knower in knowers for plane in state.planes for at in hexes)
    beyond = (key for key in known if key.plane in _PLANES[state.level :] and key[2:] in hexes)
    values = dict.fromkeys(given, BY_GM) | dict.fromkeys(beyond, 0)
    return {key: with_value(known.get(key, BLANK), hexes[key[2:]], value) for key, value in values.items()}


def as_of(known: Mapping[Key, Patch], month: int) -> Patches:
    """Without what play has revealed since this month began to close."""
    return {key: with_value(patch, patch > _stamp(month), 0) for key, patch in known.items()}


def states_on(grid: Grid, known: Mapping[Key, Patch]) -> Layer:
    """The level of each hex's state, for one who has all that these knowers know."""
    seen, explored = (joined(known, plane, grid.origin, grid.terrain.shape) > 0 for plane in _PLANES)
    return np.asarray(np.maximum(seen, 2 * explored) * grid.present, np.uint8)
