"""What a ruler does with units between closes."""

from collections.abc import Sequence
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import WarRules, kit_price
from domains.rules.battle.troops import Unit
from domains.rules.characters.systems.itdr.kit import outfit
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.training import enrol
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import army
from domains.rules.realm.marches.availability import require_free, strength_lost


def rename(domain: Domain, unit: Unit, name: str, clerk: Clerk) -> Domain:
    clerk.note(domain, army.unit_renamed(unit_list.labelled(domain, unit), name))
    return unit_list.put(domain, replace(unit, name=name))


def refit_price(unit: Unit, kit: Sequence[str], rules: WarRules) -> int:
    """Ruling: only what the unit lacks is bought, and what it lays down brings nothing."""
    kit_price(kit, rules)
    return unit.count * sum(kit_price((item,), rules) for item in kit if item not in unit.kit)


def equip(domain: Domain, unit: Unit, kit: tuple[str, ...], clerk: Clerk) -> Domain:
    require_free(domain, unit.id)
    price = refit_price(unit, kit, clerk.rules.war)
    if price:
        domain.require_unbesieged("buy")
    idle = idle_shields(kit, clerk.rules.war)
    told = army.unit_equipped(unit_list.labelled(domain, unit), kit, price, idle)
    armed = Unit(unit.id, unit.name, unit.tier, unit.count, kit, unit.traits)
    return unit_list.put(clerk.book(domain, -price, told), armed)


def idle_shields(kit: Sequence[str], rules: WarRules) -> army.IdleShields:
    """What is carried to no purpose: a shield with armour that takes none, or that it cannot improve on."""
    table = rules.kit
    shields = [item for item in kit if item in table.shields]
    suits = [item for item in kit if item in table.armour]
    return tuple(
        (shield, suit)
        for shield in shields
        for suit in suits
        if outfit([suit, shield], table).armour == outfit([suit], table).armour
    )


def split(domain: Domain, unit: Unit, count: int, name: str, clerk: Clerk) -> Domain:
    """The new unit takes its share of the veterans, and follows the same instruction to train."""
    require_free(domain, unit.id)
    if count >= unit.count:
        raise Illegal(f"{unit_list.headcount(unit)}, so {count:,} cannot be split off. Leave at least one.")
    part = replace(unit, id=clerk.new_id(domain, "unit"), name=name, count=count)
    domain, trainable = unit_list.take(domain, unit, count)
    domain = unit_list.add(domain, part, trainable, strength_lost(domain, [unit.id]))
    clerk.note(domain, army.unit_split(unit_list.labelled(domain, unit), unit_list.labelled(domain, part)))
    return enrol(domain, part.id, unit.id)


def merge(domain: Domain, host: Unit, joiner_ids: Sequence[str], clerk: Clerk) -> Domain:
    """The others join ``host``, which keeps its name."""
    require_free(domain, host.id)
    if not joiner_ids:
        raise Illegal(f"Choose at least one unit to join {host.name}.")
    if len({host.id, *joiner_ids}) <= len(joiner_ids):
        raise Illegal("A unit cannot merge with itself. List each of the other units once.")
    before = domain
    for joiner in [unit_list.unit_of(domain, unit_id) for unit_id in joiner_ids]:
        require_free(domain, joiner.id)
        stays, joins = unit_list.labelled(before, host), unit_list.labelled(before, joiner)
        _check_merge(stays, joins)
        wound = strength_lost(domain, [joiner.id])
        domain, trainable = unit_list.take(enrol(domain, host.id, joiner.id), joiner, joiner.count)
        domain = unit_list.reinforce(domain, host, joiner.count, trainable, wound)
        host = unit_list.unit_of(domain, host.id)
        clerk.note(domain, army.units_merged(joins, stays, host.count))
    return domain


def _check_merge(host: Unit, joiner: Unit) -> None:
    if host.individual or joiner.individual:
        raise Illegal("An individual cannot be merged with anyone.")
    if not unit_list.alike(host, joiner):
        raise Illegal(
            f"{army.describe(joiner)} cannot join {army.describe(host)}: "
            "units merge only if their tier, kit and traits are the same."
        )
    if host.count + joiner.count > limits.HEADS:
        raise Illegal(f"A unit has at most {limits.HEADS:,} heads.")


def disband(domain: Domain, unit: Unit, count: int, clerk: Clerk) -> Domain:
    """Ruling: those who go home take their kit, and do not change SIZ."""
    require_free(domain, unit.id)
    after = unit_list.lose(domain, unit, count)
    clerk.note(after, army.unit_disbanded(unit_list.labelled(domain, unit), count))
    return after
