"""The treaties that a member may know, and the shelving of those that have ended.

All who know both domains know a public treaty, once it is agreed. The others are private papers.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, cast

from sqlalchemy import ColumnElement, Table, and_, false, func, null, or_, select, true
from sqlmodel import Session

from domains.rules.realm.treaties.state import Treaty, TreatyStatus
from domains.storage.bulk import insert_rows, plain_rows, rows_among
from domains.storage.queries.domains import DOMAINS, HIDDEN, ids_of, with_ids
from domains.storage.queries.lines import Query, Where
from domains.storage.queries.matching import any_matching
from domains.storage.queries.members import unplayed
from domains.storage.queries.reigns import REIGNS
from domains.storage.queries.sight import Sight, among, built_once
from domains.storage.tables.base import table_of
from domains.storage.tables.treaties import PastTreatyRow, TreatyColumns, TreatyRow, read_treaty, treaty_cells

STANDING, PAST = table_of(TreatyRow), table_of(PastTreatyRow)
_CELLS = tuple(TreatyColumns.model_fields)
_ROLES = "proposer", "addressee"
_IT = STANDING.c

#: Conditions on the standing ones.
PROPOSED, IN_FORCE = _IT.status == TreatyStatus.PROPOSED.value, _IT.status == TreatyStatus.IN_FORCE.value
OATHS, BROKEN = _IT.liege.is_not(None), _IT.broken_by.is_not(None)
FOR_THE_GMS = PROPOSED & unplayed(_IT.addressee_id)


class Known(NamedTuple):
    treaty: Treaty
    #: The month in which it ended.
    ended: int | None
    #: For each party: its name, if the member can see it, and whether its papers are the member's.
    names: tuple[str | None, str | None]
    held: tuple[bool, bool]


def with_id(table: Table, treaty_id: str) -> Where:
    return table.c.id == treaty_id


def countering(table: Table, treaty_id: str) -> Where:
    return table.c.counters_id == treaty_id


def with_party(table: Table, domain_ids: Collection[str]) -> Where:
    return or_(*(among(table.c[f"{role}_id"], set(domain_ids)) for role in _ROLES))


def sworn_by(vassal_ids: Collection[str]) -> Where:
    """A condition on the standing ones."""
    lieges = zip(_ROLES, reversed(_ROLES), strict=True)
    sworn = (among(_IT[f"{role}_id"], set(vassal_ids)) & (_IT.liege == liege) for role, liege in lieges)
    return IN_FORCE & or_(*sworn)


def _held(sight: Sight, table: Table, role: str) -> Where:
    """A fall ends a domain's treaties, so those that stand are of its present reign."""
    key = table.c[f"{role}_id"]
    if table is PAST:
        return sight.reads_papers(key, table.c[f"{role}_reign"])
    return true() if sight.member.gm else among(key, sight.member.ruled)


def _name(sight: Sight, key: ColumnElement[str]) -> ColumnElement[str]:
    seen = select(DOMAINS.c.name).where(DOMAINS.c.id == key, sight.seen_domains())
    return seen.correlate_except(DOMAINS).scalar_subquery()


def _known(sight: Sight, table: Table) -> Query:
    it = table.c
    names = [_name(sight, it[f"{role}_id"]) for role in _ROLES]
    held = [_held(sight, table, role) for role in _ROLES]
    public = and_(it.public, it.first_month.is_not(None), *(name.is_not(None) for name in names))
    ended = it.ended if table is PAST else null()
    query: Query = select(*it[_CELLS], ended, *names, *(each.label(None) for each in held))
    return query.where(it.campaign_id == sight.campaign_id, or_(*held, public))


@built_once
def _standing(sight: Sight) -> Query:
    return _known(sight, STANDING).order_by(_IT.first_month.is_not(None), _IT.number.desc(), _IT.id)


@built_once
def _past(sight: Sight) -> Query:
    return _known(sight, PAST).order_by(PAST.c.ended.desc(), PAST.c.number.desc(), PAST.c.id)


def load_known(
    db: Session, sight: Sight, table: Table, *where: Where, offset: int = 0, limit: int | None = None
) -> list[Known]:
    """Of one of the two tables. Proposals come first, and then the latest."""
    query = (_past if table is PAST else _standing)(sight).where(*where).offset(offset).limit(limit)
    return [_read(row) for row in plain_rows(db, query)]


@built_once
def _any(sight: Sight) -> Query:
    return select(or_(*(_known(sight, table).exists() for table in (STANDING, PAST))))


def any_treaty(db: Session, sight: Sight) -> bool:
    return bool(db.scalar(_any(sight)))


def _read(row: Sequence[Any]) -> Known:
    *cells, ended, proposer, addressee, ours, theirs = row
    return Known(read_treaty(tuple(cells)), ended, (proposer, addressee), (bool(ours), bool(theirs)))


def awaits(sight: Sight) -> Where:
    """That the member is to answer it. A GM may answer any, and is asked only for the GMs' domains."""
    theirs = PROPOSED & among(_IT.addressee_id, sight.member.ruled)
    return or_(theirs, FOR_THE_GMS if sight.member.gm else false())


@built_once
def _awaited_count(sight: Sight) -> Query:
    return select(func.count()).where(_IT.campaign_id == sight.campaign_id, awaits(sight))


def count_awaited(db: Session, sight: Sight) -> int:
    return db.connection().scalar(_awaited_count(sight)) or 0


def any_standing(db: Session, sight: Sight) -> bool:
    """Whether the campaign has any, known to the member or not."""
    return any_matching(db, TreatyRow, campaign_id=sight.campaign_id)


def known_allies(db: Session, sight: Sight) -> frozenset[str]:
    """Of the member's domains, but for hidden ones, whose finds are their own. A transaction asks once."""
    key = known_allies, sight.campaign_id, sight.member.id
    if key not in db.info:
        found = load_known(
            db, sight, STANDING, IN_FORCE, _IT.alliance, with_party(STANDING, sight.member.ruled)
        )
        parties = frozenset(party for it in found for party in it.treaty.parties)
        db.info[key] = parties - ids_of(db, with_ids(*parties), HIDDEN) if parties else parties
    return cast(frozenset[str], db.info[key])


def load_treaties(db: Session, domain_ids: Sequence[str]) -> list[Treaty]:
    """All that stand of these domains, whoever may know them, the oldest first."""
    rows = rows_among(db, STANDING, _CELLS, ("proposer_id", "addressee_id"), domain_ids)
    return sorted(map(read_treaty, rows), key=lambda each: each.age)


def shelve(db: Session, campaign_id: str, ended: Sequence[Treaty], month: int, seq: int) -> None:
    """Call it before a fallen party's reign is ended, so that they stay with its former rulers."""
    if not ended:
        return
    reigns: dict[str, int] = dict(
        rows_among(db, REIGNS, ("domain_id", "reign"), ("campaign_id",), [campaign_id])
    )
    rows = [
        (*treaty_cells(each), campaign_id, month, seq, *(reigns.get(key, 0) for key in each.parties))
        for each in ended
    ]
    columns = (*_CELLS, "campaign_id", "ended", "seq", "proposer_reign", "addressee_reign")
    insert_rows(db, PAST, columns, rows)
