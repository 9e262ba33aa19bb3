"""Putting a campaign back to the moment before a close."""

from sqlalchemy import delete, select, update

from domains.services.core.seat import Seat
from domains.services.members.membership import end_their_say
from domains.services.undo.snapshots import SNAPSHOTS
from domains.storage.kinds import pointers_to, tables_of
from domains.storage.queries.idempotency import REPLIES
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.skips import SkipState, standing_skips
from domains.storage.queries.snapshots import Setting, State, put_back, release, remove_rows, unpack
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.base import RecordTable, table_of
from domains.storage.tables.campaigns import MonthRow
from domains.storage.tables.undo import SnapshotRow

MONTHS = table_of(MonthRow)

#: Events about the table and not the game. What they tell of outlasts an undo, so they stand too.
LASTING_KINDS = ("member", "campaign", "schedule", "undo", "retraction")


def rewind(seat: Seat, snapshot: SnapshotRow, body: bytes) -> None:
    """Afterwards the snapshot's month is open again, with the seed that it had."""
    setting, state = unpack(body)
    campaign = seat.campaign
    seat.db.flush()
    _undo_records(seat, snapshot.seq_before)
    put_back(seat.db.connection(), campaign.id, state)
    _reopen_month(seat, snapshot.month)
    campaign.rulebook_id, campaign.next_rulebook_id = setting.rulebook_id, setting.next_rulebook_id
    _restore_readiness(seat, setting)
    _keep_out_the_removed(seat, state)
    _forget_replies(seat, setting)


def _undo_records(seat: Seat, seq: int) -> None:
    connection = seat.db.connection()
    for table in reversed(tables_of(RecordTable)):
        if "seq" not in table.c:
            continue
        later = [table.c.campaign_id == seat.campaign.id, table.c.seq > seq]
        if table is JOURNAL:
            later.append(JOURNAL.c.kind.not_in(LASTING_KINDS))
        if "undone" in table.c:
            connection.execute(update(table).where(*later, ~table.c.undone).values(undone=True))
        else:
            rows = connection.execute(select(table).where(*later)).mappings()
            remove_rows(connection, table, [dict(row) for row in rows])


def _reopen_month(seat: Seat, month: int) -> None:
    campaign = seat.campaign
    # The later months go with their seeds, so each gets a new one when it opens again.
    for table, first in ((HISTORY, month), (SNAPSHOTS, month), (MONTHS, month + 1)):
        later = table.c.campaign_id == campaign.id, table.c.month >= first
        seat.db.connection().execute(delete(table).where(*later))
    for skip in standing_skips(seat.db, campaign.id, month):
        skip.last_month = max(month, skip.first_month) - 1
        if skip.first_month >= month:
            skip.state = SkipState.UNDONE.value
    seat.db.get_one(MonthRow, (campaign.id, month)).closed_at = None
    campaign.month = month


def _restore_readiness(seat: Seat, setting: Setting) -> None:
    members = update(MEMBERS).where(MEMBERS.c.campaign_id == seat.campaign.id)
    connection = seat.db.connection()
    connection.execute(members.values(ready_month=None))
    connection.execute(members.where(MEMBERS.c.id.in_(setting.ready)).values(ready_month=seat.campaign.month))


def _keep_out_the_removed(seat: Seat, state: State) -> None:
    """Somebody who has left the campaign since regains neither a domain nor a say."""
    removed = seat.db.scalars(select(MemberRow).filter_by(campaign_id=seat.campaign.id, removed=True)).all()
    rulers_then = {row["member_id"] for row in state[RULERS]}
    ordered_then = {row["member_id"] for row in state[ORDERS]}
    end_their_say(seat, (row for row in removed if row.id in rulers_then | ordered_then))
    for pointer, _ in pointers_to(MEMBERS):
        if pointer.table in state:
            release(seat.db.connection(), pointer, [row.id for row in removed])


def _forget_replies(seat: Seat, setting: Setting) -> None:
    """A request whose work is undone is carried out anew if it is sent again."""
    later = REPLIES.c.at >= setting.taken_at, REPLIES.c.key.not_in(setting.replies)
    seat.db.connection().execute(delete(REPLIES).where(REPLIES.c.campaign_id == seat.campaign.id, *later))
