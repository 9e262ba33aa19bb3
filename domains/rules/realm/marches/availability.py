"""Which troops are spoken for: under march orders, away, or in an unfinished battle."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import StrEnum
from functools import reduce

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.battle.troops import Unit
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import March, Wound
from domains.rules.realm.marches.troops_and_engines import counted, engines_owned, engines_with


class Duty(StrEnum):
    """What keeps a unit or character busy, in words that follow “is”."""

    BATTLE = "in a battle that is not finished"
    GARRISON = "away in an ally’s garrison"
    MARCH = "away on a march"
    ORDERS = "under orders to march"

    @property
    def in_brief(self) -> str:
        return {Duty.BATTLE: "In battle", Duty.GARRISON: "With an ally"}.get(self, "Marching")


def duty_of(domain: Domain, unit_id: str) -> Duty | None:
    """None if it is free."""
    engaged = domain.holdings.engaged
    if engaged and unit_id in engaged.unit_ids:
        return Duty.BATTLE
    for march in domain.holdings.marches:
        if unit_id in march.unit_ids:
            return Duty.GARRISON if march.staying else Duty.MARCH if march.away else Duty.ORDERS
    return None


def battle_of(domain: Domain, march: March) -> str | None:
    """The id of the battle at the table in which the march is fighting."""
    engaged = domain.holdings.engaged
    if not (engaged and engaged.march_id):
        return None
    # A domain's guests and its aid can be in one battle.
    fights = engaged.march_id == march.id or not set(engaged.unit_ids).isdisjoint(march.unit_ids)
    return engaged.battle_id if fights else None


def is_shut_in(home: Domain, march: March) -> bool:
    """A siege has begun before the march could leave, so it will lapse."""
    return home.besieged and not march.away


def require_free(domain: Domain, unit_id: str) -> None:
    if duty := duty_of(domain, unit_id):
        troops = (*domain.holdings.units, *domain.holdings.characters)
        name = next((unit.called for unit in troops if unit.id == unit_id), "that unit")
        raise Illegal(f"{capitalised(name)} is {duty}.")


def free_engines(domain: Domain, engine: str) -> int:
    holdings = domain.holdings
    busy = engines_with(holdings.marches) + counted(holdings.engaged.engines if holdings.engaged else ())
    return max(engines_owned(domain, engine) - busy[engine], 0)


def require_engines_free(domain: Domain, engine: str, count: int) -> None:
    if count > (owned := engines_owned(domain, engine)):
        raise Illegal(f"{domain.name} has {owned:,} of the engine “{engine}”, not {count:,}.")
    if count > (free := free_engines(domain, engine)):
        raise Illegal(
            f"Only {free:,} of the engine “{engine}” can be spared, not {count:,}. "
            "The others are under orders to march, away, or in a battle that is not finished."
        )


def drop_unit(domain: Domain, unit_id: str) -> Domain:
    """Strike a unit that is no more off the marches and the wounded. It does not touch ``units``.

    A march that is left without troops ends at the close, whose report says so.
    """
    holdings = domain.holdings
    if not holdings.marches and not holdings.wounds:
        return domain
    marches = tuple(
        replace(march, unit_ids=tuple(other for other in march.unit_ids if other != unit_id))
        for march in holdings.marches
    )
    wounds = tuple(wound for wound in holdings.wounds if wound.unit_id != unit_id)
    return domain.with_holdings(marches=marches, wounds=wounds)


def without_units(domain: Domain, units: Iterable[Unit]) -> Domain:
    gone = {unit.id for unit in units}
    domain = domain.with_holdings(units=tuple(it for it in domain.holdings.units if it.id not in gone))
    return reduce(drop_unit, gone, domain)


def strength_lost(domain: Domain, unit_ids: Collection[str]) -> int:
    """The most STR that any of these units has lost since the last close."""
    return max((wound.strength for wound in domain.holdings.wounds if wound.unit_id in unit_ids), default=0)


def wounded(domain: Domain, unit_id: str, strength: int) -> Domain:
    """Set the STR that a unit has lost. Splitting, merging or handing over must not heal a unit."""
    others = tuple(wound for wound in domain.holdings.wounds if wound.unit_id != unit_id)
    wounds = (*others, Wound(unit_id, strength)) if strength else others
    return domain.with_holdings(wounds=wounds)
