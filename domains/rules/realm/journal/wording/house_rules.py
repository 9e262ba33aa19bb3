"""Changes to the house rules and the calendar."""

from collections.abc import Sequence
from dataclasses import dataclass

from domains.rules.base.wording import plural
from domains.rules.realm.calendar import CalendarMonth
from domains.rules.realm.house_rules import PARTS, Value, as_told
from domains.rules.realm.journal.events import Audience, event


@dataclass(frozen=True, slots=True)
class RenamedPast:
    """How many closed months have new dates, and the first of them."""

    months: int
    first: int
    former: str
    date: str


@event("house_rule", Audience.PUBLIC)
def rule_changed(holds_from: int, name: str, title: str, group: str, before: Value, value: Value) -> str:
    # Two character systems may each have a rule of one title.
    title = title if group.lower() in PARTS else f"{title} ({group})"
    verb = "are" if name in ("revolts", "wars", "forts", "buildings", *PARTS["war"]) else "is"
    change = f"{as_told(name, value)} in place of {as_told(name, before)}"
    return f"House rule from month {holds_from}: {title} {verb} {change}."


@event("calendar", Audience.PUBLIC)
def calendar_changed(
    month: int,
    date: str,
    holds_from: int,
    new_year: Sequence[CalendarMonth],
    renamed: RenamedPast | None,
    keeps_past: bool,
) -> str:
    """``new_year`` is empty if the year has the months that it had."""
    text = f"The calendar changes: month {month} is {date}."
    if new_year:
        text += f" From month {holds_from}, a year is {describe_year(new_year)}."
    if renamed:
        text += (
            f" The past is renamed, in {plural(renamed.months, 'month')}: "
            f"month {renamed.first} was {renamed.former}, and is {renamed.date}."
        )
    elif keeps_past:
        text += " Closed months keep their dates."
    return text


def describe_year(months: Sequence[CalendarMonth]) -> str:
    return ", ".join(
        f"{each.name} ({'a festival of ' if each.festival else ''}{plural(each.days, 'day')})"
        for each in months
    )
