"""Changes to the event table. An undo keeps them, and so keeps these lines."""

from domains.rules.realm.journal.events import Audience, event


@event("campaign", Audience.GM)
def table_changed(summary: str) -> str:
    return f"In the event table: {summary}"
