"""What stops a time skip that is told to stop at trouble."""

from domains.services.core.seat import Seat
from domains.services.journal.reading import read_lines
from domains.storage.queries.skips import first_revolt
from domains.storage.queries.undo import lines_of_close
from domains.storage.tables.undo import SnapshotRow

#: Every fight of a close is told as one of these. A march is not: it may be aid, or on its way home.
TROUBLE_KINDS = ("revolt", "battle")


def trouble_in(seat: Seat, month: int) -> str | None:
    """The first revolt or attack in the close of this month, in words for the GM."""
    if revolt := first_revolt(seat.db, seat.campaign.id, month):
        name, rebels = revolt
        return f"Month {month}, {name}: {rebels:,} people revolt."
    close = seat.db.get_one(SnapshotRow, (seat.campaign.id, month))
    for event in read_lines(seat, lines_of_close(close, TROUBLE_KINDS), limit=1):
        return f"Month {month}{f', {event.domain}' if event.domain else ''}: {event.text}"
    return None
