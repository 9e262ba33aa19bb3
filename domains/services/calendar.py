"""Reading and changing a campaign's calendar."""

from pydantic import Field

from domains.rules.characters.models import parse
from domains.rules.fields import Label, Note
from domains.rules.realm.calendar import Calendar, CalendarMonth
from domains.rules.realm.clerk import Audience
from domains.services.house_rules import next_rules
from domains.services.seat import Seat
from domains.services.shapes import Change, View
from domains.services.transactions import Who, campaign_command, campaign_query
from domains.storage.rulebooks import store_rulebook
from domains.storage.tables.campaigns import MonthRow


class CalendarChange(Change):
    """What is left out stays as it is."""

    months: list[CalendarMonth] | None = None
    """The months of one year, in order."""
    first_year: int | None = Field(default=None, strict=True)
    """The year in which campaign month 1 falls."""
    first_month: int | None = Field(default=None, strict=True)
    """Which month of that year is campaign month 1, counted from 1."""
    era: Label | None = None
    """Written after the year, such as DR."""
    reason: Note = ""
    """Every member can read it."""


class CalendarView(View):
    months: list[CalendarMonth]
    """The months of one year, with the lengths that hold from the next month on."""
    first_year: int
    first_month: int
    era: str
    month: int
    """The open month."""
    month_name: str
    year: int
    days: int
    """The length of the open month, which no change to the calendar alters."""


def calendar_view(seat: Seat) -> CalendarView:
    month, calendar = seat.campaign.month, seat.rules.calendar
    return CalendarView(
        **dict(next_rules(seat).calendar),
        month=month,
        month_name=calendar.name_of(month),
        year=calendar.year_of(month),
        days=calendar.days_in(month),
    )


get_calendar = campaign_query(Who.MEMBER)(calendar_view)


@campaign_query(Who.MEMBER)
def month_name(seat: Seat, month: int) -> str:
    return seat.rules.calendar.name_of(month)


@campaign_command(Who.GM)
def change_calendar(seat: Seat, change: CalendarChange) -> CalendarView:
    """Names and the year change at once. The open month keeps the length that its orders were given for."""
    campaign, rules, coming = seat.campaign, seat.rules, next_rules(seat)
    month = campaign.month
    given = change.model_dump(exclude={"reason"}, exclude_none=True)
    calendar = parse(Calendar, dict(coming.calendar) | given)
    if calendar != coming.calendar:
        at_once = calendar.keeping_length(month, rules.calendar.days_in(month))
        current_id = store_rulebook(seat.db, rules.model_copy(update={"calendar": at_once}))
        next_id = store_rulebook(seat.db, coming.model_copy(update={"calendar": calendar}))
        campaign.rulebook_id, campaign.next_rulebook_id = current_id, next_id
        seat.db.get_one(MonthRow, (campaign.id, month)).rulebook_id = current_id
        text = f"The calendar changes: month {month} is {calendar.name_of(month)}."
        if calendar.months != coming.calendar.months:
            lengths = ", ".join(f"{each.name} ({each.days} days)" for each in calendar.months)
            text += f" From month {month + 1}, a year is {lengths}."
        seat.clerk.note(None, "calendar", text, Audience.PUBLIC, reason=change.reason)
    return calendar_view(seat)
