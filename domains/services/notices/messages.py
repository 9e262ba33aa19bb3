"""Finishing a queued message at the moment that it is sent, which may be weeks after it was queued."""

from collections.abc import Sequence

from domains.services.chronicle.news import told
from domains.services.core.seat import Seat
from domains.services.gazette.messages import posted
from domains.services.notices.discord import Message, listing, when
from domains.services.notices.queue import NoticeKind
from domains.services.notices.reminders import is_still_owed
from domains.services.sieges.waiting import unchosen
from domains.storage.queries import notices
from domains.storage.queries.lines import Found
from domains.storage.queries.sight import Sight
from domains.storage.tables.notices import NoticeRow, WebhookRow


def message_for(seat: Seat, notice: NoticeRow) -> Message | None:
    """None if there is no longer anything to say."""
    campaign = seat.campaign
    current = notice.month == campaign.month
    if notice.kind == NoticeKind.REMINDER:
        return _reminder(seat, notice)
    if notice.kind == NoticeKind.LOCK and not (current and campaign.locked):
        return None
    deadline = due(seat) if notice.kind in (NoticeKind.OPENING, NoticeKind.DEADLINE) and current else ""
    if notice.kind == NoticeKind.DEADLINE and not deadline:
        return None
    news = notice.listing or _news(seat, notice)
    if notice.kind == NoticeKind.GAZETTE and not news:
        return None
    return Message(campaign.name, f"{notice.text} {deadline}".strip(), news)


def list_news(news: Sequence[Found]) -> str:
    return listing([told(each) for each in news], news[0].total if news else 0)


def _news(seat: Seat, notice: NoticeRow) -> str:
    if notice.first_month is None or notice.last_month is None:
        return ""
    return posted(seat, range(notice.first_month, notice.last_month + 1), notice.last_seq or 0)


def due(seat: Seat) -> str:
    deadline = None if seat.campaign.locked else seat.campaign.deadline
    return f"Orders are due {when(deadline)}." if deadline and deadline > seat.now else ""


def _reminder(seat: Seat, notice: NoticeRow) -> Message | None:
    if not is_still_owed(seat, seat.db.get_one(WebhookRow, (notice.campaign_id, notice.channel)), notice):
        return None
    # A siege with a hidden side is no news for the table.
    choosing = {name for it in unchosen(seat, Sight.public(seat.campaign.id)) for name in it.players.values()}
    if late := sorted(choosing.union(notices.not_ordered(seat.db, seat.campaign.id)), key=str.casefold):
        # The words depend on the house rules alone, so they do not say who has a dilemma.
        owed = "order, or to answer a dilemma" if seat.rules.realm.event_die else "order"
        owed += ", or to choose in a siege" * bool(choosing)
        text = f"{due(seat)} These players have yet to {owed}."
        return Message(seat.campaign.name, text, listing(late, len(late)))
    return None
