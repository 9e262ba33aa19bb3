"""What everybody knew of the domains at each close, and what the calendar says of a month."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from domains.rules.realm.calendar import Calendar
from domains.rules.realm.domain import Status
from domains.rules.realm.events.conditions import Season, season_of

#: How many months back the gazette looks for context.
MEMORY = 12

_INHABITED = Status.ACTIVE, Status.USURPED
_USUAL = Calendar().turns


class Standing(NamedTuple):
    """The public figures of a row of the history."""

    siz_start: int
    siz: int
    populace: int
    status: str

    @property
    def inhabited(self) -> bool:
        return self.status in _INHABITED


class Renaming(NamedTuple):
    month: int
    former: str


@dataclass(frozen=True)
class Survey:
    """It holds no hidden domain."""

    calendar: Calendar
    #: Today's, by id.
    names: Mapping[str, str]
    #: By month, and then by id.
    standings: Mapping[int, Mapping[str, Standing]]
    #: Each domain's, the oldest first.
    renamings: Mapping[str, Sequence[Renaming]]

    def name(self, domain_id: str, month: int) -> str:
        """As it was when the month closed."""
        later = (each.former for each in self.renamings.get(domain_id, ()) if each.month > month)
        return next(later, self.names[domain_id])

    def standing(self, domain_id: str, month: int) -> Standing | None:
        return self.standings.get(month, {}).get(domain_id)

    @cached_property
    def inhabited(self) -> Callable[[int], Mapping[str, Standing]]:
        """Of a month, as are the next two. Each goes through all the domains, so it keeps its answers."""
        return cache(self._inhabited)

    @cached_property
    def largest(self) -> Callable[[int], str | None]:
        """None if it is a tie, or has no rival."""
        return cache(lambda month: sole_largest({key: it.siz for key, it in self.inhabited(month).items()}))

    @cached_property
    def moves(self) -> Callable[[int], Mapping[tuple[int, int], Sequence[str]]]:
        """The ids of those inhabited at both closes, by their SIZ at the one before and at this."""
        return cache(self._moves)

    def _inhabited(self, month: int) -> dict[str, Standing]:
        return {key: each for key, each in self.standings.get(month, {}).items() if each.inhabited}

    def _moves(self, month: int) -> dict[tuple[int, int], list[str]]:
        earlier, moves = self.inhabited(month - 1), defaultdict(list)
        for key, now in self.inhabited(month).items():
            if key in earlier:
                moves[earlier[key].siz, now.siz].append(key)
        return moves

    def called(self, month: int, now: int) -> str:
        """Such as "March", with its year only if a reader in month ``now`` needs it."""
        calendar = self.calendar
        plain = month > len(calendar.past) and now - month < len(calendar.turns)
        return calendar.turns[calendar.place_of(month)] if plain else calendar.name_of(month)

    def season(self, month: int) -> str | None:
        """Only the usual months tell their season."""
        usual = self.calendar.turns == _USUAL and month > len(self.calendar.past)
        return season_of(month, self.calendar) if usual else None

    def occasion(self, month: int) -> str | None:
        """Words to begin a sentence with, if the month has a place of its own in the year."""
        calendar, season = self.calendar, self.season(month)
        place, turns = calendar.place_of(month), len(calendar.turns)
        if month <= len(calendar.past) or turns < len(Season):
            return None
        index = [at for at, each in enumerate(calendar.months) if not each.festival][place]
        if (following := calendar.months[(index + 1) % len(calendar.months)]).festival:
            return f"with {following.name} at hand"
        odd_year = calendar.year_of(month) % 2
        if place == 0:
            return "as the year opens" if odd_year else "in the first month of the year"
        if place == turns - 1:
            return "as the year closes" if odd_year else "at the year’s end"
        if season and season != self.season(month - 1):
            return f"as {season} begins" if (place + odd_year) % 2 else f"with the coming of {season}"
        return None


def sole_largest(sizes: Mapping[str, int]) -> str | None:
    most = max(sizes.values(), default=0)
    leaders = [key for key, siz in sizes.items() if siz == most]
    return leaders[0] if len(leaders) == 1 < len(sizes) else None
