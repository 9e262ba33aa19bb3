"""Noticing that Margrave was down, and giving players back the time that it took from them.

Every process leaves signs of life in the database. A silence of them all is a downtime, whether they were
stopped, their machine slept or the database could not be written.
"""

from datetime import timedelta

from domains.rules.realm.journal.wording.deadlines import Cause
from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.notices.announcements import move_deadline
from domains.storage.queries.deadlines import any_deadline_in, deadline_told_at, downtimes, latest_uptime
from domains.storage.tables.base import new_id
from domains.storage.tables.deadlines import UptimeRow

MOST_GIVEN_BACK = timedelta(days=1)
#: Nobody could order in time for a deadline that comes this soon after a downtime, either.
TOO_SOON = timedelta(minutes=15)
#: How often a sign of life is left. Near a deadline it is left at every call.
PACE = timedelta(seconds=30)
#: A silence of this length is a downtime, and so is one that outlasts a deadline by ``LATE``.
SILENCE, LATE = 3 * PACE, timedelta(seconds=3)


def note_uptime(server: Server) -> None:
    """A job for every process that serves or works, once a second."""
    with server.database.reading() as db:
        latest, now = latest_uptime(db), server.clock()
        seen = latest.seen_at if latest else None
        if seen and abs(now - seen) < PACE and not any_deadline_in(db, seen, now + PACE):
            return
    _leave_sign_of_life(server)


def notice_downtime(server: Server) -> None:
    """Call it before acting on a deadline: after a sleep, ``note_uptime`` may not be the first to wake."""
    with server.database.reading() as db:
        latest = latest_uptime(db)
        if latest is None or not any_deadline_in(db, latest.seen_at, server.clock()):
            return
    _leave_sign_of_life(server)


def _leave_sign_of_life(server: Server) -> None:
    with server.database.writing() as db:
        latest, now = latest_uptime(db), server.clock()
        seen = latest.seen_at if latest else now
        down = now - seen > SILENCE or any_deadline_in(db, seen, now - LATE)
        # A process that froze while it held the row must not silence the others.
        if latest and not down and db.get(UptimeRow, latest.id, with_for_update={"skip_locked": True}):
            latest.seen_at = now
        else:
            since = seen if down else None
            db.add(UptimeRow(id=new_id("uptime"), down_since=since, began_at=now, seen_at=now))
        db.commit()


def give_back_time(seat: Seat) -> None:
    """For a deadline that has come: players get as long as they had when the downtime began, up to a day."""
    campaign = seat.campaign
    deadline = campaign.deadline
    if deadline is None or deadline > seat.now:
        return
    missed = downtimes(seat.db, deadline - TOO_SOON, seat.now)
    if not missed:
        return
    # A downtime from before the deadline was announced is already allowed for.
    settled = deadline_told_at(seat.db, campaign)
    for began, ended in missed:
        began = max(began, settled)
        if began < deadline <= ended + TOO_SOON and ended - began > LATE:
            deadline, settled = max(deadline, ended + min(deadline - began, MOST_GIVEN_BACK)), ended
    if deadline > seat.now:
        move_deadline(seat, deadline, Cause.DOWNTIME)
