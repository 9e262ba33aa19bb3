"""Keeping the campaign as it stands before each close."""

from sqlalchemy import select, update

from domains.services.core.seat import Seat
from domains.storage.queries.idempotency import REPLIES
from domains.storage.queries.members import MEMBERS
from domains.storage.queries.skips import standing_skips
from domains.storage.queries.snapshots import Setting, pack
from domains.storage.tables.base import table_of
from domains.storage.tables.undo import SnapshotRow

#: Undo reaches back this many months, and also this many closes with each time skip counted as one.
MONTHS_KEPT = 24

SNAPSHOTS = table_of(SnapshotRow)


def take_snapshot(seat: Seat) -> SnapshotRow:
    """Call it before the close changes anything, and hand the result to ``keep_snapshot`` afterwards."""
    seat.write_journal()
    seat.db.flush()
    campaign, connection = seat.campaign, seat.db.connection()
    ready = MEMBERS.c.campaign_id == campaign.id, MEMBERS.c.ready_month == campaign.month
    just_now = REPLIES.c.campaign_id == campaign.id, REPLIES.c.at >= seat.now
    setting = Setting(
        taken_at=seat.now,
        rulebook_id=campaign.rulebook_id,
        next_rulebook_id=campaign.next_rulebook_id,
        ready=list(connection.scalars(select(MEMBERS.c.id).where(*ready))),
        replies=list(connection.scalars(select(REPLIES.c.key).where(*just_now))),
    )
    return SnapshotRow(
        campaign_id=campaign.id,
        month=campaign.month,
        seq_before=campaign.last_seq,
        seq_after=campaign.last_seq,
        body=pack(seat.db, campaign.id, setting),
    )


def keep_snapshot(seat: Seat, snapshot: SnapshotRow) -> None:
    """Every line that is written up to here is the close's own."""
    seat.write_journal()
    snapshot.seq_after = seat.campaign.last_seq
    seat.db.add(snapshot)
    seat.db.flush()
    _drop_old_snapshots(seat)


def months_in_reach(seat: Seat) -> list[int]:
    """The months whose snapshot is still kept, the latest first."""
    query = select(SNAPSHOTS.c.month).where(
        SNAPSHOTS.c.campaign_id == seat.campaign.id, SNAPSHOTS.c.body.is_not(None)
    )
    return list(seat.db.connection().scalars(query.order_by(SNAPSHOTS.c.month.desc())))


def _drop_old_snapshots(seat: Seat) -> None:
    months = months_in_reach(seat)
    if len(months) <= MONTHS_KEPT:
        return
    skips = standing_skips(seat.db, seat.campaign.id, months[-1])
    steps = [month for month in months if not any(s.first_month < month <= s.last_month for s in skips)]
    old = set(months[MONTHS_KEPT:]) - set(steps[:MONTHS_KEPT])
    dropped = SNAPSHOTS.c.campaign_id == seat.campaign.id, SNAPSHOTS.c.month.in_(old)
    seat.db.connection().execute(update(SNAPSHOTS).where(*dropped).values(body=None))
