"""The GM makes, changes and removes units, for nothing."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import kit_price
from domains.rules.battle.troops import Unit
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.units import idle_shields
from domains.rules.realm.army.veterans import can_rise, veterans
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import army
from domains.rules.realm.marches.availability import require_free


def make_unit(domain: Domain, unit: Unit, trainable: int, clerk: Clerk, reason: str) -> Domain:
    """The GM adds the unit as the last, under a new id."""
    _check(unit, trainable, clerk)
    unit = replace(unit, id=clerk.new_id(domain, "unit"))
    domain = unit_list.add(domain, unit, trainable)
    told = army.unit_added(*_with_trainable(domain, unit), idle_shields(unit.kit, clerk.rules.war))
    clerk.note(domain, told, reason=reason)
    return domain


def change_unit(domain: Domain, unit: Unit, trainable: int | None, clerk: Clerk, reason: str) -> Domain:
    """The GM replaces the unit of that id. A new tier uses up the training that it had earned."""
    before = unit_list.unit_of(domain, unit.id)
    _require_out_of_battle(domain, unit)
    if trainable is None and unit.tier is not before.tier:
        trainable = 0
    _check(unit, trainable or 0, clerk)
    after = unit_list.put(domain, unit, trainable)
    idle = idle_shields(unit.kit, clerk.rules.war)
    told = army.unit_changed(*_with_trainable(domain, before), *_with_trainable(after, unit), idle)
    clerk.note(domain, told, reason=reason)
    return after


def remove_unit(domain: Domain, unit: Unit, clerk: Clerk, reason: str) -> Domain:
    _require_out_of_battle(domain, unit)
    clerk.note(domain, army.unit_removed(unit_list.labelled(domain, unit)), reason=reason)
    return unit_list.lose(domain, unit, unit.count)


def _require_out_of_battle(domain: Domain, unit: Unit) -> None:
    """The GM's word reaches troops on the march, but a battle's results need the troops that began it."""
    if domain.holdings.engaged and unit.id in domain.holdings.engaged.unit_ids:
        require_free(domain, unit.id)


def _check(unit: Unit, trainable: int, clerk: Clerk) -> None:
    kit_price(unit.kit, clerk.rules.war)
    if trainable and not can_rise(unit):
        raise Illegal("Champions and individuals cannot be trained, so none of them can be trainable.")
    if trainable > unit.count:
        raise Illegal(f"{unit_list.headcount(unit)}, so {trainable:,} cannot be trainable.")


def _with_trainable(domain: Domain, unit: Unit) -> tuple[Unit, int]:
    return unit_list.labelled(domain, unit), veterans(domain)[unit.id]
