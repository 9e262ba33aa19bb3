"""When a member last looked in. Reading never moves it: a page or a client says that they were here."""

from datetime import datetime, timedelta

from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.storage.queries.gazette import first_month_after
from domains.storage.tables.gazette import VisitRow

#: After this long without a look, the next one begins a new visit.
BREAK = timedelta(hours=2)


class Visit(Request):
    caught_up: bool = False
    """They have read what they missed, so it is shown no longer."""


def last_visit(seat: Seat) -> tuple[datetime, int] | None:
    """The end of the visit before this one, and the journal's last line by then."""
    row = seat.db.get(VisitRow, seat.member.id or "")
    if row and _has_ended(seat, row):
        return row.here_at, row.here_line
    return (row.since_at, row.since_line) if row and row.since_at and row.since_line is not None else None


def _has_ended(seat: Seat, row: VisitRow) -> bool:
    """A close ends a first visit, which has no earlier one to catch up from."""
    if seat.now - row.here_at >= BREAK:
        return True
    return row.since_at is None and first_month_after(seat.db, seat.campaign.id, row.here_line) is not None


@campaign_command(Who.MEMBER, only_words=True)
def note_visit(seat: Seat, visit: Visit) -> None:
    row = VisitRow(
        member_id=seat.member.id or "",
        campaign_id=seat.campaign.id,
        here_at=seat.now,
        here_line=seat.campaign.last_seq,
    )
    if since := (row.here_at, row.here_line) if visit.caught_up else last_visit(seat):
        row.since_at, row.since_line = since
    seat.db.merge(row)
