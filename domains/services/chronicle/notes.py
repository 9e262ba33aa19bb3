"""Chronicle notes, written by a GM or a ruler."""

from datetime import datetime
from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Id, Reason
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import chronicle as words
from domains.services.core.problems import Forbidden, NotFound
from domains.services.core.schemas import Page, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.journal.reading import MonthNumber, MonthPaging
from domains.storage.queries.chronicle import load_note, load_notes, mark_retracted
from domains.storage.queries.lines import Extent, Found
from domains.storage.tables.base import new_id
from domains.storage.tables.chronicle import NoteRow

#: A page of notes is sought in so many months first, which spares sorting all that there have been.
RECENT_MONTHS = 60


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
        raise Forbidden("Only GMs and rulers write notes. Ask your GM for a domain.")
    domain = seat.domain(new.domain_id) if new.domain_id else None
    if domain:
        seat.require_ruler(domain)
    if not new.month:
        seat.require_month_shown()
    month = new.month or campaign.month
    if month > campaign.month or not member.gm:
        seat.require_open(month)
    clerk = Clerk(month, seat.rules, seat.clerk.dice)
    clerk.note(domain, words.note_written(new.text), _AUDIENCE[new.visibility])
    seat.write_journal(clerk)
    row = NoteRow(id=new_id("note"), campaign_id=campaign.id, seq=campaign.last_seq, author_id=member.id)
    seat.db.add(row)
    seat.db.flush()
    return _view(seat, _find(seat, row.id))


@campaign_query(Who.MEMBER)
def list_notes(seat: Seat, asked: NoteFilter) -> Page[NoteView]:
    """The newest first."""
    extent = Extent(asked.from_month, asked.to_month, asked.domain_id)
    recent = extent._replace(from_month=max(asked.from_month or 1, seat.campaign.month - RECENT_MONTHS))
    found = load_notes(seat.db, seat.sight, recent, asked.cursor, asked.limit + 1)
    if len(found) <= asked.limit and recent.from_month != (asked.from_month or 1):
        found = load_notes(seat.db, seat.sight, extent, asked.cursor, asked.limit + 1)
    return page_of([_view(seat, note) for note in found], asked)


@campaign_command(Who.MEMBER)
def retract_note(seat: Seat, note_id: str) -> None:
    """Take a note out of every player's sight. The GMs keep it in the journal."""
    note = _find(seat, note_id)
    if not _view(seat, note).can_retract:
        raise Forbidden(f"Only {note.actor} and the GMs can retract this note.")
    mark_retracted(seat.db, note)
    seat.clerk.note(None, words.note_retracted(note.actor, note.month))


def _find(seat: Seat, note_id: str) -> Found:
    if note := load_note(seat.db, seat.sight, note_id):
        return note
    raise NotFound("There is no such note. It may have been retracted or undone.")


def _view(seat: Seat, note: Found) -> NoteView:
    return NoteView(
        **note._asdict(),
        month_name=seat.rules.calendar.name_of(note.month),
        author=note.actor,
        visibility=_VISIBILITY[Audience(note.audience)],
        can_retract=seat.member.gm or note.author_id == seat.member.id,
    )
