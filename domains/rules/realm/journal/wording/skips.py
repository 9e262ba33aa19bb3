"""Time skips."""

from domains.rules.realm.journal.events import Audience, event


def span(first: int, last: int) -> str:
    return f"month {first}" if first == last else f"months {first} to {last}"


@event("skip", Audience.PUBLIC)
def ended(first_month: int, last_month: int, open_month: int) -> str:
    return f"A time skip closes {span(first_month, last_month)}. Month {open_month} is open."
