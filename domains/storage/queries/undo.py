"""The snapshots that are kept, and what an undo does to the records that no snapshot holds."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, and_, delete, func, or_, select, update
from sqlmodel import Session

from domains.storage.kinds import pointers_to, tables_of
from domains.storage.queries.idempotency import REPLIES
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.snapshots import Setting, State, release, remove_rows
from domains.storage.tables.base import RecordTable, StateTable, table_of
from domains.storage.tables.campaigns import CampaignRow, GmRollsRow, MonthRow
from domains.storage.tables.undo import SnapshotRow

SNAPSHOTS = table_of(SnapshotRow)

#: Events about the table and not the game. What they tell of outlasts an undo, so they stand too.
LASTING_KINDS = ("member", "campaign", "schedule", "undo", "retraction")
#: These only mark the passing of time. Nobody's work is lost with them.
_MARKER_KINDS = ("month", "skip")


def setting_of(db: Session, campaign: CampaignRow, now: datetime) -> Setting:
    ready = select(MEMBERS.c.id).filter_by(campaign_id=campaign.id, ready_month=campaign.month)
    just_now = select(REPLIES.c.key).filter_by(campaign_id=campaign.id).where(REPLIES.c.at >= now)
    return Setting(
        taken_at=now,
        rulebook_id=campaign.rulebook_id,
        next_rulebook_id=campaign.next_rulebook_id,
        ready=list(db.connection().scalars(ready)),
        replies=list(db.connection().scalars(just_now)),
    )


def months_in_reach(db: Session, campaign_id: str) -> list[int]:
    """The months whose snapshot is still kept, the latest first."""
    query = select(SNAPSHOTS.c.month).filter_by(campaign_id=campaign_id).where(SNAPSHOTS.c.body.is_not(None))
    return list(db.connection().scalars(query.order_by(SNAPSHOTS.c.month.desc())))


def drop_snapshots(db: Session, campaign_id: str, months: Collection[int]) -> None:
    dropped = update(SNAPSHOTS).filter_by(campaign_id=campaign_id).where(SNAPSHOTS.c.month.in_(months))
    db.connection().execute(dropped.values(body=None))


def lines_of_close(close: SnapshotRow, kinds: Collection[str]) -> ColumnElement[bool]:
    """A condition on the journal."""
    return and_(JOURNAL.c.seq.between(close.seq_before + 1, close.seq_after), JOURNAL.c.kind.in_(kinds))


def spans_of_closes(db: Session, campaign_id: str, first: int, last: int) -> list[range]:
    """The lines that each close wrote, of the closes that reach between these two lines."""
    before, after = SNAPSHOTS.c["seq_before", "seq_after"]
    query = select(before, after).filter_by(campaign_id=campaign_id).where(before < last, after >= first)
    return [range(start + 1, end + 1) for start, end in db.connection().execute(query)]


def lines_lost(db: Session, campaign_id: str, first: int) -> tuple[ColumnElement[bool], int]:
    """The lines that an undo back to month ``first`` takes besides the closes: a condition, and a count."""
    line, query = JOURNAL.c, select(*SNAPSHOTS.c["seq_before", "seq_after"]).order_by(SNAPSHOTS.c.month)
    query = query.where(SNAPSHOTS.c.campaign_id == campaign_id, SNAPSHOTS.c.month >= first)
    closes = db.connection().execute(query).all()
    starts, ends = [close.seq_after for close in closes], [close.seq_before for close in closes[1:]]
    gaps = [line.seq.between(a + 1, b) for a, b in zip(starts, ends, strict=False) if a < b]
    outside = line.seq > starts[0], or_(line.seq > starts[-1], *gaps)
    lost = and_(*outside, ~line.undone, line.kind.not_in(LASTING_KINDS + _MARKER_KINDS))
    counted = select(func.count()).where(line.campaign_id == campaign_id, lost)
    return lost, db.connection().execute(counted).scalar_one()


def undo_records(db: Session, campaign_id: str, seq: int) -> None:
    connection = db.connection()
    for table in reversed(tables_of(RecordTable)):
        if "seq" not in table.c:
            continue
        later = [table.c.campaign_id == campaign_id, table.c.seq > seq]
        if table is JOURNAL:
            later.append(JOURNAL.c.kind.not_in(LASTING_KINDS))
        if "undone" in table.c:
            connection.execute(update(table).where(*later, ~table.c.undone).values(undone=True))
        else:
            rows = connection.execute(select(table).where(*later)).mappings()
            remove_rows(connection, table, [dict(row) for row in rows])


def delete_closes(db: Session, campaign_id: str, month: int) -> None:
    """From this month's on. The later months go with their seeds, so each gets a new one when it opens."""
    opened = ((table_of(each), month + 1) for each in (GmRollsRow, MonthRow))
    for table, first in ((HISTORY, month), (SNAPSHOTS, month), *opened):
        later = table.c.campaign_id == campaign_id, table.c.month >= first
        db.connection().execute(delete(table).where(*later))


def rulers_and_givers(state: State) -> set[str]:
    """The ids of the members who rule a domain in this state, or gave one of its orders."""
    return {row["member_id"] for row in state[RULERS] + state[ORDERS]}


def release_members(db: Session, member_ids: Sequence[str]) -> None:
    """Nothing in the game's state points to them afterwards."""
    for pointer, _ in pointers_to(MEMBERS):
        if pointer.table in tables_of(StateTable):
            release(db.connection(), pointer, member_ids)


def forget_replies(db: Session, campaign_id: str, setting: Setting) -> None:
    """A request whose work is undone is carried out anew if it is sent again."""
    later = REPLIES.c.at >= setting.taken_at, REPLIES.c.key.not_in(setting.replies)
    db.connection().execute(delete(REPLIES).filter_by(campaign_id=campaign_id).where(*later))
