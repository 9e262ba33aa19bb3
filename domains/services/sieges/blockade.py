"""Refusing money for a besieged domain, without telling of a siege that is a secret."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.services.core.seat import Seat
from domains.storage.queries.sieges import open_sieges


def refuse_if_secretly_besieged(seat: Seat, domain: Domain) -> None:
    """For one who knows of the siege, the rule's own refusal follows and names it."""
    if not domain.besieged:
        return
    if all(each.target_id != domain.id for each in open_sieges(seat.db, seat.sight, domain_id=domain.id)):
        raise Illegal(f"No money can reach {domain.name} just now.")
