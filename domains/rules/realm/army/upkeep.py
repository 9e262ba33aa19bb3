"""The house rule of upkeep: troops that cannot be paid desert."""

from fractions import Fraction

from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.army import unit_list
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import payable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import army
from domains.rules.realm.rulebook import Rulebook, portion


def upkeep_for(heads: int, rules: Rulebook) -> int:
    return portion(heads, rules.realm.upkeep_per_head)


def heads_paid_by(treasury: int, rules: Rulebook) -> int:
    """How many stay when the treasury cannot pay them all."""
    return treasury // Fraction(str(rules.realm.upkeep_per_head))


def pay_upkeep(domain: Domain, clerk: Clerk) -> Domain:
    """Ruling: a still domain earns nothing, and its garrison asks for nothing."""
    if not clerk.rules.realm.upkeep_per_head or not domain.holdings.units or domain.still:
        return domain
    if upkeep_for(domain.troops, clerk.rules) > domain.treasury:
        domain = _desert(domain, domain.troops - heads_paid_by(domain.treasury, clerk.rules), clerk)
    if pay := payable(upkeep_for(domain.troops, clerk.rules), domain.treasury):
        domain = clerk.book(domain, -pay, army.upkeep_paid(pay, domain.troops))
    return domain


def _desert(domain: Domain, unpaid: int, clerk: Clerk) -> Domain:
    before = domain
    for unit in first_to_go(domain):
        if not unpaid:
            break
        count = min(unpaid, unit.count)
        clerk.note(domain, army.deserted(unit_list.labelled(before, unit), count))
        domain, unpaid = unit_list.lose(domain, unit, count), unpaid - count
    return domain


def first_to_go(domain: Domain) -> list[Unit]:
    """Lowest tier first. Ruling: newest first within a tier, individuals last, and none in mid-battle."""
    fighting = domain.holdings.engaged.unit_ids if domain.holdings.engaged else ()
    units = (unit for unit in reversed(domain.holdings.units) if unit.id not in fighting)
    return sorted(units, key=lambda unit: (unit.individual, list(Tier).index(unit.tier)))
