"""Discord users' seats and invitations, and the bot's stored buttons."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlmodel import Session, col, select

from domains.storage.bulk import stored_time, upsert_rows
from domains.storage.tables.accounts import MemberRow, TokenRow
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.discord import DiscordControlRow, DiscordInvitationRow, DiscordLinkRow

CONTROLS_KEPT_FOR = timedelta(days=90)
CONTROLS, INVITATIONS = table_of(DiscordControlRow), table_of(DiscordInvitationRow)


def links_of(db: Session, user_id: str) -> Sequence[tuple[DiscordLinkRow, MemberRow, CampaignRow]]:
    query = (
        select(DiscordLinkRow, MemberRow, CampaignRow)
        .join(MemberRow, col(MemberRow.id) == DiscordLinkRow.member_id)
        .join(CampaignRow, col(CampaignRow.id) == DiscordLinkRow.campaign_id)
        .join(TokenRow, col(TokenRow.digest) == DiscordLinkRow.digest)
    )
    return db.exec(query.where(DiscordLinkRow.user_id == user_id).order_by(CampaignRow.name)).all()


def waiting_invitations(
    db: Session, now: datetime, *, user_id: str | None = None, campaign_id: str | None = None
) -> Sequence[tuple[DiscordInvitationRow, MemberRow, CampaignRow]]:
    """One user's, or else one campaign's. Codes are left out."""
    query = (
        select(DiscordInvitationRow, MemberRow, CampaignRow)
        .join(MemberRow, col(MemberRow.id) == DiscordInvitationRow.member_id)
        .join(CampaignRow, col(CampaignRow.id) == MemberRow.campaign_id)
        .where(INVITATIONS.c.expires_at > now, INVITATIONS.c.user_id.is_not(None))
    )
    whose = INVITATIONS.c.user_id == user_id if user_id else col(CampaignRow.id) == campaign_id
    return db.exec(query.where(whose).order_by(CampaignRow.name)).all()


def delete_expired_invitations(db: Session, now: datetime) -> None:
    db.connection().execute(delete(INVITATIONS).where(INVITATIONS.c.expires_at <= now))


def controls_since(db: Session, ids: Collection[str], since: datetime) -> set[str]:
    return set(db.scalars(select(CONTROLS.c.id).where(CONTROLS.c.id.in_(ids), CONTROLS.c.at >= since)))


def store_controls(db: Session, bodies: Mapping[str, str], now: datetime) -> None:
    time = stored_time(db, now)
    upsert_rows(db, CONTROLS, ("id", "body", "at"), [(*each, time) for each in sorted(bodies.items())])


def forget_old_controls(db: Session, now: datetime) -> None:
    old = select(CONTROLS.c.id).where(CONTROLS.c.at < now - CONTROLS_KEPT_FOR)
    db.connection().execute(delete(CONTROLS).where(CONTROLS.c.id.in_(old.with_for_update(skip_locked=True))))
