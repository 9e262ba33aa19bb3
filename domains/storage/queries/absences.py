"""What shows whether a domain's players attend to it."""

from collections.abc import Collection

from sqlalchemy import func, select
from sqlmodel import Session

from domains.storage.bulk import Rows, plain_rows
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.sight import among


def last_ready(db: Session, domain_ids: set[str]) -> dict[str, int | None]:
    """For those that have players: the latest month for which one of them said that they were ready."""
    query = select(RULERS.c.domain_id, func.max(MEMBERS.c.ready_month)).select_from(RULERS.join(MEMBERS))
    query = query.where(among(RULERS.c.domain_id, domain_ids), ~MEMBERS.c.gm)
    return {row[0]: row[1] for row in plain_rows(db, query.group_by(RULERS.c.domain_id))}


def lines_of_types(db: Session, domain_ids: set[str], types: Collection[str], from_month: int) -> Rows:
    """The domain, month and type of each, oldest first."""
    line = JOURNAL.c
    query = select(line.domain_id, line.month, line.type).order_by(line.seq)
    wanted = among(line.domain_id, domain_ids), line.month >= from_month, line.type.in_(types), ~line.undone
    return plain_rows(db, query.where(*wanted))
