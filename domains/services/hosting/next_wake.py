"""When a campaign next needs a worker. Every change to the campaign works this out anew."""

from datetime import datetime

from domains.storage.database import Session
from domains.storage.queries.members import everyone_is_ready
from domains.storage.tables.campaigns import CampaignRow


def set_next_wake(db: Session, campaign: CampaignRow, now: datetime) -> None:
    campaign.wake_at = due_at(db, campaign, now)


def due_at(db: Session, campaign: CampaignRow, now: datetime) -> datetime | None:
    if campaign.paused or campaign.locked or campaign.archived:
        return None
    if campaign.close_when_ready and everyone_is_ready(db, campaign.id, campaign.month):
        return now
    return campaign.deadline
