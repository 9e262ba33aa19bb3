"""Sightings are lines of the journal, so whoever may read those has them, and an undo takes them back."""

from collections.abc import Iterator

from sqlalchemy import case, select
from sqlmodel import Session

from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording.battles import fought
from domains.rules.realm.journal.wording.sightings import army_sighted
from domains.storage.bulk import Rows, plain_rows
from domains.storage.database import Database
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.lines import DOMAIN_NAME, WITH_DOMAIN, Extent, Query, read_in_chunks
from domains.storage.queries.sight import Sight

_LINE = JOURNAL.c


def _sightings(sight: Sight, extent: Extent) -> Query:
    """A row has the month, the watcher's id and name, the facts, and whether the member sees the owner."""
    where = extent.of(JOURNAL)
    seen = sight.sees_id(_LINE.other_id)
    query = select(_LINE.month, _LINE.domain_id, DOMAIN_NAME, _LINE.facts, seen, _LINE.seq).select_from(
        WITH_DOMAIN
    )
    return query.where(sight.lines(), _LINE.type == type_of(army_sighted), ~_LINE.undone, *where)


def load_sightings(
    db: Session, sight: Sight, extent: Extent, offset: int = 0, limit: int | None = None
) -> Rows:
    """The latest close's first."""
    query = _sightings(sight, extent).order_by(_LINE.month.desc(), _LINE.seq)
    return plain_rows(db, query.offset(offset).limit(limit))


def sightings_in_chunks(database: Database, sight: Sight, extent: Extent, size: int) -> Iterator[Rows]:
    return read_in_chunks(database, _sightings(sight, extent), (_LINE.seq,), size)


def foes_fought(db: Session, sight: Sight, extent: Extent) -> set[str | None]:
    """The ids of the other side's domains in these battles. None is any that the member cannot see."""
    foe = case((sight.sees_id(_LINE.other_id), _LINE.other_id))
    battles = _LINE.type == type_of(fought), _LINE.other_id.is_not(None), ~_LINE.undone
    query = select(foe).select_from(WITH_DOMAIN).where(sight.lines(), *battles, *extent.of(JOURNAL))
    return set(db.connection().scalars(query))
