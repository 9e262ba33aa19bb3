"""A campaign is restored from a backup."""

from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.journal.wording.undo import new_dice


@event("schedule", Audience.PUBLIC)
def restored(month: int, commitment: str | None) -> str:
    dice = new_dice(commitment) if commitment else "keeps the dice that its undo made public."
    return f"The campaign is restored from a backup, and is paused. Month {month} {dice}"


@event("member", Audience.GM)
def access_regained(means: dict[str, list[str]]) -> str:
    return f"These have access again. {'. '.join(holders(means))}."


def holders(means: dict[str, list[str]]) -> list[str]:
    """A line for each, such as ``Robin (player): seat, token``."""
    return sorted(f"{holder}: {', '.join(theirs)}" for holder, theirs in means.items())
