"""The line that ends each month."""

from domains.rules.realm.journal.events import Audience, event


@event("month", Audience.PUBLIC)
def closed(month: int, seed: str) -> str:
    """This line publishes the seed."""
    return f"Month {month} closes. Its seed is {seed}."
