"""Accounting for the troops of a domain that falls. Call these before the troops are taken away."""

from collections.abc import Sequence

from domains.rules.battle.troops import Unit
from domains.rules.realm.allies.exile import go_into_exile
from domains.rules.realm.army.unit_list import labels
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import battles, marches
from domains.rules.realm.marches.troops_and_engines import at_home, counted, units_of


def tell_of_garrison(domain: Domain, clerk: Clerk) -> None:
    if units := at_home(domain, domain.holdings.units):
        clerk.note(domain, battles.garrison_disbanded(_roll_call(domain, units)))
    tell_of_stragglers(domain, clerk)


def tell_of_stragglers(domain: Domain, clerk: Clerk) -> None:
    if fled := domain.holdings.stragglers:
        clerk.note(domain, battles.stragglers_scattered([(unit.name, unit.count) for unit in fled]))


def lose_marches(domain: Domain, clerk: Clerk) -> Domain:
    """Some go into exile. The report tells of the others' end, and the caller ``scatter``s them."""
    domain = go_into_exile(domain, clerk)
    for march in domain.holdings.marches:
        if not march.away:
            clerk.note(domain, marches.dropped_with_home())
        elif (units := units_of(domain, march)) or march.engines:
            clerk.note(domain, marches.scattered(_roll_call(domain, units), counted(march.engines)))
    return domain


def _roll_call(domain: Domain, units: Sequence[Unit]) -> battles.RollCall:
    called = labels(domain)
    return [(called[unit.id], unit.count) for unit in units]
