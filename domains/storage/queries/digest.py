"""How the domains fared over some months."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import RowMapping, and_, case, func, or_, select
from sqlmodel import Session

from domains.storage.queries.domains import ACTIVE, DOMAINS, IN_REVOLT
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.members import PLAYED, RULERS
from domains.storage.queries.sight import Sight


def months_figures(
    db: Session,
    sight: Sight,
    first: int,
    last: int,
    players_only: bool,
    limit: int | None = None,
    offset: int | None = None,
) -> Iterable[RowMapping]:
    """A row for each domain, over all these months, by name."""
    row, start, end = HISTORY.c, HISTORY.alias("opening"), HISTORY.alias("closing")
    here = row.campaign_id == sight.campaign_id
    on_page = select(row.domain_id).where(here, row.month == last, sight.history())
    played = PLAYED.where(RULERS.c.campaign_id == sight.campaign_id)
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
            func.sum(row.rebels).label("rebels"),
        )
        .where(row.domain_id.in_(db.scalars(on_page).all() if limit else on_page.correlate(None)))
        .where(row.month.between(first, last))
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
            *end.c["siz_end", "treasury_end", "troops", "status", "focus"],
        )
        .join_from(sums, DOMAINS, DOMAINS.c.id == sums.c.domain_id)
        .join(start, and_(start.c.domain_id == sums.c.domain_id, start.c.month == sums.c.first_month))
        .join(end, and_(end.c.domain_id == sums.c.domain_id, end.c.month == last))
        .order_by(end.c.place)
    )
    return db.connection().execute(query).mappings()


def latest_lines(
    db: Session,
    campaign_id: str,
    first: int,
    last: int,
    types: Collection[str],
    old_kinds: Collection[str],
    whole: Collection[str],
    by_text: Collection[str],
) -> Iterable[Any]:
    """Each domain's last line of each of these types, or kinds if it has no type, and all about no domain.

    It has every line of the ``whole`` types, and the last with each text of those ``by_text``.
    The latest come first, with the name of any ``other`` domain.
    """
    line = JOURNAL.c
    here, told = line.campaign_id == campaign_id, and_(line.type.is_(None), line.kind.in_(old_kinds))
    latest = select(func.max(line.seq)).where(here, line.month.between(first, last), ~line.undone)
    latest = latest.where(or_(line.type.in_(types), told)).correlate(None)
    apart = case((line.domain_id.is_(None) | line.type.in_(whole), line.seq))
    worded = case((line.type.in_(by_text), line.text))
    latest = latest.group_by(line.domain_id, line.type, line.kind, apart, worded)
    query = select(*line["domain_id", "type", "kind", "facts", "text"], DOMAINS.c.name.label("other"))
    query = query.outerjoin_from(JOURNAL, DOMAINS, DOMAINS.c.id == line.other_id)
    return db.connection().execute(query.where(here, line.seq.in_(latest)).order_by(line.seq.desc()))
