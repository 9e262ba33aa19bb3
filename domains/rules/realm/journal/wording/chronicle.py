"""People's notes."""

from domains.rules.realm.journal.events import Audience, event

#: The kind of a note's line while it stands, and what that becomes.
NOTE, RETRACTED = "note", "retracted_note"


@event(NOTE, Audience.GM)
def note_written(text: str) -> str:
    return text


@event("retraction", Audience.GM)
def note_retracted(author: str, month: int) -> str:
    return f"A note that {author} wrote for month {month} is retracted."
