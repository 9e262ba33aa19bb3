"""The dice that a character rolls between closes, and its log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from pydantic_core import from_json

from domains.rules.characters.log import Line, Log
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.characters.log import record
from domains.rules.realm.journal.clerk import LogEntry
from domains.rules.realm.journal.wording.characters import LogKind, log_entry
from domains.services.characters.finding import StoredCharacter, own_character
from domains.services.characters.systems import settings_of
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.characters import log_entries

NO_PHYSICAL_DICE = "The GM has not allowed physical dice here. Leave the dice out, and Margrave rolls them."


class Entry(View):
    seq: int
    month: int
    at: datetime
    actor: str
    kind: str
    reason: str
    lines: list[Line]
    physical_dice: bool
    """The dice were typed in."""


@contextmanager
def rolling(seat: Seat, faces: Sequence[int] | None) -> Iterator[Log]:
    """A log on fresh dice, or on exactly these physical ones."""
    if faces is not None and not (seat.member.gm or settings_of(seat).physical_dice):
        raise Forbidden(NO_PHYSICAL_DICE)
    log = Log(SeededDice(fresh_seed()))
    with log.typed_in(faces):
        yield log


def write_log(
    seat: Seat,
    character: StoredCharacter,
    deed: LogKind,
    log: Log,
    reason: str,
    readable: list[Line] | None = None,
) -> None:
    """``readable`` is the owner's version, if the whole log is not theirs to read."""
    entry = LogEntry(character.id, readable or log.lines, log.physical)
    record(seat.clerk, log_entry(deed, character.name, log.sentences), entry, reason)


@campaign_query(Who.MEMBER)
def character_log(seat: Seat, character_id: str, paging: Paging) -> Page[Entry]:
    """Newest first."""
    key, sight, entries = own_character(seat, character_id).id, seat.sight, []
    for row in log_entries(seat.db, sight, key, paging.cursor, paging.limit + 1):
        lines = from_json(row.lines)
        if (text := sight.worded(row.text, row)) != row.text:
            # Only a remark mentions a domain. Its one line is the event's text, less the character's name.
            lines[0]["text"] = text.removeprefix(row.text.removesuffix(lines[0]["text"]))
        entries.append(Entry.model_validate({**row._mapping, "lines": lines}))
    return page_of(entries, paging)
