"""What the map means to events: the terrain of a domain's hex, and the lair from which its raiders come."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from domains.rules.realm.domain import Domain
from domains.rules.realm.map.grid import Grid, as_array
from domains.rules.realm.sites.state import Site

#: In hexes.
LAIR_REACH = 6


class Wilds:
    def __init__(self, grid: Grid | None = None, sites: Iterable[Site] = ()) -> None:
        self._grid = grid
        #: By id, those that are on the map and not cleared.
        self.lairs = {it.id: it for it in sites if grid and it.breeds_raiders and it.hex in grid}

    def terrain_of(self, domain: Domain) -> str | None:
        terrain = self._grid.terrain_at(domain.hex) if self._grid and domain.hex else None
        return terrain.name if terrain else None

    def lair_near(self, domain: Domain) -> Site | None:
        """Ruling: the nearest, and of several as near, the first by hex."""
        if not (self._grid and self.lairs and domain.hex and domain.hex in self._grid):
            return None
        lairs, places = self._placed
        distances = self._grid.orientation.distance(domain.hex, tuple(places.T))
        nearest = int(distances.argmin())
        return lairs[nearest] if distances[nearest] <= LAIR_REACH else None

    @cached_property
    def _placed(self) -> tuple[list[Site], np.ndarray]:
        lairs = sorted(self.lairs.values(), key=lambda it: (it.hex, it.name, it.id))
        return lairs, as_array(it.hex for it in lairs)


NO_WILDS = Wilds()
