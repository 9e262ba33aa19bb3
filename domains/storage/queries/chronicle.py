"""The public news, and people's notes."""

from collections.abc import Iterable, Sequence, Set

from sqlalchemy import case, func, select, true, update
from sqlmodel import Session

from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording.chronicle import NOTE, RETRACTED
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.lines import DOMAIN_NAME, PUBLIC, WITH_DOMAIN, Extent, Found, Query, Where
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.chronicle import NoteRow

NOTES = table_of(NoteRow)

_LINE = JOURNAL.c
#: Public, but no part of the story: a month's seed and commitment.
_SEEDS = "month"


def public_news(campaign_id: str, *where: Where, known: Set[str] = frozenset()) -> Query:
    """The oldest first. Each row has the fields of ``chronicle.News``, but for the month's name."""
    author = case((_LINE.kind == NOTE, _LINE.actor)).label("author")
    return (
        select(*_LINE["month", "kind", "domain_id", "text", "reason"], DOMAIN_NAME, author)
        .select_from(WITH_DOMAIN)
        .where(Sight.public(campaign_id, known).lines(), ~_LINE.undone, _LINE.kind != _SEEDS, *where)
        .where(true() if known else PUBLIC)
        .order_by(_LINE.month, _LINE.seq)
    )


def load_news(
    db: Session, sight: Sight, extent: Extent, offset: int = 0, limit: int | None = None
) -> Iterable[Found]:
    query = public_news(sight.campaign_id, *extent.of(JOURNAL), known=sight.member.known)
    return db.connection().execute(query.add_columns(*sight.facts()).offset(offset).limit(limit))


def load_notes(db: Session, sight: Sight, extent: Extent, offset: int, limit: int) -> Sequence[Found]:
    """Those that stand and that the member may read, the newest first."""
    # As a sum, the month does not tempt SQLite to go through the journal in place of the notes.
    month, first_month, last_month = _LINE.month + 0, extent.from_month or 0, extent.to_month
    query = readable_notes(sight).where(month >= first_month, month <= last_month if last_month else true())
    query = query.where(_LINE.domain_id == extent.domain_id) if extent.domain_id else query
    query = query.order_by(month.desc(), _LINE.seq.desc())
    if extent.from_month:
        # None is older than its month's first line, so the notes before that need not be looked up.
        first = select(func.min(_LINE.seq)).filter_by(campaign_id=sight.campaign_id, month=extent.from_month)
        query = query.where(NOTES.c.seq >= func.coalesce(first.correlate(None).scalar_subquery(), 0))
    return db.connection().execute(query.offset(offset).limit(limit)).all()


def load_note(db: Session, sight: Sight, note_id: str) -> Found | None:
    return db.connection().execute(readable_notes(sight).where(NOTES.c.id == note_id)).first()


def mark_retracted(db: Session, note: Found) -> None:
    its_line = update(JOURNAL).filter_by(campaign_id=note.campaign_id, seq=note.seq)
    db.connection().execute(its_line.values(kind=RETRACTED, audience=Audience.GM.value))


def readable_notes(sight: Sight) -> Query:
    """A ruler also reads their own secret notes, for as long as they rule the domain that one is about."""
    member, about = sight.member, _LINE.domain_id
    own = (NOTES.c.author_id == member.id) & (about.is_(None) | about.in_(member.ruled))
    its_line = (_LINE.campaign_id == NOTES.c.campaign_id) & (_LINE.seq == NOTES.c.seq)
    query = select(NOTES.c.id, NOTES.c.author_id, DOMAIN_NAME, JOURNAL).select_from(WITH_DOMAIN)
    query = query.join(NOTES, its_line).where(NOTES.c.campaign_id == sight.campaign_id)
    return query.where(_LINE.kind == NOTE, ~_LINE.undone, sight.lines() | own)
