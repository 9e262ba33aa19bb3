"""Domains that a player has lost to a conqueror, and whose records until then stay theirs to read."""

from sqlalchemy import func, insert, select

from domains.rules.realm.domain import Domain
from domains.services.core.problems import Forbidden
from domains.services.core.seat import Seat
from domains.storage.queries.domains import LOSSES
from domains.storage.queries.journal import HISTORY
from domains.storage.queries.members import RULERS
from domains.storage.queries.rulers import last_losses


def record_loss(seat: Seat, domain: Domain) -> None:
    """Call it once the conquest is told, and before the domain changes hands."""
    seat.write_journal()
    campaign, connection = seat.campaign, seat.db.connection()
    last_closed = connection.scalar(select(func.max(HISTORY.c.month)).where(HISTORY.c.domain_id == domain.id))
    loss = {"campaign_id": campaign.id, "domain_id": domain.id, "seq": campaign.last_seq}
    loss |= {"month": campaign.month, "last_closed": last_closed or 0}
    if losers := connection.scalars(select(RULERS.c.member_id).where(RULERS.c.domain_id == domain.id)).all():
        connection.execute(insert(LOSSES), [loss | {"member_id": each} for each in losers])


def months_of_loss(seat: Seat) -> dict[str, int]:
    """The month in which the member last lost each domain, for those that they do not rule again."""
    if seat.member.gm:
        return {}
    return {key: month for key, month in last_losses(seat.db, seat.sight) if key not in seat.member.ruled}


def require_records(seat: Seat, domain: Domain, month: int = 1) -> None:
    """The member must read the domain's books, or have kept it until this month at least."""
    lost_in = None if seat.sight.reads_books(domain) else months_of_loss(seat).get(domain.id)
    if lost_in is None:
        seat.require_books(domain)
    elif month > lost_in:
        raise Forbidden(
            f"You lost {domain.name} in month {lost_in}. Its later reports are for its new rulers."
        )
