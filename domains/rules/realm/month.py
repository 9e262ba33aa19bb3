"""Closing a month. Ruling: every domain finishes a step before any starts the next."""

from collections.abc import Mapping

from domains.rules.realm.army.training import train
from domains.rules.realm.army.upkeep import pay_upkeep
from domains.rules.realm.battles.aftermath import recover
from domains.rules.realm.battles.log import WarLog
from domains.rules.realm.construction.building import build
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import carry_out, order_in_force
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.economy.unrest import roll_unrest
from domains.rules.realm.effects.course import expire_effects
from domains.rules.realm.effects.payments import make_payments
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.news import announce
from domains.rules.realm.marches.arrivals import march_armies
from domains.rules.realm.revolts import fight_revolts


def close_month(
    before: Mapping[str, Domain], given: Mapping[str, Order], clerk: Clerk, war: WarLog | None = None
) -> dict[str, Domain]:
    """The domains after the close, by id. What happened, and with which dice, is left with the clerk."""
    domains = dict(before)

    orders: dict[str, Order] = {}
    for domain in _active(domains):
        orders[domain.id] = order_in_force(domain, given.get(domain.id), clerk)
        domains[domain.id] = carry_out(domain, orders[domain.id], clerk)
    domains |= make_payments(domains, clerk)

    for domain in _active(domains):
        domains[domain.id] = build(train(pay_upkeep(domain, clerk), clerk), clerk)

    war = war or WarLog()
    domains |= fight_revolts(domains, clerk, war)
    domains |= march_armies(domains, clerk, war)

    for domain in _active(domains):
        # A usurped domain that was conquered in this close had no focus, and rolls no unrest.
        if domain.id in orders:
            domains[domain.id] = roll_unrest(domain, orders[domain.id], clerk)

    domains |= {key: recover(domain) for key, domain in domains.items() if domain.holdings.wounds}
    domains |= expire_effects(domains, clerk)
    for domain in domains.values():
        announce(before[domain.id], domain, clerk)
    return domains


def _active(domains: Mapping[str, Domain]) -> list[Domain]:
    return [domain for domain in domains.values() if domain.active]
