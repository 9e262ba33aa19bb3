"""When a reminder is in season."""

from datetime import datetime, timedelta

from domains.services.core.seat import Seat
from domains.storage.tables.campaigns import MonthRow


def in_season(now: datetime, opened: datetime, deadline: datetime, hours: int) -> bool:
    """In a short month the reminder waits for half of it to pass."""
    return timedelta() < deadline - now <= min(timedelta(hours=hours), (deadline - opened) / 2)


def is_near(seat: Seat, hours: int) -> bool:
    campaign = seat.campaign
    if campaign.deadline is None or campaign.locked or campaign.frozen or campaign.archived:
        return False
    opened = seat.db.get_one(MonthRow, (campaign.id, campaign.month)).opened_at
    return in_season(seat.now, opened, campaign.deadline, hours)
