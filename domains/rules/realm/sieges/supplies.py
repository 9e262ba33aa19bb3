"""Supplies: what a domain starts with, stores laid in, hunger, and filling up after a siege."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.forts import FortKind, has
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import tax_in_force
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import sieges as words
from domains.rules.realm.sieges.state import Ending
from domains.rules.realm.world import World

STARTING_SUPPLIES, MOST_SUPPLIES = 3, 5
#: What a finished keep or castle adds.
KEEP_SUPPLIES = 1
HUNGER_DIE = 6
#: Shillings a head and close, for a supplied besieger.
RATIONS = 1


def usual_supplies(domain: Domain) -> int:
    """Without stores."""
    return STARTING_SUPPLIES + KEEP_SUPPLIES * has(domain, FortKind.KEEP)


def supplies_of(domain: Domain) -> int:
    return max(min(usual_supplies(domain) + domain.holdings.stores, MOST_SUPPLIES), 0)


def with_supplies(domain: Domain, supplies: int) -> Domain:
    return domain.with_holdings(stores=supplies - usual_supplies(domain))


def price_of_stores(domain: Domain, clerk: Clerk) -> int:
    """For one point."""
    return tax_in_force(domain, clerk)[0]


def lay_in_stores(domain: Domain, points: int, clerk: Clerk) -> Domain:
    domain.require_unbesieged("lay in stores")
    supplies = supplies_of(domain) + points
    if supplies > MOST_SUPPLIES:
        raise Illegal(f"Supplies never exceed {MOST_SUPPLIES}, and {domain.name} has {supplies_of(domain)}.")
    price = points * price_of_stores(domain, clerk)
    return with_supplies(clerk.book(domain, -price, words.stores_laid_in(supplies, price)), supplies)


def after_hunger(supplies: int, roll: int) -> int:
    return supplies - 1 if roll > supplies > 0 else supplies


def end_by_hunger(defender: int, besieger: int) -> Ending | None:
    """At 0 the besieger goes home. Otherwise, at 0 the defender surrenders."""
    return Ending.HUNGRY if not besieger else Ending.STARVED if not defender else None


def restock(before: World, world: World, clerk: Clerk) -> World:
    """Supplies rise by 1 to where they start without stores, at each close that no siege has touched."""
    filled = []
    for domain in world.domains.values():
        if domain.holdings.stores < 0 and not (domain.besieged or before.domains[domain.id].besieged):
            filled.append(with_supplies(domain, supplies_of(domain) + 1))
            clerk.note(domain, words.restocked(supplies_of(filled[-1])))
    return world.with_domains(filled) if filled else world
