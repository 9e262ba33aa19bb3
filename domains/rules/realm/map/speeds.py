"""How fast a traveller is on each ground, and the days that a way takes. All of it is in whole numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from domains.rules.realm.map.terrains import Ground

#: Time is counted in these parts of a day, which every speed divides.
DAY = 60
#: The speeds are for hexes of this width.
BOOK_MILES = 5
DAYS_BEFORE_REST = 6

_HEXES_A_DAY = {Ground.CLEAR: 4, Ground.RUGGED: 3, Ground.DIFFICULT: 2}
_FOR_HORSES = {Ground.CLEAR: 1, Ground.RUGGED: -1, Ground.DIFFICULT: -1}
_FOR_ENGINES = {Ground.CLEAR: 0, Ground.RUGGED: -1, Ground.DIFFICULT: -2}


class Company(StrEnum):
    ARMY = "army"
    PARTY = "party"


@dataclass(frozen=True, slots=True)
class Traveller:
    who: Company = Company.ARMY
    #: Everybody is.
    mounted: bool = False
    engines: bool = False

    def speed(self, ground: Ground, on_road: bool) -> int:
        """Hexes a day, or 0 where it cannot go. Ruling: a road leads from one road hex into another."""
        if ground is Ground.NONE or (self.engines and ground is Ground.DIFFICULT and not on_road):
            return 0
        load = _FOR_ENGINES[ground] if self.engines else _FOR_HORSES[ground] if self.mounted else 0
        # Ruling: on a road, rough ground takes nothing more for horses or engines.
        footing = 1 + max(load, 0) if on_road else load
        return max(_HEXES_A_DAY[ground] - (self.who is Company.ARMY) + footing, 1)

    def time(self, ground: Ground, on_road: bool) -> int:
        """To enter a hex, in parts of a ``DAY``, or 0 where it cannot."""
        speed = self.speed(ground, on_road)
        return DAY // speed if speed else 0


def in_days(times: Sequence[int], hex_miles: int) -> list[int]:
    """The day on which each time falls: marching days, rounded up, and the days of rest among them."""
    return [with_rests(-(-time * hex_miles // (BOOK_MILES * DAY))) for time in times]


def with_rests(marching_days: int) -> int:
    """A day of rest follows every sixth but the last."""
    return marching_days + max(marching_days - 1, 0) // DAYS_BEFORE_REST


def time_within(days: int, hex_miles: int) -> int:
    """The longest way, in parts of a ``DAY``, that takes no more than so many days."""
    marching_days = days - days // (DAYS_BEFORE_REST + 1)
    return marching_days * BOOK_MILES * DAY // hex_miles
