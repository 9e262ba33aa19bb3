"""Reading and changing a campaign's calendar."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Label, Name, Note
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import parse
from domains.rules.realm.calendar import MOST_MONTHS, Calendar, CalendarMonth, Days, Year, names_of_turns
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording.house_rules import RenamedPast, calendar_changed, describe_year
from domains.services.core.schemas import Change, Request, View
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.house_rules.changes import changes_hold_from, next_rules, set_open_months_rules
from domains.storage.queries.rulebooks import store_rulebook

Place = Annotated[int, Field(ge=1, strict=True)]
#: All that decides the dates, and so the preview of a renaming.
_COUNTING = ("months", "first_year", "first_month", "era")


class NewMonth(Request):
    name: Name
    days: Days = 30
    """Builders work on each of them."""
    festival: bool | None = None
    """It is no turn: its days belong to the month before.

    Without this, an entry keeps its kind. A new one is a festival if it is one day among longer months.
    """


class NewCalendar(Change):
    months: Annotated[list[NewMonth], Field(min_length=1, max_length=MOST_MONTHS)] | None = None
    """The months and festivals of one year, in order."""
    first_year: Year | None = None
    """The year in which campaign month 1 falls."""
    first_month: Place | None = None
    """Which month of that year is campaign month 1, counted from 1 without the festivals."""
    era: Label | None = None
    """Written after the year, such as DR."""

    def given(self, before: Sequence[CalendarMonth] = ()) -> dict[str, Any]:
        """The fields that were sent, with each month known to be a festival or not."""
        given = self.model_dump(include=set(_COUNTING), exclude_none=True)
        if self.months:
            # A year of nothing but single days is played day by day.
            has_months = any(each.days > 1 for each in self.months)
            given["months"] = [
                CalendarMonth(**{"festival": was.festival if was else has_months and new["days"] == 1} | new)
                for new, was in zip(given["months"], _as_they_were(self.months, before), strict=True)
            ]
        return given


def _as_they_were(months: Sequence[NewMonth], before: Sequence[CalendarMonth]) -> list[CalendarMonth | None]:
    """An entry is known by its name, or under a new name by its place and length. A new one is None."""
    by_name = {each.name: each for each in before}
    found = [by_name.get(each.name) for each in months]
    names = SequenceMatcher(None, [each.name for each in before], [each.name for each in months])
    for step, old_start, old_end, start, end in names.get_opcodes():
        for at, old in zip(range(start, end), before[old_start:old_end], strict=False):
            if step == "equal" or (found[at] is None and old.days == months[at].days):
                found[at] = old
    return found


class CalendarChange(NewCalendar):
    """What is left out stays as it is. So does the open month's date, when months are added or removed."""

    year: Year | None = None
    """The year of the open month."""
    month_of_year: Place | None = None
    """Which month of that year is open, counted from 1 without the festivals."""
    rename_past: bool = False
    """Give closed months their dates by this calendar too. `kept_dates` shows what that does."""
    reason: Note = ""
    """Every member can read it."""

    @model_validator(mode="after")
    def _dates_one_month(self) -> Self:
        sent = self.model_fields_set
        if sent & {"year", "month_of_year"} and sent & {"first_year", "first_month"}:
            raise ValueError("give the date of the open month or of the first, not of both")
        return self


class KeptDate(View):
    month: int
    month_name: str
    renamed: str
    """What `rename_past` would call it."""


class CalendarView(View):
    months: list[CalendarMonth]
    """The months and festivals of one year, with the lengths that hold from `lengths_hold_from` on."""
    first_year: int
    first_month: int
    """With `first_year`, the date of campaign month 1, counted back through `months`."""
    era: str
    month: int
    """The open month."""
    month_name: str
    year: int
    month_of_year: int
    days: int
    """The length of the open month, with its festivals."""
    lengths_hold_from: int
    """The next month, or month 1 for as long as no domain has an order for it."""
    kept_dates: list[KeptDate]
    """The closed months whose dates are those of an earlier calendar."""


class OutsideTheYear(Illegal):
    def __init__(self, field: str, months: int) -> None:
        self.cause = f"must be one of the year's {months} months"
        super().__init__(f"{field}: {self.cause}")


def calendar_view(seat: Seat) -> CalendarView:
    month, calendar = seat.campaign.month, next_rules(seat).calendar
    return CalendarView(
        **_standing(calendar, month),
        month=month,
        month_name=calendar.name_of(month),
        days=seat.rules.calendar.days_in(month),
        lengths_hold_from=changes_hold_from(seat),
        kept_dates=_kept_dates(calendar),
    )


get_calendar = campaign_query(Who.MEMBER)(calendar_view)


@campaign_command(Who.GM)
def change_calendar(seat: Seat, change: CalendarChange) -> CalendarView:
    """The open month keeps the length that its orders were given for."""
    month, rules, coming = seat.campaign.month, seat.rules, next_rules(seat)
    before = coming.calendar
    after = _changed(before, _edits(seat, change, _standing(before, month)), month)
    if not change.rename_past:
        after = after.keeping_past(before, month - 1)
    if after != before:
        holds_from = changes_hold_from(seat)
        now = after if holds_from == month else after.keeping_length(month, rules.calendar.days_in(month))
        seat.clerk.note(None, _told(before, after, month, holds_from), reason=change.reason)
        set_open_months_rules(seat, rules.model_copy(update={"calendar": now}))
        coming = coming.model_copy(update={"calendar": after})
        seat.campaign.next_rulebook_id = store_rulebook(seat.db, coming)
    return calendar_view(seat)


def _standing(calendar: Calendar, month: int) -> dict[str, Any]:
    """The present values of what a change can name."""
    counting = {name: getattr(calendar, name) for name in _COUNTING}
    return counting | {"year": calendar.year_of(month), "month_of_year": calendar.place_of(month) + 1}


def _kept_dates(calendar: Calendar) -> list[KeptDate]:
    dates = ((month, name, calendar.counted_name_of(month)) for month, name in enumerate(calendar.past, 1))
    return [KeptDate(month=month, month_name=old, renamed=new) for month, old, new in dates if old != new]


def _edits(seat: Seat, change: CalendarChange, now: dict[str, Any]) -> dict[str, Any]:
    typed = change.given(now["months"])
    typed |= change.model_dump(include={"year", "month_of_year"}, exclude_none=True)
    if change.rename_past:
        told = "The calendar has changed since you were shown the new dates, so nothing was renamed."
        for name in _COUNTING:
            seat.shown.require(name, now[name], told)
    elif seat.campaign.month > 1:
        # A caller who sends the whole calendar back with a month added has not asked to move the present.
        start = typed.keys() & {"first_year", "first_month"}
        if all(typed[name] == now[name] for name in start):
            typed = {name: value for name, value in typed.items() if name not in start}
    merged = seat.shown.merged("months", typed.get("months", ()), now["months"])
    if merged:
        del typed["months"]
    return seat.shown.edits(typed, now, _now_is) | ({"months": merged} if merged else {})


def _now_is(name: str, value: Any) -> str:
    return f"A year is now {describe_year(value)}." if name == "months" else now_is(name, value)


def _changed(before: Calendar, edits: dict[str, Any], month: int) -> Calendar:
    months = edits.get("months", before.months)
    turns = names_of_turns(months)
    if not turns:
        raise Illegal("A year needs a month that is not a festival.")
    # With nothing closed, the campaign is being set up, and "the first month" stays the first.
    start = before.first_year, before.first_month - 1
    year, place = before.date_among(turns, month) if month > 1 else start
    year, place = edits.get("year", year), edits.get("month_of_year", place + 1) - 1
    if place >= len(turns) and "first_month" not in edits:
        raise OutsideTheYear("month_of_year" if "month_of_year" in edits else "first_month", len(turns))
    years, first = divmod(place - (month - 1), len(turns))
    counting = {"months": months, "era": before.era, "first_year": year + years, "first_month": first + 1}
    if edits.keys() & {"first_year", "first_month"}:
        counting |= {"first_year": before.first_year, "first_month": before.first_month}
    return parse(Calendar, counting | {name: edits[name] for name in _COUNTING if name in edits})


def _told(before: Calendar, after: Calendar, month: int, holds_from: int) -> Told:
    dates = ((each, before.name_of(each), after.name_of(each)) for each in range(1, month))
    renamed = [(each, old, new) for each, old, new in dates if old != new]
    past = RenamedPast(len(renamed), *renamed[0]) if renamed else None
    new_year = after.months if after.months != before.months else ()
    return calendar_changed(month, after.name_of(month), holds_from, new_year, past, bool(after.past))
