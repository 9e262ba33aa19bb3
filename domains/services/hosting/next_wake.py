"""When a campaign next needs a worker. Every change to the campaign works this out anew."""

from datetime import datetime

from sqlalchemy import Select, select
from sqlmodel import Session

from domains.storage.queries.domains import ACTIVE, DOMAINS
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.tables.campaigns import CampaignRow


def set_alarm(db: Session, campaign: CampaignRow, now: datetime) -> None:
    campaign.wake_at = due_at(db, campaign, now)


def due_at(db: Session, campaign: CampaignRow, now: datetime) -> datetime | None:
    if campaign.paused or campaign.locked or campaign.archived:
        return None
    if campaign.close_when_ready and _everyone_is_ready(db, campaign):
        return now
    return campaign.deadline


def awaited_players(campaign_id: str) -> Select[int | None]:
    """The ``ready_month`` of each player who rules an active domain, once for each such domain."""
    return (
        select(MEMBERS.c.ready_month)
        .select_from(MEMBERS.join(RULERS).join(DOMAINS))
        .where(MEMBERS.c.campaign_id == campaign_id, ~MEMBERS.c.gm, ACTIVE)
    )


def _everyone_is_ready(db: Session, campaign: CampaignRow) -> bool:
    """With nobody to wait for, a month never closes early."""
    db.flush()
    return set(db.connection().scalars(awaited_players(campaign.id).distinct())) == {campaign.month}
