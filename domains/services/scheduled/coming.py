"""What is coming, month by month."""

from collections import defaultdict

from pydantic import Field

from domains.services.clocks.reading import ClockView, clock_views, in_sight
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.scheduled.reading import ScheduledView, all_dated, scheduled_views
from domains.storage.queries.outcomes import load_clocks

#: Further off, a repeating event is listed only for its next strike.
MONTHS_OF_REPEATS = 12


class ComingMonth(View):
    name: str = ""
    events: list[ScheduledView] = Field(default_factory=list)
    """Those that next strike at its close."""
    again: list[ScheduledView] = Field(default_factory=list)
    """Those that strike then too, after an earlier month."""
    clocks: list[ClockView] = Field(default_factory=list)
    """Those that are as likely as not to have struck by then."""


class Coming(View):
    months: dict[int, ComingMonth]
    """In order. The open month is there on the first page, and the others only if anything comes."""
    events: Page[ScheduledView]
    clocks: list[ClockView]
    earlier_clocks: int
    """How many are left out, having ended some months ago."""


@campaign_query(Who.GM)
def what_is_coming(seat: Seat, paging: Paging, every_clock: bool) -> Coming:
    now, dated = seat.campaign.month, all_dated(seat)[paging.cursor :][: paging.limit + 1]
    events = page_of(scheduled_views(seat, dated), paging)
    kept = load_clocks(seat.db, seat.campaign.id).values()
    clocks = clock_views(seat, [it for it in kept if every_clock or in_sight(it.ended, now)])
    months = defaultdict(ComingMonth, {} if paging.cursor else {now: ComingMonth()})
    for view, (event, _, _) in zip(events.items, dated, strict=False):
        months[view.month].events.append(view)
        for month in event.months_to(now + MONTHS_OF_REPEATS)[1:]:
            months[month].again.append(view)
    for clock in () if paging.cursor else clocks:
        if clock.outlook:
            months[clock.outlook.likely].clocks.append(clock)
    for month, coming in months.items():
        coming.name = seat.rules.calendar.name_of(month)
    return Coming(
        months=dict(sorted(months.items())),
        events=events,
        clocks=clocks,
        earlier_clocks=len(kept) - len(clocks),
    )
