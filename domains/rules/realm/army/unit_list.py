"""The list of a domain's units. Whatever changes it here keeps veterans, wounds and marches in step."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.namesakes import told_apart
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.battle.troops import Unit
from domains.rules.realm.army.veterans import veterans, with_veterans
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import drop_unit, duty_of, strength_lost, wounded


def labels(domain: Domain) -> dict[str, str]:
    """What pages and reports call each unit, by id: its name, with a number if another has it too."""
    return told_apart((unit.id, unit.name) for unit in domain.holdings.units)


def labelled(domain: Domain, unit: Unit) -> Unit:
    """The unit under its label, for a sentence about it. Never store the result in the domain."""
    if not any(each.name == unit.name and each.id != unit.id for each in domain.holdings.units):
        return unit
    return replace(unit, name=labels(domain).get(unit.id, unit.name))


def headcount(unit: Unit) -> str:
    """The opening of a refusal, such as "The unit Spearmen numbers 100"."""
    return f"{capitalised(unit.called)} numbers {unit.count:,}"


def unit_of(domain: Domain, unit_id: str) -> Unit:
    for unit in domain.holdings.units:
        if unit.id == unit_id:
            return unit
    raise Illegal(f"{domain.name} has no unit with the id {unit_id}.")


def alike(one: Unit, other: Unit) -> bool:
    return (one.tier, set(one.kit), one.traits) == (other.tier, set(other.kit), other.traits)


def places(domain: Domain) -> int:
    """How many more units the domain can have."""
    return max(limits.UNITS_A_SIDE - len(domain.holdings.units), 0)


def units_to_join(domain: Domain, newcomers: Unit) -> list[Unit]:
    """The units that these troops could join."""
    free = (unit for unit in domain.holdings.units if alike(unit, newcomers) and not duty_of(domain, unit.id))
    return [unit for unit in free if unit.count + newcomers.count <= limits.HEADS]


def _with_units(domain: Domain, units: Iterable[Unit], trainable: Mapping[str, int]) -> Domain:
    # Losses in battle are shared out first, or new heads would stand in for fallen veterans.
    domain = with_veterans(domain, {})
    return with_veterans(domain.with_holdings(units=tuple(units)), trainable)


def add(domain: Domain, unit: Unit, trainable: int = 0, wound: int = 0) -> Domain:
    if not places(domain):
        raise Illegal(f"A domain has at most {limits.UNITS_A_SIDE} units. Merge or disband some first.")
    domain = _with_units(domain, (*domain.holdings.units, unit), {unit.id: trainable})
    return wounded(domain, unit.id, wound) if wound else domain


def put(domain: Domain, unit: Unit, trainable: int | None = None) -> Domain:
    """Replace the unit of that id. Without ``trainable``, its veterans share a loss and gain nobody."""
    units = (unit if other.id == unit.id else other for other in domain.holdings.units)
    return _with_units(domain, units, {} if trainable is None else {unit.id: trainable})


def reinforce(domain: Domain, host: Unit, count: int, trainable: int = 0, wound: int = 0) -> Domain:
    """Ruling: the joined unit is as wounded as the worse of its parts."""
    domain = put(domain, replace(host, count=host.count + count), veterans(domain)[host.id] + trainable)
    return wounded(domain, host.id, wound) if wound > strength_lost(domain, [host.id]) else domain


def take(domain: Domain, unit: Unit, count: int, trainable: int | None = None) -> tuple[Domain, int]:
    """Take heads from a unit. Also returns how many of them are veterans: by default, their share."""
    if count > unit.count:
        raise Illegal(f"{headcount(unit)}, not {count:,}.")
    held = veterans(domain)[unit.id]
    leaving = held * count // unit.count if trainable is None else trainable
    if count < unit.count:
        return put(domain, replace(unit, count=unit.count - count), held - leaving), leaving
    others = (other for other in domain.holdings.units if other.id != unit.id)
    return drop_unit(_with_units(domain, others, {}), unit.id), leaving


def lose(domain: Domain, unit: Unit, count: int) -> Domain:
    """Heads leave for good. Veterans are among them as they are among the fallen."""
    if count < unit.count:
        return put(domain, replace(unit, count=unit.count - count))
    return take(domain, unit, count)[0]
