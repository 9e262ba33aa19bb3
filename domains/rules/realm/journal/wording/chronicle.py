"""People's notes."""

from domains.rules.realm.journal.events import Audience, event

#: The kind of a note's line while it stands, and what that becomes.
NOTE, RETRACTED = "note", "retracted_note"


def byline(author: str, domain: str | None = None) -> str:
    """A note is told with its writer's name, so that it never passes for something that happened."""
    return f"{author} writes of {domain}" if domain else f"{author} writes"


@event(NOTE, Audience.GM)
def note_written(text: str) -> str:
    return text


@event("retraction", Audience.GM)
def note_retracted(author: str, month: int) -> str:
    return f"A note that {author} wrote for month {month} is retracted."
