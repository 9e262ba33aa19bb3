"""How far a time skip has come, and the digest of what happened in it."""

from datetime import datetime

from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.digest.figures import DigestEntry
from domains.storage.queries.digest import months_figures
from domains.storage.queries.skips import SkipState, latest_skips, running_skip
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
    """Only GMs see it, and the next two."""
    stop_at_dilemma: bool | None = None
    stop_at_attack: bool | None = None
    cause: str | None
    """Why it ended early. Only GMs see it."""
    started_by: str
    started_at: datetime

    @property
    def running(self) -> bool:
        return self.state is SkipState.RUNNING


class SkipDigest(SkipView):
    digest: Page[DigestEntry]
    """The domains whose books the caller may read."""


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
        secret = "stop_at_trouble", "stop_at_dilemma", "stop_at_attack", "cause"
        told |= {"state": state, "months": closed, **dict.fromkeys(secret)}
    return SkipView.model_validate(told)


@campaign_query(Who.MEMBER)
def list_skips(seat: Seat, paging: Paging) -> Page[SkipView]:
    """The latest first."""
    skips = latest_skips(seat.db, seat.campaign.id, paging.limit + 1, paging.cursor)
    return page_of([skip_view(seat, skip) for skip in skips], paging)


@campaign_query(Who.MEMBER)
def get_skip(seat: Seat, skip_id: str, paging: Paging, players_only: bool = False) -> SkipDigest:
    skip = find_skip(seat, skip_id)
    # Progress is polled often, so the digest waits for the end.
    entries = []
    if skip.state != SkipState.RUNNING:
        months = skip.first_month, skip.last_month
        rows = months_figures(seat.db, seat.sight, *months, players_only, paging.limit + 1, paging.cursor)
        entries = [DigestEntry.model_validate(row) for row in rows]
    return SkipDigest(**dict(skip_view(seat, skip)), digest=page_of(entries, paging))
