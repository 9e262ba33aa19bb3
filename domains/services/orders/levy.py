"""The levy of the month's order, as a ruler names and arms it unit by unit."""

from dataclasses import dataclass, replace

from domains.rules.battle.rules import kit_price
from domains.rules.battle.troops import Tier
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import funding_price
from domains.rules.realm.economy.levy import allowance, full_levy, unnamed
from domains.rules.realm.economy.order_warnings import warning_for
from domains.rules.realm.economy.orders import Focus, Muster, Order
from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.storage.queries.orders import read_order
from domains.storage.tables.domains import OrderRow

NO_LEVY = "Order Conscription first, alone or with Funding."


@dataclass(frozen=True, slots=True)
class Levy:
    given: Order
    #: The same, with the whole levy spelt out if it names no units.
    order: Order
    limits: dict[Tier, int]
    #: For each tier, a unit of the heads that are in none yet.
    left_over: list[Muster]
    kit_price: int
    funding_price: int
    treasury: int
    warning: str | None


@domain_query(Who.RULER)
def get_levy(seat: Seat, domain: Domain) -> Levy:
    row, month, rules = seat.db.get(OrderRow, domain.id), seat.campaign.month, seat.rules
    given = read_order(row.body) if row else None
    if given is None or given.work is not Focus.CONSCRIPTION:
        raise Conflict(NO_LEVY)
    units, limits = given.levy or full_levy(domain, rules, month), allowance(domain, rules)
    left = {tier: most - sum(it.count for it in units if it.tier is tier) for tier, most in limits.items()}
    return Levy(
        given,
        replace(given, levy=units),
        limits,
        left_over=[unnamed(tier, count, (), month) for tier, count in left.items() if count > 0],
        kit_price=sum(it.count * kit_price(it.kit, rules.war) for it in units),
        funding_price=funding_price(domain, rules),
        treasury=domain.treasury,
        warning=warning_for(domain, given, month, rules),
    )
