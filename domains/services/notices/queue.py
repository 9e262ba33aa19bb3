"""Messages are queued in the transaction that they tell of, so none is lost and none is untrue.

The channel is the whole table's, so a message holds only the public news.
"""

from sqlalchemy import ColumnElement, func, select
from sqlmodel import col

from domains.services.news import public_news, told
from domains.services.notices.discord import message, plain, when
from domains.services.seat import Seat
from domains.storage.journal import JOURNAL
from domains.storage.skips import skip_covering
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: More lines than any message has room for.
_MOST_LINES = 300
#: No news once the month is over.
_STALE = ("schedule", "undo")
_TOLD_AT_ONCE = frozenset({"skip", "undo"})


def queue(seat: Seat, body: str) -> None:
    seat.db.add(NoticeRow(campaign_id=seat.campaign.id, body=body, send_at=seat.now))


def headline(seat: Seat, hook: WebhookRow, text: str) -> str:
    campaign = seat.campaign
    link = f"{seat.server.public_url or hook.origin}/campaigns/{campaign.id}"
    return f"**{plain(campaign.name)}**: {text}\n<{link}>"


def queue_notices(seat: Seat) -> None:
    """Tell of what the seat has done, once its journal is written."""
    closed = range(seat.month_at_start, seat.campaign.month)
    if not closed and seat.kinds_written.isdisjoint({"decision", *_TOLD_AT_ONCE}):
        return
    hook = seat.db.get(WebhookRow, seat.campaign.id)
    if hook is None or hook.dead:
        return
    if hook.closes:
        for month in closed:
            if not skip_covering(seat.db, seat.campaign.id, month):
                news = JOURNAL.c.month == month, JOURNAL.c.kind.not_in(_STALE)
                _tell(seat, hook, f"{_month(seat, month)} has closed.", *news)
        if not seat.kinds_written.isdisjoint(_TOLD_AT_ONCE):
            just_now = JOURNAL.c.seq > seat.seq_at_start, JOURNAL.c.kind.in_(_TOLD_AT_ONCE)
            _tell(seat, hook, f"It is now {_month(seat, seat.campaign.month)}.", *just_now)
    if hook.decisions and "decision" in seat.kinds_written:
        # What the decision is stays behind the screen.
        body = message(headline(seat, hook, "A decision waits for the GM."))
        if not seat.db.scalar(select(col(NoticeRow.id)).where(col(NoticeRow.body) == body).limit(1)):
            queue(seat, body)


def _month(seat: Seat, month: int) -> str:
    return f"{plain(seat.rules.calendar.name_of(month))} (month {month})"


def _tell(seat: Seat, hook: WebhookRow, text: str, *which: ColumnElement[bool]) -> None:
    query = public_news(seat.campaign.id, *which).add_columns(func.count().over().label("total"))
    rows = seat.db.connection().execute(query.limit(_MOST_LINES)).all()
    if seat.campaign.deadline:
        text += f" Orders are due {when(seat.campaign.deadline)}."
    queue(seat, message(headline(seat, hook, text), list(map(told, rows)), rows[0].total if rows else 0))
