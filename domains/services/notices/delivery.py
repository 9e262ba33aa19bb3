"""A worker's job: sending the queue to Discord. No transaction is open while Discord is waited for."""

import logging
import threading
import time
from datetime import datetime, timedelta

from pydantic import JsonValue

from domains.rules.base.refusal import Illegal
from domains.services.core.server import Server
from domains.services.hosting.outages import OUTAGES, report_outage
from domains.services.notices import queue
from domains.services.notices.bot_calls import IN_CHANNEL, Failed, by_bot, calls, may_post, post_as_bot
from domains.services.notices.desk_message import desk_message
from domains.services.notices.direct_wording import direct_body
from domains.services.notices.discord import Message, campaign_link, check_address
from domains.services.notices.messages import message_for
from domains.services.notices.posting import Attempt, Verdict, post
from domains.services.notices.queue import NoticeKind
from domains.services.notices.readers import Room
from domains.services.notices.reminders import is_still_owed
from domains.services.notices.waiting import queue_desk
from domains.storage.database import Session
from domains.storage.queries import notices
from domains.storage.queries.matching import delete_matching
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
        # What the bot is to post is left to a process that has its token.
        due = [it for it, url in notices.due(db, server.clock()) if may_post(server) or not by_bot(url)]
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
        seat = queue.messenger(server, db, notice.campaign_id)
        if hook.member_id:
            message, told = None, hook.told
            silent = claimed.kind == NoticeKind.REMINDER and not is_still_owed(seat, hook, claimed)
        else:
            of_desk = claimed.kind == NoticeKind.DECISION
            message, told = desk_message(seat, hook) if of_desk else (message_for(seat, claimed), hook.told)
            silent = message is None
        if silent:
            hook.told = told
            notices.settle(db, claimed)
        db.commit()
    if silent:
        return False
    attempt: Attempt | None
    if message:
        attempt = _to_channel(server, hook, claimed, message)
    else:
        body, told = direct_body(server, hook, claimed)
        attempt = _as_bot(server, hook, claimed, body) if body else None
    _record(server, claimed, hook.url, attempt, told)
    if attempt and attempt.verdict is Verdict.STOPPED and hook.channel == queue.Channel.TABLE:
        with server.database.writing() as db:
            queue_desk(queue.messenger(server, db, hook.campaign_id))
            db.commit()
    return attempt is not None and attempt.verdict is Verdict.ARRIVED


def _to_channel(server: Server, hook: WebhookRow, claimed: NoticeRow, message: Message) -> Attempt:
    origin = server.public_url or hook.origin
    link = campaign_link(origin, hook.campaign_id)
    if by_bot(hook.url):
        return _as_bot(server, hook, claimed, message.body(link))
    try:
        check_address(hook.url, server.webhook_origins)
    except Illegal:
        return Attempt(Verdict.STOPPED, "The host no longer allows this address. Give another.")
    return post(hook.url, hook.thread_id, message, link, origin)


def _as_bot(server: Server, hook: WebhookRow, claimed: NoticeRow, body: dict[str, JsonValue]) -> Attempt:
    try:
        with calls(server, server.public_url or hook.origin) as bot:
            # Roles change and players are linked, so who reads it is asked each time.
            if hook.channel == queue.Channel.GM:
                with server.database.reading() as db:
                    linked = notices.linked(db, hook.campaign_id)
                Room(bot, hook.url.removeprefix(IN_CHANNEL)).require_private(linked)
            return post_as_bot(bot, hook.url, hook.thread_id, body, claimed.nonce or str(claimed.id))
    except Failed as failed:
        return failed.attempt


def _locked_webhook(db: Session, notice: NoticeRow, *, wait: bool = True) -> WebhookRow | None:
    """It is locked before its messages, as by a GM who changes it."""
    return db.get(WebhookRow, (notice.campaign_id, notice.channel), with_for_update={"skip_locked": not wait})


def _record(server: Server, claimed: NoticeRow, url: str, attempt: Attempt | None, told: str) -> None:
    """Without an attempt, there was nothing to say."""
    now = server.clock()
    with server.database.writing() as db:
        hook = _locked_webhook(db, claimed)
        if hook and hook.url == url:
            if attempt is None or attempt.verdict not in (Verdict.RETRY, Verdict.STOPPED):
                hook.told = told
            if attempt:
                _note(hook, attempt, now)
            if hook.member_id and hook.dead:
                delete_matching(db, NoticeRow, campaign_id=hook.campaign_id, channel=hook.channel)
        notices.settle(db, claimed, _next_try(claimed, attempt, now) if attempt else None)
        db.commit()


def _note(hook: WebhookRow, attempt: Attempt, now: datetime) -> None:
    hook.thread_id, hook.last_error = attempt.thread_id, attempt.error
    hook.dead = attempt.verdict is Verdict.STOPPED
    if attempt.verdict is not Verdict.UNCONFIRMED:
        hook.failing_since = None if attempt.verdict is Verdict.ARRIVED else hook.failing_since or now


def _next_try(claimed: NoticeRow, attempt: Attempt, now: datetime) -> datetime | None:
    if attempt.verdict is Verdict.RETRY:
        backoff = min(5 * 2 ** min(claimed.attempts - 1, 10), LONGEST_WAIT_SECONDS)
        return now + timedelta(seconds=attempt.pause or backoff)
    return now if attempt.verdict is Verdict.STOPPED or claimed.kind == NoticeKind.POST else None
