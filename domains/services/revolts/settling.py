"""Ending a revolt as it was played, without a battle."""

from typing import Literal

from domains.rules.base.fields import Reason
from domains.rules.realm import revolts
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording.revolts import dispersed, settled_by_gm
from domains.services.battles.forces import open_revolt
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN, Stale
from domains.services.core.transactions import Who, domain_command
from domains.services.domains.views import DomainBooks, books
from domains.services.treaties.standing import end_if_fallen


class Settlement(Request):
    outcome: Literal["put_down", "usurped"]
    reason: Reason


@domain_command(Who.GM)
def settle_revolt(seat: Seat, domain: Domain, revolt_id: str, settlement: Settlement) -> DomainBooks:
    won = settlement.outcome == "put_down"
    if seat.shown.differs("disbanding", domain.troops) and not won:
        raise Stale(f"The troops of {domain.name} now number {domain.troops:,}. {AGAIN}", ["disbanding"])
    told = settled_by_gm(open_revolt(domain, revolt_id).rebels, won)
    return books(seat, settle(seat, domain, revolt_id, won, told, settlement.reason))


def settle(seat: Seat, domain: Domain, revolt_id: str, put_down: bool, told: Told, reason: str) -> Domain:
    """End an open revolt, note ``told`` and save the domain. Rebels who win take it, or disperse."""
    revolt, engaged = open_revolt(domain, revolt_id), domain.holdings.engaged
    if engaged and revolt.id in engaged.revolt_ids:
        raise Conflict("This revolt is being played at the table. Finish or abandon that battle first.")
    if revolt.disperse and not put_down:
        seat.clerk.note(domain, dispersed(opposed=True), reason=reason)
        return seat.save(domain, revolts.put_down(domain, revolt))
    if engaged and not put_down:
        raise Conflict(f"{domain.name} is in a battle that is not finished. End that one before it falls.")
    seat.clerk.note(domain, told, reason=reason)
    after = revolts.put_down(domain, revolt) if put_down else revolts.fall_to_rebels(domain, seat.clerk)
    end_if_fallen(seat, after)
    return seat.save(domain, after)
