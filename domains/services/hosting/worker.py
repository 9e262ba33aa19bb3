"""A worker's round. The database holds the deadlines, so any number of workers can make it at once."""

import logging
from datetime import timedelta

from domains.rules.realm.journal.wording.deadlines import Cause, close_awaited, orders_locked
from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.core.transactions import commit, writing
from domains.services.deadlines.cron import deadline_after_close
from domains.services.deadlines.downtime import give_back_time, notice_downtime
from domains.services.hosting.next_wake import due_at
from domains.services.hosting.outages import OUTAGES, report_outage
from domains.services.months.close import close_open_month
from domains.services.notices.announcements import move_deadline
from domains.services.notices.queue import messenger
from domains.services.notices.waiting import queue_desk
from domains.storage.queries import deadlines
from domains.storage.queries.discord import forget_old_controls
from domains.storage.queries.idempotency import forget_old_replies
from domains.storage.queries.locks import is_free
from domains.storage.queries.matching import delete_matching
from domains.storage.queries.members import Member
from domains.storage.tables.deadlines import UptimeRow

RETRY_AFTER = timedelta(minutes=1)
#: A smaller step back only delays a close by that much.
CLOCK_JUMP = timedelta(days=1)
SCHEDULER = Member(None, "The scheduler", gm=True)

log = logging.getLogger("margrave")


def close_due_months(server: Server) -> int:
    """Close or lock each campaign that is due, each in its own transaction. Returns how many."""
    now = server.clock()
    with server.database.reading() as db:
        waiting = deadlines.count_due(db, now)
    if waiting:
        notice_downtime(server)
    done = 0
    for _ in range(waiting):
        with server.database.writing() as db:
            if server.database.closing.is_set() or (campaign := deadlines.claim_longest_due(db, now)) is None:
                break
            campaign_id, month = campaign.id, campaign.month
            try:
                done += _attend(Seat(server, db, campaign, SCHEDULER))
                continue
            except OUTAGES as error:
                cause = report_outage(error)
            except Exception:
                log.exception("Could not close month %s of campaign %s", month, campaign_id)
                cause = "The host's log has the details."
        _record_failure(server, campaign_id, month, cause)
    return done


def _attend(seat: Seat) -> bool:
    campaign = seat.campaign
    due = due_at(seat.db, campaign, seat.now)
    if due == campaign.deadline:
        give_back_time(seat)
        due = campaign.deadline
    is_due = due is not None and due <= seat.now
    if is_due and campaign.lock_only:
        campaign.locked = True
        seat.clerk.note(None, orders_locked(campaign.month))
        seat.clerk.note(None, close_awaited(campaign.month))
    elif is_due:
        close_open_month(seat)
    commit(seat)
    return is_due


def _record_failure(server: Server, campaign_id: str, month: int, cause: str) -> None:
    why = f"Month {month} could not be closed, and will be tried again. {cause}"
    with server.database.writing() as db:
        deadlines.note_failed_close(db, campaign_id, month, why, server.clock() + RETRY_AFTER)
        queue_desk(messenger(server, db, campaign_id))
        db.commit()


def mend_deadlines(server: Server) -> None:
    """A deadline that was set while the clock ran far ahead would otherwise wait until that time comes."""
    with server.database.reading() as db:
        ahead, jumped = deadlines.dated_after(db, server.clock() + CLOCK_JUMP)
    free = [campaign_id for campaign_id in ahead if is_free(server.database, campaign_id)]
    for campaign_id in free:
        with writing(server.operator(SCHEDULER.name), campaign_id) as seat:
            _mend_deadline(seat)
    if jumped and len(free) == len(ahead):
        with server.database.writing() as db:
            for key in jumped:
                delete_matching(db, UptimeRow, id=key)
            db.commit()


def _mend_deadline(seat: Seat) -> None:
    campaign, told_at = seat.campaign, deadlines.deadline_told_at(seat.db, seat.campaign)
    if campaign.deadline and campaign.deadline > told_at > seat.now + CLOCK_JUMP:
        scheduled = deadline_after_close(campaign.schedule, campaign.timezone, seat.now)
        deadline = scheduled or seat.now + (campaign.deadline - told_at)
        move_deadline(seat, deadline, Cause.CLOCK)
    seat.month_row.opened_at = min(seat.month_row.opened_at, seat.now)


def tidy(server: Server) -> None:
    with server.database.writing() as db:
        forget_old_replies(db, server.clock())
        forget_old_controls(db, server.clock())
        deadlines.forget_old_uptime(db)
        db.commit()
