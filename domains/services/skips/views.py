"""How far a time skip has come, and the digest of what happened in it."""

from datetime import datetime

from sqlalchemy import and_, case, func, select
from sqlmodel import col
from sqlmodel import select as select_rows

from domains.rules.realm.domain import Status
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.domains import ACTIVE, DOMAINS, IN_REVOLT
from domains.storage.queries.journal import HISTORY
from domains.storage.queries.members import RULERS
from domains.storage.queries.skips import SkipState, running_skip
from domains.storage.tables.undo import SkipRow


class SkipView(View):
    id: str
    state: SkipState
    """To a player, one that stopped early is `finished`."""
    first_month: int
    months: int
    """How many months were asked for. A player is told only how many have closed."""
    closed: int
    """How many of them have closed, and are not undone."""
    month: int
    """The campaign's open month."""
    stop_at_trouble: bool | None
    """Only GMs see it."""
    cause: str | None
    """Why it ended early. Only GMs see it."""
    started_by: str
    started_at: datetime


class DigestEntry(View):
    """One domain, over all the skip's months."""

    domain_id: str
    domain: str
    siz_start: int
    siz_end: int
    treasury_start: int
    treasury_end: int
    income: int
    spending: int
    revolts: int
    """The months in which rebels rose."""
    troops: int
    status: Status
    played: bool
    """A player rules it now."""
    in_revolt: bool
    """It has an open revolt now."""


class SkipDigest(SkipView):
    digest: Page[DigestEntry]
    """The domains whose books the caller may read."""


def span(first: int, last: int) -> str:
    return f"month {first}" if first == last else f"months {first} to {last}"


def find_skip(seat: Seat, skip_id: str) -> SkipRow:
    skip = seat.db.get(SkipRow, skip_id)
    if skip is None or skip.campaign_id != seat.campaign.id:
        raise NotFound("This campaign has no such time skip.")
    return skip


def require_no_skip(seat: Seat) -> None:
    if skip := running_skip(seat.db, seat.campaign.id):
        raise Conflict(f"A time skip ({skip.id}) is running. Wait for it to end, or stop it.")


def last_closed(seat: Seat, skip: SkipRow) -> int:
    return min(skip.last_month, seat.campaign.month - 1)


def skip_view(seat: Seat, skip: SkipRow) -> SkipView:
    closed = max(last_closed(seat, skip) - skip.first_month + 1, 0)
    told = skip.model_dump() | {"closed": closed, "month": seat.campaign.month, "cause": skip.cause or None}
    if not seat.member.gm:
        # A skip that stopped with no trouble in sight would tell of trouble out of sight.
        state = SkipState.FINISHED if skip.state == SkipState.STOPPED else skip.state
        told |= {"state": state, "months": closed, "stop_at_trouble": None, "cause": None}
    return SkipView.model_validate(told)


@campaign_query(Who.MEMBER)
def list_skips(seat: Seat, paging: Paging) -> Page[SkipView]:
    """The latest first."""
    query = select_rows(SkipRow).where(SkipRow.campaign_id == seat.campaign.id)
    query = query.order_by(col(SkipRow.number).desc()).offset(paging.cursor).limit(paging.limit + 1)
    return page_of([skip_view(seat, skip) for skip in seat.db.exec(query)], paging)


@campaign_query(Who.MEMBER)
def get_skip(seat: Seat, skip_id: str, paging: Paging, players_only: bool = False) -> SkipDigest:
    skip = find_skip(seat, skip_id)
    # Progress is polled often, so the digest waits for the end.
    entries = [] if skip.state == SkipState.RUNNING else _digest(seat, skip, paging, players_only)
    return SkipDigest(**dict(skip_view(seat, skip)), digest=page_of(entries, paging))


def _digest(seat: Seat, skip: SkipRow, paging: Paging, players_only: bool) -> list[DigestEntry]:
    row, start, end = HISTORY.c, HISTORY.alias("opening"), HISTORY.alias("closing")
    in_last_month = row.campaign_id == skip.campaign_id, row.month == skip.last_month
    on_page = select(row.domain_id).where(*in_last_month, seat.sight.history())
    played = select(RULERS.c.domain_id).where(RULERS.c.campaign_id == skip.campaign_id)
    if players_only:
        on_page = on_page.where(row.domain_id.in_(played), seat.sight.reads_books_of(row.domain_id))
    on_page = on_page.order_by(row.place).offset(paging.cursor).limit(paging.limit + 1)
    connection = seat.db.connection()
    sums = (
        select(
            row.domain_id,
            func.min(row.month).label("first_month"),
            func.sum(row.income).label("income"),
            func.sum(row.spending).label("spending"),
            func.sum(case((row.rebels > 0, 1), else_=0)).label("revolts"),
        )
        .where(row.domain_id.in_(connection.scalars(on_page).all()))
        .where(row.month.between(skip.first_month, skip.last_month))
        .group_by(row.domain_id)
        .subquery()
    )
    query = (
        select(
            sums,
            DOMAINS.c.name.label("domain"),
            # A past ruler reads the history, but is not told of today's rulers and revolts.
            and_(DOMAINS.c.id.in_(played), seat.sight.readable_domains()).label("played"),
            and_(ACTIVE, IN_REVOLT, seat.sight.readable_domains()).label("in_revolt"),
            *start.c["siz_start", "treasury_start"],
            *end.c["siz_end", "treasury_end", "troops", "status"],
        )
        .join_from(sums, DOMAINS, DOMAINS.c.id == sums.c.domain_id)
        .join(start, and_(start.c.domain_id == sums.c.domain_id, start.c.month == sums.c.first_month))
        .join(end, and_(end.c.domain_id == sums.c.domain_id, end.c.month == skip.last_month))
        .order_by(end.c.place)
    )
    return [DigestEntry.model_validate(entry) for entry in connection.execute(query).mappings()]
