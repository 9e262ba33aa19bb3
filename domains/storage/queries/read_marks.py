"""How far a member has read a petition or a conversation."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Subquery, Table, func, literal, select, union
from sqlmodel import Session

from domains.storage.bulk import delete_rows, insert_rows, upsert_rows
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.lines import Where
from domains.storage.queries.reigns import PAST_RULERS, present_reign
from domains.storage.queries.sight import Sight, among, built_once
from domains.storage.tables.base import table_of
from domains.storage.tables.read_marks import ReadFloorRow, ReadMarkRow

_MARKS, _FLOORS = table_of(ReadMarkRow), table_of(ReadFloorRow)
_KEY = "member_id", "thread_id"


def read_up_to(sight: Sight, thread_id: ColumnElement[str]) -> ColumnElement[int]:
    """The last place that the member has read, or 0."""
    mark = select(_MARKS.c.place).where(
        _MARKS.c.member_id == sight.member.id, _MARKS.c.thread_id == thread_id
    )
    return func.coalesce(mark.correlate_except(_MARKS).scalar_subquery(), 0)


@built_once
def _reigns(sight: Sight) -> Subquery:
    """Those whose papers a player reads."""
    ruled = select(DOMAINS.c.id.label("domain_id"), present_reign(DOMAINS.c.id).label("reign"))
    past = select(*PAST_RULERS.c["domain_id", "reign"]).filter_by(member_id=sight.member.id)
    return union(ruled.where(among(DOMAINS.c.id, sight.member.ruled)), past).subquery()


def read_floor(sight: Sight, threads: Table) -> ColumnElement[int]:
    """No thread is unread up to this turn. It is 0 for a GM, and for a player who has come by new papers."""
    if sight.member.gm:
        return literal(0)
    reigns, floor = _reigns(sight), _FLOORS.c
    its_own = (floor.member_id == sight.member.id) & (floor.source == threads.name)
    its_own &= (floor.domain_id == reigns.c.domain_id) & (floor.reign == reigns.c.reign)
    lowest = select(func.min(func.coalesce(floor.turn, 0))).outerjoin_from(reigns, _FLOORS, its_own)
    return func.coalesce(lowest.correlate(None).scalar_subquery(), 0)


def raise_floor(db: Session, sight: Sight, threads: Table, unread: Where) -> None:
    """To just below the first thread that is ``unread``, or that could become so without a new turn."""
    if sight.member.gm or not sight.member.id:
        return
    turn, here = threads.c.turn, threads.c.campaign_id == sight.campaign_id
    first = select(func.min(turn) - 1).where(here, turn > read_floor(sight, threads), unread)
    floor = func.coalesce(first.scalar_subquery(), select(func.max(turn)).where(here).scalar_subquery(), 0)
    found = db.connection().execute(select(*_reigns(sight).c, floor))
    rows = [(sight.member.id, threads.name, *row) for row in found]
    upsert_rows(db, _FLOORS, ("member_id", "source", "domain_id", "reign", "turn"), rows)


def store_marks(db: Session, sight: Sight, places: Mapping[str, int]) -> None:
    """By the id of each thread. The operator, who is no member, has no marks."""
    if member_id := sight.member.id:
        delete_rows(db, _MARKS, _KEY, [(member_id, thread_id) for thread_id in places])
        rows = [(member_id, *mark, sight.campaign_id) for mark in places.items()]
        insert_rows(db, _MARKS, (*_KEY, "place", "campaign_id"), rows)
