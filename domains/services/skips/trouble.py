"""What stops a time skip that is told to stop at trouble."""

from sqlalchemy import select

from domains.services.core.seat import Seat
from domains.services.journal.reading import read_lines
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.tables.undo import SnapshotRow

#: Every fight of a close is told as one of these. A march is not: it may be aid, or on its way home.
TROUBLE_KINDS = ("revolt", "battle")


def trouble_in(seat: Seat, month: int) -> str | None:
    """The first revolt or attack in the close of this month, in words for the GM."""
    row, line = HISTORY.c, JOURNAL.c
    risen = (
        select(DOMAINS.c.name, row.rebels)
        .join_from(HISTORY, DOMAINS, DOMAINS.c.id == row.domain_id)
        .where(row.campaign_id == seat.campaign.id, row.month == month, row.rebels > 0)
    )
    if revolt := seat.db.connection().execute(risen.order_by(row.place).limit(1)).first():
        return f"Month {month}, {revolt.name}: {revolt.rebels:,} people revolt."
    close = seat.db.get_one(SnapshotRow, (seat.campaign.id, month))
    told = line.seq.between(close.seq_before + 1, close.seq_after), line.kind.in_(TROUBLE_KINDS)
    for event in read_lines(seat, *told, limit=1):
        return f"Month {month}{f', {event.domain}' if event.domain else ''}: {event.text}"
    return None
