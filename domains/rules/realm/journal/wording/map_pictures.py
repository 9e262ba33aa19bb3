"""The GM's own picture of the map."""

from domains.rules.realm.journal.events import Audience, event


@event("campaign", Audience.GM)
def picture_fitted(width: int, height: int) -> str:
    return f"A picture of {width:,} by {height:,} pixels was fitted to the map."


@event("campaign", Audience.GM)
def picture_removed() -> str:
    return "The map's picture was removed."
