"""Who and what is at home, and moving engines in and out of a domain."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.battle.troops import Battery, Unit
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import Engines, March, MarchStage


def counted(engines: Iterable[Engines | Battery]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for each in engines:
        counts[each.engine] += each.count
    return counts


def as_engines(counts: Mapping[str, int]) -> tuple[Engines, ...]:
    return tuple(Engines(engine, min(count, limits.HEADS)) for engine, count in counts.items() if count > 0)


def heads_of(units: Iterable[Unit]) -> int:
    return sum(unit.count for unit in units)


def engines_owned(domain: Domain, engine: str) -> int:
    return counted(domain.holdings.batteries)[engine]


def engines_with(marches: Iterable[March]) -> Counter[str]:
    return counted(engines for march in marches for engines in march.engines)


def at_home(domain: Domain, troops: tuple[Unit, ...]) -> tuple[Unit, ...]:
    """Those of the domain's units, or of its characters, that are not away on a march."""
    away = {unit_id for march in domain.holdings.marches if march.away for unit_id in march.unit_ids}
    return tuple(unit for unit in troops if unit.id not in away) if away else troops


def heads_at_home(domain: Domain) -> int:
    return heads_of(at_home(domain, domain.holdings.units))


def batteries_at_home(domain: Domain) -> tuple[Battery, ...]:
    if not domain.holdings.batteries:
        return ()
    away = engines_with(march for march in domain.holdings.marches if march.away)
    return divide(domain.holdings.batteries, away)[1]


def divide(
    batteries: Iterable[Battery], wanted: Mapping[str, int]
) -> tuple[tuple[Battery, ...], tuple[Battery, ...]]:
    """The wanted engines, as far as there are any, and the rest."""
    short, taken, rest = Counter(wanted), [], []
    for battery in batteries:
        count = min(short[battery.engine], battery.count)
        short[battery.engine] -= count
        if count:
            taken.append(replace(battery, count=count))
        if count < battery.count:
            rest.append(replace(battery, count=battery.count - count))
    return tuple(taken), tuple(rest)


def take_out(domain: Domain, engines: Iterable[Engines]) -> tuple[Domain, tuple[Battery, ...]]:
    """The domain without these engines, and the engines."""
    taken, rest = divide(domain.holdings.batteries, counted(engines))
    return domain.with_holdings(batteries=rest), taken


def take_in(domain: Domain, gained: Iterable[Battery]) -> Domain:
    """New engines join the domain's battery of their kind, and shoot what it shoots."""
    batteries = list(domain.holdings.batteries)
    for new in gained:
        place = next((n for n, old in enumerate(batteries) if old.engine == new.engine), None)
        if place is None:
            batteries.append(new)
        else:
            old = batteries[place]
            batteries[place] = replace(old, count=min(old.count + new.count, limits.HEADS))
    return domain.with_holdings(batteries=tuple(batteries))


def march_of(domain: Domain, march_id: str | None) -> March | None:
    return next((march for march in domain.holdings.marches if march.id == march_id), None)


def march_on(domain: Domain, target_id: str) -> March | None:
    """The one there that is not on its way home. Of guests and the aid that follows them, the guests."""
    going = (march for march in domain.holdings.marches if march.stage is not MarchStage.RETURNING)
    return max((it for it in going if it.target_id == target_id), key=lambda it: it.stay, default=None)


def with_march(domain: Domain, changed: March) -> Domain:
    marches = tuple(changed if march.id == changed.id else march for march in domain.holdings.marches)
    return domain.with_holdings(marches=marches)


def without_march(domain: Domain, march_id: str) -> Domain:
    marches = tuple(march for march in domain.holdings.marches if march.id != march_id)
    return domain.with_holdings(marches=marches)


def units_of(domain: Domain, march: March) -> tuple[Unit, ...]:
    """Its troops. Characters alone are none."""
    going = set(march.unit_ids)
    return tuple(unit for unit in domain.holdings.units if unit.id in going)


def scatter(domain: Domain) -> Domain:
    """Ruling: an army that is away when its home falls disbands with its engines, unless it is in exile."""
    holdings = domain.holdings
    units, batteries = at_home(domain, holdings.units), batteries_at_home(domain)
    return domain.with_holdings(units=units, batteries=batteries, marches=())
