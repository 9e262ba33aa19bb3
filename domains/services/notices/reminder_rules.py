"""When a reminder is in season, and whom it names."""

from datetime import datetime, timedelta

from sqlalchemy import select

from domains.services.core.seat import Seat
from domains.storage.queries.domains import ACTIVE, DOMAINS
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.sight import Sight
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


def not_ordered(seat: Seat) -> list[str]:
    """Each player once, and no domain: who plays which, and how many, is in the books."""
    query = (
        select(MEMBERS.c.name)
        .distinct()
        .join_from(DOMAINS, RULERS, RULERS.c.domain_id == DOMAINS.c.id)
        .join(MEMBERS, MEMBERS.c.id == RULERS.c.member_id)
        .outerjoin(ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
        .where(Sight.public(seat.campaign.id).seen_domains(), ACTIVE, ORDERS.c.domain_id.is_(None))
    )
    return sorted(seat.db.connection().scalars(query), key=str.casefold)
