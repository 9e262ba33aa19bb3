"""A character's log. Each entry is a line of the journal for the GMs, and its detail for the owner too."""

from collections.abc import Sequence

from domains.rules.characters.log import Line
from domains.rules.dice.sources import Roll
from domains.rules.realm.journal.clerk import Clerk, LogEntry
from domains.rules.realm.journal.events import Told


def record(clerk: Clerk, told: Told, entry: LogEntry, reason: str = "", rolls: Sequence[Roll] = ()) -> None:
    """``rolls`` are the month's dice, which anyone can check. Other dice are only in ``entry``."""
    clerk.note(None, told, reason=reason)
    clerk.events[-1] = clerk.events[-1]._replace(entry=entry, rolls=tuple(rolls))


def remark(clerk: Clerk, character_id: str, told: Told, reason: str = "") -> None:
    """An entry without dice. Its owner reads it without the name that it begins with."""
    line = Line(0, told.text.removeprefix(f"{told.facts['name']}: "), ())
    record(clerk, told, LogEntry(character_id, [line]), reason)
