"""The campaign's own calendar: what its months are called, how long they last, and the year."""

from calendar import month_name
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from domains.rules.base.fields import Label, Name
from domains.rules.characters.models import Model

MOST_MONTHS = 100

Days = Annotated[int, Field(ge=1, le=1_000, strict=True)]
Year = Annotated[int, Field(ge=-1_000_000, le=1_000_000, strict=True)]


class CalendarMonth(Model):
    name: Name
    days: Days = Field(default=30, description="Builders work on each of them.")
    festival: bool = Field(default=False, description="It is no turn: its days belong to the month before.")


_USUAL_MONTHS = tuple(CalendarMonth(name=name) for name in month_name[1:])


def names_of_turns(months: Sequence[CalendarMonth]) -> list[str]:
    return [each.name for each in months if not each.festival]


class Calendar(Model):
    """Campaign months are numbered from 1 and run on through the years. Festivals are not counted."""

    months: tuple[CalendarMonth, ...] = Field(default=_USUAL_MONTHS, min_length=1, max_length=MOST_MONTHS)
    #: The date of campaign month 1, counted back through ``months``.
    first_year: Year = 1
    first_month: Annotated[int, Field(ge=1, strict=True)] = 1
    era: Label = ""
    #: The dates that the first months had under an earlier calendar, and keep.
    past: tuple[str, ...] = ()
    #: A campaign month that was open when the lengths changed, and the days that it keeps.
    kept_length: tuple[int, Annotated[int, Field(ge=1, le=1_000 * MOST_MONTHS)]] | None = None

    @field_validator("months")
    @classmethod
    def _has_a_turn(cls, months: tuple[CalendarMonth, ...]) -> tuple[CalendarMonth, ...]:
        if not names_of_turns(months):
            raise ValueError("must hold a month that is not a festival")
        return months

    @field_validator("first_month")
    @classmethod
    def _starts_within_the_year(cls, first: int, info: ValidationInfo) -> int:
        if (turns := names_of_turns(info.data.get("months", ()))) and first > len(turns):
            raise ValueError(f"must be one of the year's {len(turns)} months")
        return first

    @property
    def turns(self) -> list[str]:
        """The names of a year's months, without its festivals."""
        return names_of_turns(self.months)

    def days_in(self, month: int) -> int:
        if self.kept_length and self.kept_length[0] == month:
            return self.kept_length[1]
        return _lengths(self.months)[self.place_of(month)]

    def name_of(self, month: int) -> str:
        """Such as "Hammer 1492 DR", or with no era, "March, year 2"."""
        return self.past[month - 1] if 1 <= month <= len(self.past) else self.counted_name_of(month)

    def counted_name_of(self, month: int) -> str:
        """Its name by today's months, whatever it was called when it closed."""
        name, year = self.turns[self.place_of(month)], self.year_of(month)
        return f"{name} {year} {self.era}" if self.era else f"{name}, year {year}"

    def year_of(self, month: int) -> int:
        return self.first_year + (self.first_month + month - 2) // len(self.turns)

    def place_of(self, month: int) -> int:
        """The campaign month's index in ``turns``."""
        return (self.first_month + month - 2) % len(self.turns)

    def date_among(self, turns: Sequence[str], month: int) -> tuple[int, int]:
        """The year and place that keep a campaign month's date when the year's months become ``turns``.

        If its name is gone, it is the month that took its place, or else the one that follows.
        """
        year, place = self.year_of(month), self.place_of(month)
        name = self.turns[place]
        if namesakes := [index for index, each in enumerate(turns) if each == name]:
            return year, min(namesakes, key=lambda index: abs(index - place))
        changes = SequenceMatcher(a=self.turns, b=turns, autojunk=False).get_opcodes()
        _, begins, _, first, end = next(each for each in changes if each[1] <= place < each[2])
        years, place = divmod(max(first, min(first + place - begins, end - 1)), len(turns))
        return year + years, place

    def keeping_past(self, earlier: "Calendar", closed: int) -> "Calendar":
        """This calendar, but the first ``closed`` months keep the dates that ``earlier`` gives them."""
        past = [earlier.name_of(month) for month in range(1, closed + 1)]
        while past and past[-1] == self.counted_name_of(len(past)):
            past.pop()
        return self.model_copy(update={"past": tuple(past)})

    def keeping_length(self, month: int, days: int) -> "Calendar":
        """This calendar, but with ``days`` days in that campaign month."""
        return self.model_copy(update={"kept_length": (month, days)})


def _lengths(months: Sequence[CalendarMonth]) -> list[int]:
    """The days of each turn."""
    lengths = [0]
    for each in months:
        if each.festival:
            lengths[-1] += each.days
        else:
            lengths.append(each.days)
    # Ruling: a festival belongs to the month before, so one that opens the year belongs to its last month.
    lengths[-1] += lengths[0]
    return lengths[1:]
