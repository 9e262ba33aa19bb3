"""When each project will start and end, if its price and wages can be paid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domains.rules.realm.calendar import Calendar
from domains.rules.realm.construction.state import Date, Project


@dataclass(frozen=True, slots=True)
class Almanac:
    """The open month, its length, and the calendar after it, which the GM may have changed."""

    month: int
    days: int
    later: Calendar

    def date_of(self, day: int) -> Date:
        """The date of a day that is counted from 1 at the start of the open month."""
        if day <= self.days:
            return Date(self.month, day)
        years, to_go = divmod(day - self.days - 1, sum(month.days for month in self.later.months))
        month = self.month + 1 + years * len(self.later.turns)
        while to_go >= self.later.days_in(month):
            to_go -= self.later.days_in(month)
            month += 1
        return Date(month, to_go + 1)


@dataclass(frozen=True, slots=True)
class Span:
    starts: Date
    finishes: Date


def timeline(projects: Iterable[Project], almanac: Almanac) -> dict[str, Span]:
    """Unfinished projects by id. One that is paused, or queued behind one that is, has no dates."""
    last_day: dict[str | None, int] = {None: 0}
    spans = {}
    for project in projects:
        if project.paused or project.after not in last_day:
            continue
        eve = last_day[project.after]
        last_day[project.id] = eve + project.days_left
        starts = project.started or almanac.date_of(eve + 1)
        spans[project.id] = Span(starts, almanac.date_of(last_day[project.id]))
    return spans


def due_at_close(projects: Sequence[Project], almanac: Almanac) -> int:
    """The wages and prices that the open month needs, for the timeline to hold."""
    spans, due = timeline(projects, almanac), 0
    for project in projects:
        starts = spans[project.id].starts if project.id in spans else None
        if starts and project.paid:
            due += project.wages_over(almanac.days)
        elif starts and starts.month == almanac.month:
            due += project.terms.price + project.wages_over(almanac.days - starts.day + 1)
    return due
