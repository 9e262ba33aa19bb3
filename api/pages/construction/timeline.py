"""Where the bars of projects lie on a timeline. Every place is a percentage of its width."""

from collections.abc import Sequence
from dataclasses import dataclass

from domains.rules.realm.calendar import Calendar
from domains.rules.realm.construction.state import Date, divided_up
from domains.services.construction.views import ProjectView
from domains.services.house_rules.calendar import CalendarView

MOST_MARKS = 8
FEWEST_MONTHS = 3
MONTHS_BACK = 6


@dataclass(frozen=True, slots=True)
class Bar:
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Chart:
    #: Where each numbered month begins.
    marks: dict[int, float]
    now: float
    #: By project id. One that has neither begun nor a date to begin has no bar.
    bars: dict[str, Bar]


def chart_of(projects: Sequence[ProjectView], view: CalendarView) -> Chart:
    now = view.month
    calendar = Calendar(months=tuple(view.months), first_month=view.first_month)
    first = max(min([now, *(each.starts.month for each in projects if each.starts)]), now - MONTHS_BACK)
    last = max([now + FEWEST_MONTHS - 1, *(each.finishes.month for each in projects if each.finishes)])
    months = last - first + 1

    def end_of(date: Date) -> float:
        days = view.days if date.month == now else calendar.days_in(date.month)
        return round(100 * max(date.month - first + min(date.day / days, 1), 0) / months, 2)

    today = end_of(Date(now, 0))
    # The last mark needs room for its number.
    step = divided_up(months, MOST_MARKS)
    marks = {month: end_of(Date(month, 0)) for month in range(first, last + 1 - step // 2, step)}
    bars = {}
    for each in projects:
        if each.starts:
            start = end_of(Date(each.starts.month, each.starts.day - 1))
            bars[each.id] = Bar(start, end_of(each.finishes) if each.finishes else today)
    return Chart(marks, today, bars)
