"""Finishing a queued message at the moment that it is sent, which may be weeks after it was queued."""

from sqlalchemy import ColumnElement, func

from domains.services.chronicle.news import told
from domains.services.core.seat import Seat
from domains.services.notices.discord import Message, listing, when
from domains.services.notices.queue import Kind
from domains.services.notices.reminder_rules import is_near, not_ordered
from domains.storage.queries.chronicle import public_news
from domains.storage.queries.journal import JOURNAL
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: More lines than any message has room for.
_MOST_LINES = 300
#: No news once the month is over.
_STALE = ("schedule", "undo", "skip")


def message_for(seat: Seat, notice: NoticeRow) -> Message | None:
    """None if there is no longer anything to say."""
    campaign = seat.campaign
    current = notice.month == campaign.month
    if notice.kind == Kind.REMINDER:
        return _reminder(seat, notice) if current else None
    if notice.kind == Kind.LOCK and not (current and campaign.locked):
        return None
    due = _due(seat) if notice.kind in (Kind.OPENING, Kind.DEADLINE) and current else ""
    if notice.kind == Kind.DEADLINE and not due:
        return None
    return Message(campaign.name, f"{notice.text} {due}".strip(), notice.listing or _news(seat, notice))


def list_news(seat: Seat, *which: ColumnElement[bool], dated: bool = False) -> str:
    query = public_news(seat.campaign.id, *which).add_columns(func.count().over().label("total"))
    news = seat.db.connection().execute(query.limit(_MOST_LINES)).all()
    items = [(f"Month {each.month}: " if dated else "") + told(each) for each in news]
    return listing(items, news[0].total if news else 0)


def _news(seat: Seat, notice: NoticeRow) -> str:
    """It is read now, so that it leaves out what has been hidden, retracted or undone meanwhile."""
    line, first, last = JOURNAL.c, notice.first_month, notice.last_month
    if first is None:
        return ""
    which = line.month.between(first, last), line.seq <= notice.last_seq, line.kind.not_in(_STALE)
    return list_news(seat, *which, dated=first != last)


def _due(seat: Seat) -> str:
    deadline = None if seat.campaign.locked else seat.campaign.deadline
    return f"Orders are due {when(deadline)}." if deadline and deadline > seat.now else ""


def _reminder(seat: Seat, notice: NoticeRow) -> Message | None:
    hook = seat.db.get_one(WebhookRow, (notice.campaign_id, notice.channel))
    near = is_near(seat, hook.reminder_hours)
    # One that a pause has overtaken is still owed.
    hook.reminded_month = notice.month if near else None
    if near and (late := not_ordered(seat)):
        text = f"{_due(seat)} These players have yet to order."
        return Message(seat.campaign.name, text, listing(late, len(late)))
    return None
