"""The troops that a domain can spare for a march, and still hold a revolt."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domains.rules.battle.troops import Unit
from domains.rules.realm.army.unit_list import places
from domains.rules.realm.battles.clash import Contingent
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.rulebook import portion
from domains.rules.realm.stewards.doctrine import Doctrine
from domains.rules.realm.stewards.guard import Guard, chance_to_lose

#: Those who stay may lose a revolt this often. It comes to that only if the host is lost as one rises.
HOME_RISK = 0.01
#: No unit is split to send a smaller share of it.
LEAST_SHARE = 0.1


def host_of(domain: Domain, doctrine: Doctrine) -> Contingent:
    """Ruling: the worst armed stay at home, with the characters and any engine that needs a wall.

    Its units have the heads that go, and at most one is only a part of the domain's.
    """
    holdings, armoury, realm = domain.holdings, doctrine.armoury, doctrine.rules.realm
    waiting = sum(each.rebels for each in holdings.revolts if not each.disperse)
    rebels = max(portion(realm.populace(domain.siz), realm.revolt_share), waiting)
    formed = [unit for unit in holdings.units if not unit.individual]
    formed.sort(key=lambda unit: (armoury.kind(unit).price, armoury.kind(unit).hp, -unit.count))

    def holds(heads: int) -> bool:
        bodies, _ = Guard(domain, _first(formed, heads), armoury, wounded=False)[0]
        return chance_to_lose(bodies, rebels) <= HOME_RISK

    if not holds(total := heads_of(formed)):
        return Contingent(domain, (), ())
    staying = {unit.id: unit.count for unit in _first(formed, bisect_left(range(total), True, key=holds))}
    least = LEAST_SHARE if places(domain) else 1
    going = tuple(
        replace(unit, count=spare)
        for unit in holdings.units
        if (spare := unit.count - staying.get(unit.id, 0)) >= least * unit.count
    )
    war = doctrine.rules.war
    engines = tuple(each for each in holdings.batteries if not war.engine(each.engine).needs_wall)
    return Contingent(domain, going, engines)


def _first(units: Sequence[Unit], heads: int) -> Iterator[Unit]:
    for unit in units:
        if heads > 0:
            yield unit if unit.count <= heads else replace(unit, count=heads)
        heads -= unit.count
