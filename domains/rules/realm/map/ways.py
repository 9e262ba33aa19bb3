"""The way that an army takes, day by day."""

from bisect import bisect_right
from dataclasses import dataclass

from domains.rules.realm.map.hexes import Hex


@dataclass(frozen=True, slots=True)
class Way:
    #: From its home to its target, with both.
    hexes: tuple[Hex, ...]
    #: The day on which it enters each, days of rest included. The first is 0.
    entered: tuple[int, ...]
    #: The house rule, as it was when the way was worked out.
    march_days: int

    @property
    def days(self) -> int:
        return self.entered[-1]

    @property
    def closes(self) -> int:
        """Ruling: how many closes after the one at which it leaves it is fought, and needs to come home."""
        return max(self.days - 1, 0) // self.march_days

    @property
    def last_day(self) -> int:
        """The day of its last month on which it arrives."""
        return self.days - self.closes * self.march_days

    def reached(self, months: int) -> int:
        """The place in ``hexes`` to which so many months of marching bring it."""
        return bisect_right(self.entered, months * self.march_days) - 1 if months > 0 else 0

    def up_to(self, place: int) -> "Way":
        return Way(self.hexes[: place + 1], self.entered[: place + 1], self.march_days)
