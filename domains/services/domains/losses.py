"""Domains that a player has lost to a conqueror, and whose records until then stay theirs to read."""

from domains.rules.realm.domain import Domain
from domains.services.core.problems import Forbidden
from domains.services.core.seat import Seat
from domains.storage.queries.rulers import last_losses


def months_of_loss(seat: Seat) -> dict[str, int]:
    """The month in which the member last lost each domain, for those that they do not rule again."""
    if seat.member.gm:
        return {}
    return {key: month for key, month in seat.read_once(last_losses) if key not in seat.member.ruled}


def require_records(seat: Seat, domain: Domain, month: int = 1) -> None:
    """The member must read the domain's books, or have kept it until this month at least."""
    lost_in = None if seat.sight.reads_books(domain) else months_of_loss(seat).get(domain.id)
    if lost_in is None:
        seat.require_books(domain)
    elif month > lost_in:
        raise Forbidden(
            f"You lost {domain.name} in month {lost_in}. Its later reports are for its new rulers."
        )
