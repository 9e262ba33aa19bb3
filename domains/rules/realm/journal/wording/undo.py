"""A close is taken back."""

from domains.rules.base.wording import plural
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.skips import span


def new_dice(commitment: str) -> str:
    return f"has new dice, and nobody is ready. Its dice commitment is {commitment}."


@event("undo", Audience.PUBLIC)
def undone(first_month: int, last_month: int, commitment: str | None) -> str:
    kept = "keeps its dice. They are public, so players can change nothing until it closes."
    return (
        f"The close of {span(first_month, last_month)} is undone, and the campaign is paused. "
        f"Month {first_month} {new_dice(commitment) if commitment else kept}"
    )


@event("undo", Audience.GM)
def later_events_undone(count: int) -> str:
    """Players could tell from the number how much they cannot see."""
    return f"With it went {plural(count, 'later event')}, which the log keeps and marks as undone."
