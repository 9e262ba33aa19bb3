"""A campaign's time skips, and what happened in them."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import select
from sqlmodel import Session, col

from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY
from domains.storage.queries.matching import first_matching
from domains.storage.tables.undo import SkipRow


class SkipState(StrEnum):
    RUNNING = "running"
    #: It closed every month that was asked for.
    FINISHED = "finished"
    #: It ended early: at trouble, at a GM's word, or at a month that could not be closed.
    STOPPED = "stopped"
    UNDONE = "undone"


def running_skip(db: Session, campaign_id: str) -> SkipRow | None:
    return first_matching(db, SkipRow, campaign_id=campaign_id, state=SkipState.RUNNING.value)


def standing_skips(db: Session, campaign_id: str, from_month: int) -> list[SkipRow]:
    """The skips, running or ended but not undone, that reach this month or a later one."""
    standing = col(SkipRow.state) != SkipState.UNDONE.value, col(SkipRow.last_month) >= from_month
    return list(db.scalars(select(SkipRow).filter_by(campaign_id=campaign_id).where(*standing)))


def skip_covering(db: Session, campaign_id: str, month: int) -> SkipRow | None:
    """The skip that closes this month. Its one ``skip`` event speaks for all of its months."""
    return next((skip for skip in standing_skips(db, campaign_id, month) if skip.first_month <= month), None)


def latest_skips(db: Session, campaign_id: str, limit: int, offset: int = 0) -> Iterable[SkipRow]:
    query = select(SkipRow).filter_by(campaign_id=campaign_id).order_by(col(SkipRow.number).desc())
    return db.scalars(query.offset(offset).limit(limit)).all()


def first_revolt(db: Session, campaign_id: str, month: int) -> tuple[str, int] | None:
    """The domain's name, and how many rose."""
    row = HISTORY.c
    query = select(DOMAINS.c.name, row.rebels).join_from(HISTORY, DOMAINS, DOMAINS.c.id == row.domain_id)
    query = query.where(row.campaign_id == campaign_id, row.month == month, row.rebels > 0)
    return db.connection().execute(query.order_by(row.place).limit(1)).first()
