"""Keeping the campaign as it stands before each close, and putting it back."""

from domains.services.core.seat import Seat
from domains.services.expeditions.fog import undo_corrections
from domains.services.members.membership import end_their_say
from domains.storage.queries import undo
from domains.storage.queries.fog import undo_discoveries
from domains.storage.queries.matching import all_matching
from domains.storage.queries.petitions import undo_answers
from domains.storage.queries.reigns import papers_kept
from domains.storage.queries.skips import SkipState, standing_skips
from domains.storage.queries.snapshots import State, pack, put_back, unpack
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.campaigns import MonthRow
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


def rewind(seat: Seat, snapshot: SnapshotRow, body: bytes) -> None:
    """Afterwards the snapshot's month is open again, with the seed that it had."""
    setting, state = unpack(body)
    campaign = seat.campaign
    seat.db.flush()
    undo_answers(seat.db, campaign, snapshot)
    undo.undo_records(seat.db, campaign.id, snapshot.seq_before)
    undo_discoveries(seat.db, campaign.id, snapshot.month)
    with papers_kept(seat.db, campaign.id):
        put_back(seat.db, campaign.id, state)
    undo_corrections(seat, snapshot.seq_before)
    _reopen_month(seat, snapshot.month)
    campaign.rulebook_id, campaign.next_rulebook_id = setting.rulebook_id, setting.next_rulebook_id
    members = all_matching(seat.db, MemberRow, campaign_id=campaign.id)
    for member in members:
        member.ready_month = campaign.month if member.id in setting.ready else None
    _keep_out(seat, [member for member in members if member.removed], state)
    undo.forget_replies(seat.db, campaign.id, setting)


def _reopen_month(seat: Seat, month: int) -> None:
    campaign = seat.campaign
    undo.delete_closes(seat.db, campaign.id, month)
    for skip in standing_skips(seat.db, campaign.id, month):
        skip.last_month = max(month, skip.first_month) - 1
        if skip.first_month >= month:
            skip.state = SkipState.UNDONE.value
    seat.db.get_one(MonthRow, (campaign.id, month)).closed_at = None
    campaign.month = month


def _keep_out(seat: Seat, removed: list[MemberRow], state: State) -> None:
    """Somebody who has left the campaign since regains neither a domain nor a say."""
    had_a_say = undo.rulers_and_givers(state)
    end_their_say(seat, (row for row in removed if row.id in had_a_say))
    undo.release_members(seat.db, [row.id for row in removed])
