"""A character's log. Each entry is a line of the journal for the GMs, and its detail for the owner too.

The journal's own rolls are the month's dice, which anyone can check against the month's seed. Dice that
are rolled between closes have nothing to do with that seed, so only the detail holds them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import and_, select

from domains.rules.characters.log import Line, Log
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.journal.events import Audience
from domains.services.characters.finding import Character, own_character
from domains.services.characters.systems import settings_of
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.journal import JOURNAL
from domains.storage.tables.base import table_of
from domains.storage.tables.characters import CharacterLineRow

DETAILS = table_of(CharacterLineRow)
NO_PHYSICAL_DICE = "The GM has not allowed physical dice here. Leave the dice out, and Margrave rolls them."

_LINES = TypeAdapter(list[Line])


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


def latest_seq(seat: Seat) -> int:
    """The number that the clerk's latest note has in the journal."""
    return seat.campaign.last_seq + len(seat.clerk.events)


def record(
    seat: Seat,
    character: Character,
    kind: str,
    log: Log,
    reason: str = "",
    readable: list[Line] | None = None,
) -> None:
    """``readable`` is the owner's version, if the whole log is not theirs to read."""
    seat.clerk.note(None, kind, told(character, log.lines), Audience.GM, reason=reason)
    add_detail(seat, character, readable or log.lines, physical=log.physical)


def remark(seat: Seat, character: Character, kind: str, text: str, reason: str = "") -> None:
    """An entry without dice."""
    lines = [Line(0, text, ())]
    seat.clerk.note(None, kind, told(character, lines), Audience.GM, reason=reason)
    add_detail(seat, character, lines)


def told(character: Character, lines: Sequence[Line]) -> str:
    return f"{character.name}: {' '.join(line.text for line in lines)}"


def add_detail(seat: Seat, character: Character, lines: list[Line], *, physical: bool = False) -> None:
    """Let the owner read the clerk's latest note."""
    seat.db.add(
        CharacterLineRow(
            campaign_id=seat.campaign.id,
            seq=latest_seq(seat),
            character_id=character.id,
            lines=_LINES.dump_json(lines).decode(),
            physical_dice=physical,
        )
    )


@campaign_query(Who.MEMBER)
def character_log(seat: Seat, character_id: str, paging: Paging) -> Page[Entry]:
    """Newest first."""
    line, detail = JOURNAL.c, DETAILS.c
    query = (
        select(*line["seq", "month", "at", "actor", "kind", "reason"], detail.lines, detail.physical_dice)
        .join_from(DETAILS, JOURNAL, and_(line.campaign_id == detail.campaign_id, line.seq == detail.seq))
        .where(detail.character_id == own_character(seat, character_id).id, ~line.undone)
        .order_by(detail.seq.desc())
    )
    rows = seat.db.connection().execute(query.offset(paging.cursor).limit(paging.limit + 1)).mappings()
    entries = [Entry.model_validate({**row, "lines": _LINES.validate_json(row["lines"])}) for row in rows]
    return page_of(entries, paging)
