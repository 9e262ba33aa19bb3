"""A worker's job: sending the queue to the webhooks. No transaction is open while Discord is waited for."""

import logging
import threading
import time
from datetime import timedelta

from domains.rules.base.refusal import Illegal
from domains.services.core.server import Server
from domains.services.hosting.outages import OUTAGES, report_outage
from domains.services.notices import queue
from domains.services.notices.desk_message import desk_message
from domains.services.notices.discord import campaign_link, check_address
from domains.services.notices.messages import message_for
from domains.services.notices.posting import Fate, Outcome, post
from domains.services.notices.waiting import queue_desk
from domains.storage.database import Session
from domains.storage.queries import notices
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: Discord allows one sender 50 requests a second.
MOST_AT_ONCE = 40
LONGEST_WAIT_SECONDS = 900

#: The campaigns and channels to which this process is sending.
_under_way: set[tuple[str, str]] = set()

log = logging.getLogger("margrave")


def deliver_notices(server: Server, patience: float = 1.5) -> int:
    """Send each channel its oldest message. Returns how many arrived within ``patience`` seconds.

    A slower one is left to its thread, so that it holds up neither the next round nor a server that stops.
    """
    with server.database.reading() as db:
        due = notices.due(db, server.clock())
    arrived: list[bool] = []
    threads = []
    for notice in due:
        channel = notice.campaign_id, notice.channel
        if channel not in _under_way and len(_under_way) < MOST_AT_ONCE:
            _under_way.add(channel)
            threads.append(threading.Thread(target=_run, args=(server, notice, arrived), daemon=True))
            threads[-1].start()
    until = time.monotonic() + patience
    for thread in threads:
        thread.join(until - time.monotonic())
    return sum(arrived)


def _run(server: Server, notice: NoticeRow, arrived: list[bool]) -> None:
    try:
        arrived.append(_deliver(server, notice))
    except OUTAGES as error:
        report_outage(error)
    except Exception:
        log.exception("Could not send a message of campaign %s", notice.campaign_id)
    finally:
        _under_way.discard((notice.campaign_id, notice.channel))


def _deliver(server: Server, notice: NoticeRow) -> bool:
    with server.database.writing() as db:
        # One that is held is met again in the next round. Waiting for it would tie up a connection.
        hook = _locked_webhook(db, notice, wait=False)
        claimed = notices.claim(db, notice, server.clock()) if hook else None
        if hook is None or hook.dead or claimed is None:
            return False
        seat, of_desk = queue.messenger(server, db, notice.campaign_id), claimed.kind == queue.Kind.DECISION
        message, told = desk_message(seat, hook) if of_desk else (message_for(seat, claimed), hook.told)
        if message is None:
            hook.told = told
            notices.settle(db, claimed)
        db.commit()
    if message is None:
        return False
    try:
        check_address(hook.url, server.webhook_origins)
    except Illegal:
        outcome = Outcome(Fate.STOPPED, "The host no longer allows this address. Give another.")
    else:
        origin = server.public_url or hook.origin
        outcome = post(hook.url, hook.thread_id, message, campaign_link(origin, hook.campaign_id), origin)
    _record(server, claimed, hook.url, outcome, told)
    if outcome.fate is Fate.STOPPED and hook.channel == queue.Channel.TABLE:
        with server.database.writing() as db:
            queue_desk(queue.messenger(server, db, hook.campaign_id))
            db.commit()
    return outcome.fate is Fate.ARRIVED


def _locked_webhook(db: Session, notice: NoticeRow, *, wait: bool = True) -> WebhookRow | None:
    """It is locked before its messages, as by a GM who changes it."""
    return db.get(WebhookRow, (notice.campaign_id, notice.channel), with_for_update={"skip_locked": not wait})


def _record(server: Server, claimed: NoticeRow, url: str, outcome: Outcome, told: str) -> None:
    now, fate = server.clock(), outcome.fate
    backoff = min(5 * 2 ** min(claimed.attempts - 1, 10), LONGEST_WAIT_SECONDS)
    again = {Fate.RETRY: now + timedelta(seconds=outcome.pause or backoff), Fate.STOPPED: now}
    with server.database.writing() as db:
        hook = _locked_webhook(db, claimed)
        if hook and hook.url == url:
            hook.thread_id, hook.last_error = outcome.thread_id, outcome.error
            hook.dead = fate is Fate.STOPPED
            if fate not in again:
                hook.told = told
            if fate is not Fate.UNCONFIRMED:
                hook.failing_since = None if fate is Fate.ARRIVED else hook.failing_since or now
        notices.settle(db, claimed, again.get(fate))
        db.commit()
