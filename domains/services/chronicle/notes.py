"""Chronicle notes, written by a GM or a ruler."""

from datetime import datetime
from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator
from sqlalchemy import ColumnElement, and_, or_, select, update

from domains.rules.base.fields import Id, Reason
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.services.chronicle.news import NOTE
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.schemas import Page, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.journal.reading import MonthNumber, MonthPaging
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import JOURNAL
from domains.storage.tables.base import new_id, table_of
from domains.storage.tables.chronicle import NoteRow

NOTES = table_of(NoteRow)
#: What the kind of a note's line becomes.
RETRACTED = "retracted_note"

_ITS_LINE = and_(JOURNAL.c.campaign_id == NOTES.c.campaign_id, JOURNAL.c.seq == NOTES.c.seq)
_STANDS = and_(JOURNAL.c.kind == NOTE, ~JOURNAL.c.undone)


class Visibility(StrEnum):
    PUBLIC = "public"
    DOMAIN = "domain"
    SECRET = "secret"


_AUDIENCE = {
    Visibility.PUBLIC: Audience.PUBLIC,
    Visibility.DOMAIN: Audience.RULERS,
    Visibility.SECRET: Audience.GM,
}
_VISIBILITY = {audience: visibility for visibility, audience in _AUDIENCE.items()}


class NewNote(Request):
    text: Reason
    visibility: Visibility
    """Who reads it besides the GMs: everyone (`public`), the rulers of `domain_id` (`domain`), or nobody."""
    domain_id: Id | None = None
    """The domain that it is about. A player can name only their own."""
    month: MonthNumber | None = None
    """The month that it tells of, by default the open one. Only a GM can name an earlier one."""

    @model_validator(mode="after")
    def _names_its_domain(self) -> Self:
        if self.visibility is Visibility.DOMAIN and not self.domain_id:
            raise ValueError("a note for one domain needs its domain_id")
        return self


class NoteFilter(MonthPaging):
    domain_id: Id | None = Field(default=None, description="Only notes about this domain.")


class NoteView(View):
    id: str
    month: int
    month_name: str
    at: datetime
    author: str
    visibility: Visibility
    domain_id: str | None
    domain: str | None
    text: str
    can_retract: bool
    """You wrote it, or are a GM."""


@campaign_command(Who.MEMBER)
def write_note(seat: Seat, new: NewNote) -> NoteView:
    campaign, member = seat.campaign, seat.member
    if not (member.gm or member.ruled):
        raise Forbidden("Only GMs and rulers write in the chronicle. Ask your GM for a domain.")
    domain = seat.domain(new.domain_id) if new.domain_id else None
    if domain:
        seat.require_ruler(domain)
    if not new.month:
        seat.require_month_shown()
    month = new.month or campaign.month
    if month > campaign.month or not member.gm:
        seat.require_open(month)
    clerk = Clerk(month, seat.rules, seat.clerk.dice)
    clerk.note(domain, NOTE, new.text, _AUDIENCE[new.visibility])
    seat.write_journal(clerk)
    row = NoteRow(id=new_id("note"), campaign_id=campaign.id, seq=campaign.last_seq, author_id=member.id)
    seat.db.add(row)
    seat.db.flush()
    return _views(seat, NOTES.c.id == row.id)[0]


@campaign_query(Who.MEMBER)
def list_notes(seat: Seat, asked: NoteFilter) -> Page[NoteView]:
    """The newest first."""
    where = [_readable(seat), *asked.holding(JOURNAL.c.month)]
    if asked.domain_id:
        where.append(JOURNAL.c.domain_id == asked.domain_id)
    return page_of(_views(seat, *where, offset=asked.cursor, limit=asked.limit + 1), asked)


@campaign_command(Who.MEMBER)
def retract_note(seat: Seat, note_id: str) -> None:
    """Take a note out of every player's sight. The GMs keep it in the journal."""
    found = _views(seat, NOTES.c.id == note_id, _readable(seat))
    if not found:
        raise NotFound("There is no such note. It may have been retracted or undone.")
    note = found[0]
    if not note.can_retract:
        raise Forbidden(f"Only {note.author} and the GMs can retract this note.")
    line = JOURNAL.c.campaign_id == seat.campaign.id, JOURNAL.c.seq == seat.db.get_one(NoteRow, note_id).seq
    seat.db.connection().execute(
        update(JOURNAL).where(*line).values(kind=RETRACTED, audience=Audience.GM.value)
    )
    text = f"A note that {note.author} wrote for month {note.month} is retracted."
    seat.clerk.note(None, "retraction", text, Audience.GM)


def _readable(seat: Seat) -> ColumnElement[bool]:
    """A ruler also reads their own secret notes, for as long as they rule the domain that one is about."""
    about = JOURNAL.c.domain_id
    own = and_(NOTES.c.author_id == seat.member.id, or_(about.is_(None), about.in_(seat.member.ruled)))
    return or_(seat.sight.lines(), own)


def _views(seat: Seat, *where: ColumnElement[bool], offset: int = 0, limit: int = 1) -> list[NoteView]:
    line, calendar = JOURNAL.c, seat.rules.calendar
    query = (
        select(NOTES.c.id, NOTES.c.author_id, DOMAINS.c.name, JOURNAL)
        .join_from(NOTES, JOURNAL, _ITS_LINE)
        .outerjoin(DOMAINS, DOMAINS.c.id == line.domain_id)
        .where(NOTES.c.campaign_id == seat.campaign.id, _STANDS, *where)
        .order_by(line.month.desc(), line.seq.desc())
    )
    return [
        NoteView(
            id=row.id,
            month=row.month,
            month_name=calendar.name_of(row.month),
            at=row.at,
            author=row.actor,
            visibility=_VISIBILITY[Audience(row.audience)],
            domain_id=row.domain_id,
            domain=row.name,
            text=row.text,
            can_retract=seat.member.gm or row.author_id == seat.member.id,
        )
        for row in seat.db.connection().execute(query.offset(offset).limit(limit))
    ]
