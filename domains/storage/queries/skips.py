"""A campaign's time skips, and what happened in them."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import RowMapping, and_, case, func, select
from sqlmodel import Session, col

from domains.storage.queries.domains import ACTIVE, DOMAINS, IN_REVOLT
from domains.storage.queries.journal import HISTORY
from domains.storage.queries.matching import first_matching
from domains.storage.queries.members import RULERS
from domains.storage.queries.sight import Sight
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


def skip_digest(
    db: Session, sight: Sight, skip: SkipRow, players_only: bool, limit: int, offset: int
) -> Iterable[RowMapping]:
    """A row for each domain, over all the skip's months."""
    row, start, end = HISTORY.c, HISTORY.alias("opening"), HISTORY.alias("closing")
    in_last_month = row.campaign_id == skip.campaign_id, row.month == skip.last_month
    on_page = select(row.domain_id).where(*in_last_month, sight.history())
    played = select(RULERS.c.domain_id).where(RULERS.c.campaign_id == skip.campaign_id)
    if players_only:
        on_page = on_page.where(row.domain_id.in_(played), sight.reads_books_of(row.domain_id))
    on_page = on_page.order_by(row.place).offset(offset).limit(limit)
    sums = (
        select(
            row.domain_id,
            func.min(row.month).label("first_month"),
            func.sum(row.income).label("income"),
            func.sum(row.spending).label("spending"),
            func.sum(case((row.rebels > 0, 1), else_=0)).label("revolts"),
        )
        .where(row.domain_id.in_(db.scalars(on_page).all()))
        .where(row.month.between(skip.first_month, skip.last_month))
        .group_by(row.domain_id)
        .subquery()
    )
    query = (
        select(
            sums,
            DOMAINS.c.name.label("domain"),
            # A past ruler reads the history, but is not told of today's rulers and revolts.
            and_(DOMAINS.c.id.in_(played), sight.readable_domains()).label("played"),
            and_(ACTIVE, IN_REVOLT, sight.readable_domains()).label("in_revolt"),
            *start.c["siz_start", "treasury_start"],
            *end.c["siz_end", "treasury_end", "troops", "status"],
        )
        .join_from(sums, DOMAINS, DOMAINS.c.id == sums.c.domain_id)
        .join(start, and_(start.c.domain_id == sums.c.domain_id, start.c.month == sums.c.first_month))
        .join(end, and_(end.c.domain_id == sums.c.domain_id, end.c.month == skip.last_month))
        .order_by(end.c.place)
    )
    return db.connection().execute(query).mappings()
