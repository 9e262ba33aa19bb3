"""The messages that wait, whatever is to send them.

One is queued in the transaction that it tells of, so none is lost and none is untrue. A sender claims the
oldest of a channel, and settles it afterwards.
"""

from datetime import datetime
from enum import StrEnum

from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.storage.database import Session
from domains.storage.queries.matching import count_matching, delete_matching
from domains.storage.queries.members import Member
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.notices import NoticeRow


class Channel(StrEnum):
    #: Every player reads it, so it is told only what all of them may see.
    TABLE = "table"
    GM = "gm"


class NoticeKind(StrEnum):
    NEWS = "news"
    #: News of a month's opening. The deadline is added when it is sent.
    OPENING = "opening"
    #: Gazettes that a GM had held.
    GAZETTE = "gazette"
    #: It is worded when it is sent.
    REMINDER = "reminder"
    #: What is new on the desk. It too is worded when it is sent.
    DECISION = "decision"
    #: The orders are locked.
    LOCK = "lock"
    #: Why Margrave has moved the deadline. The deadline is added when it is sent.
    DEADLINE = "deadline"
    #: One member's report of some months.
    REPORT = "report"
    #: One member's new letters, answers and proposals. It stays until it has told of each.
    POST = "post"


def own_channel(member_id: str) -> str:
    """A member's direct messages, which queue like a ``Channel``."""
    return f"member:{member_id}"


def messenger(server: Server, db: Session, campaign_id: str) -> Seat:
    """A seat for a worker that changes only messages, and so need not wait for the campaign's lock."""
    return Seat(server, db, db.get_one(CampaignRow, campaign_id), Member(None, "", gm=False))


def queue(
    seat: Seat,
    channel: str,
    kind: NoticeKind,
    text: str = "",
    listing: str = "",
    news_of: range | None = None,
    send_at: datetime | None = None,
) -> None:
    """``news_of`` names months whose news is to be listed."""
    seat.db.add(
        NoticeRow(
            campaign_id=seat.campaign.id,
            channel=str(channel),
            kind=kind.value,
            month=seat.campaign.month,
            text=text,
            listing=listing,
            first_month=news_of[0] if news_of else None,
            last_month=news_of[-1] if news_of else None,
            last_seq=seat.campaign.last_seq,
            send_at=send_at or seat.now,
        )
    )


def queue_once(seat: Seat, channel: str, kind: NoticeKind, text: str = "") -> None:
    """Unless one of this kind and month still waits."""
    if not waiting(seat, channel, kind=kind.value, month=seat.campaign.month):
        queue(seat, channel, kind, text)


def waiting(seat: Seat, channel: str, **cells: object) -> int:
    return count_matching(seat.db, NoticeRow, campaign_id=seat.campaign.id, channel=str(channel), **cells)


def discard(seat: Seat, channel: str, **cells: object) -> None:
    delete_matching(seat.db, NoticeRow, campaign_id=seat.campaign.id, channel=str(channel), **cells)
