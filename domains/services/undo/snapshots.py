"""Keeping the campaign as it stands before each close."""

from domains.services.core.seat import Seat
from domains.storage.queries import undo
from domains.storage.queries.skips import standing_skips
from domains.storage.queries.snapshots import pack
from domains.storage.tables.undo import SnapshotRow

#: Undo reaches back this many months, and also this many closes with each time skip counted as one.
MONTHS_KEPT = 24


def take_snapshot(seat: Seat) -> SnapshotRow:
    """Call it before the close changes anything, and hand the result to ``keep_snapshot`` afterwards."""
    seat.write_journal()
    seat.db.flush()
    campaign = seat.campaign
    return SnapshotRow(
        campaign_id=campaign.id,
        month=campaign.month,
        seq_before=campaign.last_seq,
        seq_after=campaign.last_seq,
        body=pack(seat.db, campaign.id, undo.setting_of(seat.db, campaign, seat.now)),
    )


def keep_snapshot(seat: Seat, snapshot: SnapshotRow) -> None:
    """Every line that is written up to here is the close's own."""
    seat.write_journal()
    snapshot.seq_after = seat.campaign.last_seq
    seat.db.add(snapshot)
    seat.db.flush()
    _drop_old_snapshots(seat)


def _drop_old_snapshots(seat: Seat) -> None:
    months = undo.months_in_reach(seat.db, seat.campaign.id)
    if len(months) <= MONTHS_KEPT:
        return
    skips = standing_skips(seat.db, seat.campaign.id, months[-1])
    steps = [month for month in months if not any(s.first_month < month <= s.last_month for s in skips)]
    undo.drop_snapshots(seat.db, seat.campaign.id, set(months[MONTHS_KEPT:]) - set(steps[:MONTHS_KEPT]))
