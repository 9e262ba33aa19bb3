"""What a close needs for its wars, and what a conquest changes besides the domain."""

from collections.abc import Iterable, Mapping

from sqlalchemy import delete

from domains.rules.realm.battles.log import WarLog
from domains.rules.realm.domain import Domain
from domains.services.battles.records import rulers_by_domain, store_fought
from domains.services.characters.thrones import depose
from domains.services.core.seat import Seat
from domains.services.domains.editing import set_rulers
from domains.services.domains.losses import record_loss
from domains.storage.queries.orders import ORDERS


def open_war_log(seat: Seat, domains: Mapping[str, Domain]) -> WarLog:
    at_war = any(domain.holdings.marches for domain in domains.values())
    return WarLog(rulers_by_domain(seat) if at_war else {})


def record_war(seat: Seat, domains: Mapping[str, Domain], log: WarLog) -> None:
    store_fought(seat, log)
    # A conquered domain goes to those who ruled its conqueror when the fighting began.
    for conquered, victor in log.conquests.items():
        hand_to_victors(seat, domains[conquered], log.players(victor))
    seat.write_journal()


def hand_to_victors(seat: Seat, domain: Domain, player_ids: Iterable[str]) -> None:
    """Call it once the conquered domain is saved. The loser's order, throne and enlistments end."""
    depose(seat, domain.id)
    record_loss(seat, domain)
    seat.db.connection().execute(delete(ORDERS).where(ORDERS.c.domain_id == domain.id))
    set_rulers(seat, domain, sorted(player_ids), "Conquest")
