"""Who has earned the right to rise a tier."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.army.state import Veterans
from domains.rules.realm.domain import Domain

NEXT_TIER = {Tier.CONSCRIPT: Tier.SOLDIER, Tier.SOLDIER: Tier.CHAMPION}


def can_rise(unit: Unit) -> bool:
    return unit.tier in NEXT_TIER and not unit.individual


def earn_training(domain: Domain, unit_ids: Iterable[str]) -> Domain:
    """Each survivor of these units may rise one tier. Call it once the battle's losses are taken off.

    Ruling: victories do not add up. A head that has not yet risen gains nothing from a second one.
    """
    victors = set(unit_ids)
    survivors = {unit.id: unit.count for unit in domain.holdings.units if unit.id in victors}
    return with_veterans(domain, survivors)


def veterans(domain: Domain) -> dict[str, int]:
    """The heads that may rise, for every unit by id. Ruling: they share a unit's losses, rounded down."""
    records = {record.unit_id: record for record in domain.holdings.training.veterans}
    return {unit.id: _left(records.get(unit.id), unit) for unit in domain.holdings.units}


def _left(record: Veterans | None, unit: Unit) -> int:
    if record is None or not can_rise(unit):
        return 0
    return record.heads * min(unit.count, record.among) // record.among


def with_veterans(domain: Domain, changed: Mapping[str, int]) -> Domain:
    """Set how many heads of these units may rise, and forget the units that are gone."""
    training = domain.holdings.training
    if not (training.veterans or training.unit_ids or any(changed.values())):
        return domain
    heads = veterans(domain) | dict(changed)
    records = tuple(
        Veterans(unit.id, min(heads[unit.id], unit.count), unit.count)
        for unit in domain.holdings.units
        if heads[unit.id] and can_rise(unit)
    )
    present = {unit.id for unit in domain.holdings.units}
    listed = tuple(unit_id for unit_id in training.unit_ids if unit_id in present)
    if (records, listed) == (training.veterans, training.unit_ids):
        return domain
    return domain.with_holdings(training=replace(training, veterans=records, unit_ids=listed))
