"""What each change to a campaign puts in the queue."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from domains.rules.realm.journal.wording.deadlines import (
    CAUSES,
    Cause,
    Timing,
    timing_changed,
)
from domains.services.core.seat import Seat
from domains.services.deadlines.cron import spelled
from domains.services.notices.discord import plain
from domains.services.notices.messages import list_news
from domains.services.notices.queue import Channel, NoticeKind, queue, queue_once
from domains.services.notices.reminders import is_near
from domains.services.notices.waiting import queue_desk
from domains.storage.queries import notices
from domains.storage.queries.matching import all_matching
from domains.storage.queries.skips import latest_skips, skip_covering
from domains.storage.tables.notices import WebhookRow

_OF_INTEREST = frozenset({"decision", "schedule", "undo", "skip"})


class _Opening(NamedTuple):
    text: str
    #: The months that have closed. None for an undo.
    months: range | None
    why: str = ""


def _webhooks(seat: Seat) -> list[WebhookRow]:
    """Nothing piles up for a member who cannot be written to."""
    hooks = all_matching(seat.db, WebhookRow, campaign_id=seat.campaign.id)
    return [hook for hook in hooks if not (hook.member_id and hook.dead)]


def queue_notices(seat: Seat) -> None:
    """Tell of what the seat has done, once its journal is written.

    A webhook that has stopped gets its messages too. They wait for its next address.
    """
    if seat.campaign.month <= seat.month_at_start and seat.kinds_written.isdisjoint(_OF_INTEREST):
        return
    hooks = _webhooks(seat)
    openings = list(_openings(seat)) if any(hook.closes or hook.member_id for hook in hooks) else []
    for hook in hooks:
        if hook.closes:
            _tell_of_months(seat, hook, openings)
        if hook.decisions and hook.member_id and openings:
            # A close brings the answers that were dated for it.
            queue(seat, hook.channel, NoticeKind.POST)
        if hook.decisions and not hook.member_id and "decision" in seat.kinds_written:
            _tell_of_decision(seat, Channel(hook.channel))
        if "undo" in seat.kinds_written or _deadline_receded(seat, hook):
            hook.reminded_month = None


def move_deadline(seat: Seat, deadline: datetime, cause: Cause) -> None:
    """For a move that Margrave makes by itself. The channels are told, since no GM knows of it."""
    campaign = seat.campaign
    campaign.deadline = deadline
    timing = Timing(campaign.month, spelled(deadline, campaign.timezone))
    seat.clerk.note(None, timing_changed(cause, timing))
    for hook in _webhooks(seat):
        if hook.closes:
            queue_once(seat, hook.channel, NoticeKind.DEADLINE, CAUSES[cause])


def _deadline_receded(seat: Seat, hook: WebhookRow) -> bool:
    """A pause leaves the time that was left, so it earns no second reminder. A long extension does."""
    moved = "schedule" in seat.kinds_written and seat.campaign.deadline is not None
    return moved and not is_near(seat, hook.reminder_hours)


def _openings(seat: Seat) -> Iterator[_Opening]:
    campaign, now = seat.campaign, f"It is now {_month(seat, seat.campaign.month)}."
    for month in range(seat.month_at_start, campaign.month):
        if not skip_covering(seat.db, campaign.id, month):
            yield _Opening(f"{_month(seat, month)} has closed.", range(month, month + 1))
    for skip in latest_skips(seat.db, campaign.id, limit=1) if "skip" in seat.kinds_written else ():
        first, last = skip.first_month, skip.last_month
        closed = _month(seat, first) + (f" to {_month(seat, last)}" if last > first else "")
        yield _Opening(f"A time skip has closed {closed}. {now}", range(first, last + 1))
    if "undo" in seat.kinds_written:
        yield _Opening(now, None, list_news(notices.undos_since(seat.db, campaign.id, seat.seq_at_start)))


def _tell_of_months(seat: Seat, hook: WebhookRow, openings: Sequence[_Opening]) -> None:
    for text, months, why in openings:
        if hook.member_id and months:
            queue(seat, hook.channel, NoticeKind.REPORT, text, news_of=months)
        else:
            queue(
                seat,
                hook.channel,
                NoticeKind.OPENING,
                text,
                why,
                None if seat.campaign.hold_gazettes else months,
            )


def tell_of_gazettes(seat: Seat, months: range) -> None:
    """For gazettes that were held, and are now published."""
    first, last = _month(seat, months[0]), _month(seat, months[-1])
    text = f"The gazettes of {first} to {last} are out." if months[1:] else f"The gazette of {first} is out."
    for hook in all_matching(seat.db, WebhookRow, campaign_id=seat.campaign.id, closes=True, member_id=None):
        queue(seat, hook.channel, NoticeKind.GAZETTE, text, news_of=months)


def _tell_of_decision(seat: Seat, channel: Channel) -> None:
    """That a decision waits would itself give a march or a revolt away, so the table hears only of a lock."""
    if channel is Channel.GM:
        queue_desk(seat)
    elif seat.campaign.locked and "schedule" in seat.kinds_written:
        queue_once(
            seat, channel, NoticeKind.LOCK, f"The orders for {_month(seat, seat.campaign.month)} are locked."
        )


def _month(seat: Seat, month: int) -> str:
    return f"{plain(seat.rules.calendar.name_of(month))} (month {month})"
