"""The messages that wait for Discord, and the reminders that are owed."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, delete, func, update
from sqlmodel import Session, col, select

from domains.storage.queries.chronicle import public_news
from domains.storage.queries.domains import ACTIVE, BESIEGED, DOMAINS
from domains.storage.queries.draws import DILEMMAS
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.lines import Found
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.sieges import known_targets
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import OPEN_MONTH, CampaignRow, MonthRow
from domains.storage.tables.discord import DiscordLinkRow
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: How long a sender has a message to itself. If its process dies, another sends the message after this.
CLAIM = timedelta(minutes=3)

#: More lines than any message has room for.
_MOST_LINES = 300
_NOTICE, _HOOK = table_of(NoticeRow).c, table_of(WebhookRow).c


class Linked(NamedTuple):
    member_id: str
    name: str
    gm: bool
    user_id: str


def linked(db: Session, campaign_id: str) -> list[Linked]:
    """The members who have a Discord account."""
    links = table_of(DiscordLinkRow)
    query = MEMBERS.join(links).select().with_only_columns(*MEMBERS.c["id", "name", "gm"], links.c.user_id)
    query = query.where(links.c.campaign_id == campaign_id).order_by(MEMBERS.c.name)
    return list(map(Linked._make, db.connection().execute(query)))


def listening(db: Session, campaign_id: str, domain_id: str | None, member_id: str | None) -> Sequence[str]:
    """The channels of that domain's rulers and of that member, if they get letters as direct messages."""
    rulers = select(RULERS.c.member_id).where(RULERS.c.domain_id == (domain_id or ""))
    query = select(_HOOK.channel).where(_HOOK.campaign_id == campaign_id, _HOOK.decisions, ~_HOOK.dead)
    return db.exec(query.where(_HOOK.member_id.in_(rulers) | (_HOOK.member_id == (member_id or "")))).all()


def unordered(db: Session, sight: Sight, limit: int) -> Sequence[tuple[str, str]]:
    """The id and name of each of the member's domains that owes an order."""
    query = select(DOMAINS.c.id, DOMAINS.c.name).outerjoin(ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
    query = query.where(sight.ruled_domains(), ACTIVE, ~BESIEGED, ORDERS.c.domain_id.is_(None))
    return db.exec(query.order_by(DOMAINS.c.name_key).limit(limit)).all()


def due(db: Session, now: datetime) -> Sequence[tuple[NoticeRow, str]]:
    """Only the oldest message of each channel that works, so that they arrive in order, with its address.

    Direct messages come last, for there may be many.
    """
    oldest = select(func.min(_NOTICE.id)).group_by(_NOTICE.campaign_id, _NOTICE.channel).correlate(None)
    its_own = and_(_HOOK.campaign_id == _NOTICE.campaign_id, _HOOK.channel == _NOTICE.channel)
    ready = _NOTICE.id.in_(oldest), _NOTICE.send_at <= now, ~_HOOK.dead
    query = select(NoticeRow, _HOOK.url).join(WebhookRow, its_own).where(*ready)
    return db.exec(query.order_by(_HOOK.member_id.is_not(None), _NOTICE.send_at)).all()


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
    return and_(_NOTICE.id == notice.id, _NOTICE.send_at == notice.send_at)


def hurry(db: Session, hook: WebhookRow, now: datetime) -> None:
    """Let the channel's messages go at once, whatever held them up."""
    held_up = update(NoticeRow).filter_by(campaign_id=hook.campaign_id, channel=hook.channel)
    db.connection().execute(held_up.values(send_at=now, attempts=0))


def unreminded(db: Session, now: datetime) -> Sequence[tuple[WebhookRow, datetime, datetime]]:
    """Each webhook that has yet to remind of a coming deadline, with its month's opening and deadline."""
    campaign = table_of(CampaignRow).c
    query = (
        select(WebhookRow, col(MonthRow.opened_at), campaign.deadline)
        .join(CampaignRow, _HOOK.campaign_id == campaign.id)
        .join(MonthRow, OPEN_MONTH)
        .where(campaign.deadline > now, campaign.month.is_distinct_from(_HOOK.reminded_month))
        .where(~_HOOK.dead, ~campaign.locked, ~campaign.archived, ~campaign.frozen)
    )
    return db.exec(query).all()


def not_ordered(db: Session, campaign_id: str) -> list[str]:
    """Or has a dilemma to answer. Each player once, and no domain: who plays which is in the books."""
    public = Sight.public(campaign_id)
    shut_in = DOMAINS.c.id.in_(known_targets(public))
    undecided = DOMAINS.c.id.in_(select(DILEMMAS.c.domain_id).filter_by(campaign_id=campaign_id, answer=None))
    query = (
        select(MEMBERS.c.name)
        .distinct()
        .join_from(DOMAINS, RULERS, RULERS.c.domain_id == DOMAINS.c.id)
        .join(MEMBERS, MEMBERS.c.id == RULERS.c.member_id)
        .outerjoin(ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
        .where(public.seen_domains(), ACTIVE, (ORDERS.c.domain_id.is_(None) & ~shut_in) | undecided)
    )
    return sorted(db.connection().scalars(query), key=str.casefold)


def undos_since(db: Session, campaign_id: str, seq: int) -> Sequence[Found]:
    """The first lines, each with the ``total`` of all."""
    query = public_news(campaign_id, JOURNAL.c.seq > seq, JOURNAL.c.kind == "undo")
    return (
        db.connection()
        .execute(query.add_columns(func.count().over().label("total")).limit(_MOST_LINES))
        .all()
    )
