"""Noticing that Margrave was down, and giving players back the time that it took from them.

Every process leaves signs of life in the database. A silence of them all is a downtime, whether they were
stopped, their machine slept or the database could not be written.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.notices.announcements import move_deadline
from domains.storage.tables.base import new_id
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.deadlines import UptimeRow
from domains.storage.tables.journal import LineRow

MOST_GIVEN_BACK = timedelta(days=1)
#: Nobody could order in time for a deadline that comes this soon after a downtime, either.
TOO_SOON = timedelta(minutes=15)
#: How often a sign of life is left. Near a deadline it is left at every call.
PACE = timedelta(seconds=30)
#: A silence of this length is a downtime, and so is one that outlasts a deadline by ``LATE``.
SILENCE, LATE = 3 * PACE, timedelta(seconds=3)
KEPT_FOR = timedelta(days=30)


def note_uptime(server: Server) -> None:
    """A job for every process that serves or works, once a second."""
    with server.database.reading() as db:
        latest, now = _latest(db), server.clock()
        if latest and abs(now - latest.seen_at) < PACE and not _deadline_in(db, latest.seen_at, now + PACE):
            return
    _leave_sign_of_life(server)


def notice_downtime(server: Server) -> None:
    """Call it before acting on a deadline: after a sleep, ``note_uptime`` may not be the first to wake."""
    with server.database.reading() as db:
        latest = _latest(db)
        if latest is None or not _deadline_in(db, latest.seen_at, server.clock()):
            return
    _leave_sign_of_life(server)


def _leave_sign_of_life(server: Server) -> None:
    with server.database.writing() as db:
        latest, now = _latest(db), server.clock()
        seen = latest.seen_at if latest else now
        down = now - seen > SILENCE or _deadline_in(db, seen, now - LATE)
        # A process that froze while it held the row must not silence the others.
        free = select(UptimeRow).with_for_update(skip_locked=True)
        if latest and not down and db.exec(free.where(UptimeRow.id == latest.id)).first():
            latest.seen_at = now
        else:
            db.add(
                UptimeRow(id=new_id("uptime"), down_since=seen if down else None, began_at=now, seen_at=now)
            )
        db.commit()


def _latest(db: Session) -> UptimeRow | None:
    return db.exec(select(UptimeRow).order_by(col(UptimeRow.seen_at).desc()).limit(1)).first()


def _deadline_in(db: Session, after: datetime, until: datetime) -> bool:
    wake_at = col(CampaignRow.wake_at)
    query = select(CampaignRow.id).where(wake_at > after, wake_at <= until, wake_at == CampaignRow.deadline)
    return db.exec(query.limit(1)).first() is not None


def give_back_time(seat: Seat) -> None:
    """For a deadline that has come: players get as long as they had when the downtime began, up to a day."""
    campaign = seat.campaign
    deadline = campaign.deadline
    if deadline is None or deadline > seat.now:
        return
    downtimes = _downtimes(seat.db, deadline - TOO_SOON, seat.now)
    if not downtimes:
        return
    settled = deadline_told_at(seat)
    for began, ended in downtimes:
        began = max(began, settled)
        if began < deadline <= ended + TOO_SOON and ended - began > LATE:
            deadline, settled = max(deadline, ended + min(deadline - began, MOST_GIVEN_BACK)), ended
    if deadline > seat.now:
        why = "Margrave was down, so players get back the time that they lost, up to a day."
        move_deadline(seat, deadline, why)


def _downtimes(db: Session, after: datetime, until: datetime) -> Sequence[tuple[datetime, datetime]]:
    """The start and end of each that ended between these times, in order."""
    ended = col(UptimeRow.began_at)
    rows = db.exec(select(UptimeRow).where(ended.between(after, until)).order_by(ended))
    return [(row.down_since, row.began_at) for row in rows if row.down_since]


def deadline_told_at(seat: Seat) -> datetime:
    """Every change of a deadline is announced. A downtime from before then is already allowed for."""
    campaign = seat.campaign
    query = select(LineRow.at).where(
        LineRow.campaign_id == campaign.id,
        LineRow.month == campaign.month,
        col(LineRow.kind).in_(("month", "schedule")),
    )
    return seat.db.exec(query.order_by(col(LineRow.seq).desc()).limit(1)).first() or campaign.created_at


def forget_old_uptime(db: Session) -> None:
    if latest := db.exec(select(func.max(UptimeRow.seen_at))).one():
        db.connection().execute(delete(UptimeRow).where(col(UptimeRow.seen_at) < latest - KEPT_FOR))
