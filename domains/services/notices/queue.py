"""The messages that wait, whatever is to send them.

One is queued in the transaction that it tells of, so none is lost and none is untrue. A sender claims the
oldest of a channel, and settles it afterwards.
"""

from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, and_, delete, func, update
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.storage.queries.members import Member
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.notices import NoticeRow

#: How long a sender has a message to itself. If its process dies, another sends the message after this.
CLAIM = timedelta(minutes=3)


class Channel(StrEnum):
    #: Every player reads it, so it is told only what all of them may see.
    TABLE = "table"
    GM = "gm"


class Kind(StrEnum):
    NEWS = "news"
    #: News of a month's opening. The deadline is added when it is sent.
    OPENING = "opening"
    #: It is worded when it is sent.
    REMINDER = "reminder"
    DECISION = "decision"
    #: The orders are locked.
    LOCK = "lock"
    #: Why Margrave has moved the deadline. The deadline is added when it is sent.
    DEADLINE = "deadline"


def messenger(server: Server, db: Session, campaign_id: str) -> Seat:
    """A seat for a worker that changes only messages, and so need not wait for the campaign's lock."""
    return Seat(server, db, db.get_one(CampaignRow, campaign_id), Member(None, "", gm=False))


def queue(
    seat: Seat, channel: Channel, kind: Kind, text: str = "", listing: str = "", news_of: range | None = None
) -> None:
    """``news_of`` names months whose news is to be listed."""
    seat.db.add(
        NoticeRow(
            campaign_id=seat.campaign.id,
            channel=channel.value,
            kind=kind.value,
            month=seat.campaign.month,
            text=text,
            listing=listing,
            first_month=news_of[0] if news_of else None,
            last_month=news_of[-1] if news_of else None,
            last_seq=seat.campaign.last_seq,
            send_at=seat.now,
        )
    )


def _of(seat: Seat, channel: Channel) -> ColumnElement[bool]:
    return and_(col(NoticeRow.campaign_id) == seat.campaign.id, col(NoticeRow.channel) == channel.value)


def queue_once(seat: Seat, channel: Channel, kind: Kind, text: str = "") -> None:
    """Unless one of this kind and month still waits."""
    if not waiting(
        seat, channel, col(NoticeRow.kind) == kind.value, col(NoticeRow.month) == seat.campaign.month
    ):
        queue(seat, channel, kind, text)


def waiting(seat: Seat, channel: Channel, *which: ColumnElement[bool]) -> int:
    return seat.db.exec(select(func.count()).where(_of(seat, channel), *which)).one()


def hurry(seat: Seat, channel: Channel) -> None:
    """Let the channel's messages go at once, whatever held them up."""
    held_up = update(NoticeRow).where(_of(seat, channel))
    seat.db.connection().execute(held_up.values(send_at=seat.now, attempts=0))


def discard(seat: Seat, channel: Channel, *which: ColumnElement[bool]) -> None:
    seat.db.connection().execute(delete(NoticeRow).where(_of(seat, channel), *which))


def due(now: datetime) -> SelectOfScalar[NoticeRow]:
    """Only the oldest message of each channel, so that they arrive in order."""
    oldest = select(func.min(NoticeRow.id)).group_by(col(NoticeRow.campaign_id), col(NoticeRow.channel))
    ready = col(NoticeRow.id).in_(oldest.correlate(None)), NoticeRow.send_at <= now
    return select(NoticeRow).where(*ready).order_by(col(NoticeRow.send_at))


def claim(db: Session, notice: NoticeRow, now: datetime) -> NoticeRow | None:
    """The message as it now stands, or None if another sender was quicker."""
    claimed = {"send_at": now + CLAIM, "attempts": notice.attempts + 1}
    won = db.connection().execute(update(NoticeRow).where(_untouched(notice)).values(claimed)).rowcount
    return NoticeRow.model_validate(notice, update=claimed) if won else None


def settle(db: Session, claimed: NoticeRow, again_at: datetime | None = None) -> None:
    """Without a time for another try, the message leaves the queue."""
    change = update(NoticeRow).values(send_at=again_at) if again_at else delete(NoticeRow)
    db.connection().execute(change.where(_untouched(claimed)))


def _untouched(notice: NoticeRow) -> ColumnElement[bool]:
    return and_(col(NoticeRow.id) == notice.id, col(NoticeRow.send_at) == notice.send_at)
