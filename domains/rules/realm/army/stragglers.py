"""Stragglers: what is left of a broken unit, which comes home unarmed at the next close."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.battle.results import UnitResult
from domains.rules.realm.army import unit_list
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import battles


def flee(domain: Domain, results: Mapping[str, UnitResult], clerk: Clerk) -> Domain:
    """Call it before the losses are taken off. Ruling: a usurped domain's rebels have no home to make for."""
    fled = tuple(
        replace(unit, id=clerk.new_id(domain, "unit"), count=result.stragglers, kit=())
        for unit in domain.holdings.units
        if (result := results.get(unit.id)) and result.stragglers
    )
    if not (fled and domain.active):
        return domain
    clerk.note(domain, battles.stragglers_fled([(unit.name, unit.count) for unit in fled]))
    return domain.with_holdings(stragglers=(*domain.holdings.stragglers, *fled))


def come_home(domain: Domain, clerk: Clerk) -> Domain:
    """Ruling: they join like troops who have no orders. With none, and no room for a unit, they wait."""
    waiting, home = [], []
    for unit in domain.holdings.stragglers:
        if hosts := unit_list.units_to_join(domain, unit):
            domain = unit_list.reinforce(domain, hosts[0], unit.count)
        elif unit_list.places(domain):
            domain = unit_list.add(domain, unit)
        else:
            waiting.append(unit)
            continue
        home.append((unit.name, unit.count))
    if not home:
        return domain
    clerk.note(domain, battles.stragglers_came_home(home))
    return domain.with_holdings(stragglers=tuple(waiting))
