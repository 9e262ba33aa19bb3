"""Telling the GMs' channel that something new is on the desk, and a member that something waits for them."""

from datetime import timedelta

from domains.services.core.seat import Seat
from domains.services.notices.queue import Channel, NoticeKind, discard, own_channel, queue
from domains.storage.queries import notices
from domains.storage.queries.matching import first_matching
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: What comes within this time of the first thing goes into the same message.
BURST = timedelta(seconds=5)


def tell_gms(seat: Seat) -> None:
    """For what writes no line of the kind ``decision``. It is worded from the desk when it is sent."""
    seat.kinds_written.add("decision")


def tell_rulers(seat: Seat, domain_id: str | None, member_id: str | None = None) -> None:
    """And that member, as far as they get direct messages. Each is told only what is new for them."""
    for channel in notices.listening(seat.db, seat.campaign.id, domain_id, member_id):
        queue(seat, channel, NoticeKind.POST)


def end_direct_messages(seat: Seat, member_id: str) -> None:
    if hook := seat.db.get(WebhookRow, (seat.campaign.id, own_channel(member_id)), with_for_update=True):
        discard(seat, hook.channel)
        seat.db.delete(hook)
        seat.db.flush()


def queue_desk(seat: Seat) -> None:
    """A message that a sender has claimed may have been worded already, so only an untried one is joined.

    That one is replaced, and not left as it is, since a sender may claim it before this is committed.
    """
    hook = seat.db.get(WebhookRow, (seat.campaign.id, Channel.GM.value))
    if hook and hook.decisions:
        untried = {"kind": NoticeKind.DECISION.value, "attempts": 0}
        first = first_matching(
            seat.db, NoticeRow, campaign_id=hook.campaign_id, channel=hook.channel, **untried
        )
        send_at = first.send_at if first else seat.now + BURST
        if first:
            seat.db.expunge(first)
            discard(seat, Channel.GM, **untried)
        queue(seat, Channel.GM, NoticeKind.DECISION, send_at=send_at)
