"""What the GMs do with scheduled events. One that strikes is told in the words of its outcomes."""

from domains.rules.base.wording import excerpt, plural
from domains.rules.realm.journal.events import Audience, event


def title_of(text: str, outcomes: int) -> str:
    return f"“{excerpt(text, 60)}”" if text else plural(outcomes, "outcome")


def rhythm(every: int | None, until: int | None) -> str:
    if not every:
        return "once"
    return (
        f"every {plural(every, 'month') if every > 1 else 'month'}{f' until month {until}' if until else ''}"
    )


@event("outcome", Audience.GM)
def added(title: str, month: int, every: int | None, until: int | None) -> str:
    again = f", and then {rhythm(every, until)}" if every else ""
    return f"The GM schedules {title} for the close of month {month}{again}."


@event("outcome", Audience.GM)
def changed(title: str, month: int) -> str:
    return f"The GM changes {title}, scheduled for the close of month {month}."


@event("outcome", Audience.GM)
def cancelled(title: str, month: int) -> str:
    return f"The GM cancels {title}, scheduled for the close of month {month}."
