"""What stock structures do under the house rule ``buildings``."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from sys import maxsize

from domains.rules.base import limits
from domains.rules.realm.construction.rules import Building
from domains.rules.realm.construction.state import Project, Works
from domains.rules.realm.domain import Domain
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.rulebook import RealmRules


def building_for(structure: str, rules: RealmRules) -> Building | None:
    table = rules.building_table if rules.buildings else ()
    return next((row for row in table if row.structure == structure), None)


def counting(structures: Iterable[Project], rules: RealmRules) -> Iterator[tuple[Project, Building]]:
    """Ruling: only the first few of a kind count, so that no income feeds on itself."""
    seen: dict[str, int] = {}
    for each in structures if rules.buildings else ():
        if row := building_for(each.terms.structure, rules):
            seen[row.structure] = seen.get(row.structure, 0) + 1
            if seen[row.structure] <= row.most:
                yield each, row


def with_incomes(works: Works, rules: RealmRules) -> Works:
    """With the table's income added to each one's own. It is for reckoning, and is never stored."""
    found = counting((*works.structures, *works.projects), rules)
    if not (added := {each.id: row.income for each, row in found if row.income}):
        return works

    def earning(each: Project) -> Project:
        income = min(each.terms.income + added.get(each.id, 0), limits.MONEY)
        return replace(each, terms=replace(each.terms, income=income)) if each.id in added else each

    return Works(tuple(map(earning, works.projects)), tuple(map(earning, works.structures)))


def effects_on(domain: Domain, rules: RealmRules) -> tuple[Effect, ...]:
    """Its lasting effects, and those of its buildings."""
    holdings = domain.holdings
    if not (holdings.works.structures and rules.buildings):
        return holdings.effects
    return *holdings.effects, *building_effects(holdings.works.structures, rules)


def building_effects(structures: Iterable[Project], rules: RealmRules) -> Iterator[Effect]:
    """Ruling: one that a close finishes counts from the next, so that a focus does what its card promised."""
    for each, row in counting(structures, rules):
        if each.finished and (row.tax_percent or row.growth_roll or row.unrest_roll):
            first = each.finished.month + (each.started is not None)
            yield Effect(
                each.id, each.name, first, maxsize, row.tax_percent, row.growth_roll, row.unrest_roll
            )
