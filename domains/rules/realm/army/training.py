"""The standing instruction to train, and a month of training at the close."""

from collections.abc import Sequence
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.veterans import NEXT_TIER, can_rise, veterans
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import army
from domains.rules.realm.marches.availability import duty_of, strength_lost
from domains.rules.realm.rulebook import Rulebook, portion


def monthly_limit(domain: Domain, rules: Rulebook) -> int:
    return portion(rules.realm.populace(domain.siz), rules.realm.training_share)


def training_price(tier: Tier, rules: Rulebook) -> int | None:
    """Shillings to train one head up to this tier. None for a tier that nobody is trained to."""
    realm = rules.realm
    prices = {Tier.SOLDIER: realm.soldier_training_price, Tier.CHAMPION: realm.champion_training_price}
    return prices.get(tier)


def instruct(domain: Domain, unit_ids: Sequence[str], everyone: bool, clerk: Clerk) -> Domain:
    """A unit may be listed before it has earned anything."""
    units = [unit_list.unit_of(domain, unit_id) for unit_id in dict.fromkeys(unit_ids)]
    for unit in units:
        if not can_rise(unit):
            raise Illegal(f"{unit.name} cannot be trained: champions and individuals rise no further.")
    labels = unit_list.labels(domain)
    clerk.note(domain, army.training_ordered(tuple(labels[unit.id] for unit in units), everyone))
    return _listing(domain, [unit.id for unit in units], everyone)


def enrol(domain: Domain, unit_id: str, like: str) -> Domain:
    """If the unit ``like`` is listed for training, list this one next to it."""
    training = domain.holdings.training
    listed = list(training.unit_ids)
    if like not in listed or unit_id in listed:
        return domain
    listed.insert(listed.index(like) + 1, unit_id)
    return _listing(domain, listed, training.everyone)


def _listing(domain: Domain, unit_ids: Sequence[str], everyone: bool) -> Domain:
    training = replace(domain.holdings.training, unit_ids=tuple(unit_ids), everyone=everyone)
    return domain.with_holdings(training=training)


def listed_for_training(domain: Domain) -> list[str]:
    """The ids of the units that the instruction names, and that can still rise."""
    rising = _rising(domain)
    return [unit_id for unit_id in domain.holdings.training.unit_ids if unit_id in rising]


def in_training(domain: Domain) -> list[str]:
    """The ids of the units that the instruction covers, in their turn."""
    listed = listed_for_training(domain)
    return list(dict.fromkeys(listed + _rising(domain))) if domain.holdings.training.everyone else listed


def _rising(domain: Domain) -> list[str]:
    return [unit.id for unit in domain.holdings.units if can_rise(unit)]


def train(domain: Domain, clerk: Clerk) -> Domain:
    """Up to 1% of the populace rises a tier, as far as the treasury reaches."""
    if not domain.holdings.training.veterans or domain.besieged:
        return domain
    earned, places = veterans(domain), monthly_limit(domain, clerk.rules)
    for unit_id in in_training(domain):
        if wanted := min(earned[unit_id], places):
            domain, risen = _train_unit(domain, unit_list.unit_of(domain, unit_id), wanted, clerk)
            places -= risen
    return domain


def _train_unit(domain: Domain, unit: Unit, wanted: int, clerk: Clerk) -> tuple[Domain, int]:
    tier = NEXT_TIER[unit.tier]
    price = training_price(tier, clerk.rules) or 0
    count = min(wanted, domain.treasury // price) if price else wanted
    labelled = unit_list.labelled(domain, unit)
    if duty := duty_of(domain, unit.id):
        clerk.note(domain, army.training_missed(labelled, duty))
    elif not count:
        clerk.note(domain, army.training_unpaid(labelled, price))
    elif after := _promote(domain, unit, count, clerk):
        return clerk.book(after, -count * price, army.trained(labelled, count, tier, count * price)), count
    else:
        clerk.note(domain, army.training_without_room(labelled))
    return domain, 0


def _promote(domain: Domain, unit: Unit, count: int, clerk: Clerk) -> Domain | None:
    """Ruling: those who rise keep their kit, and gather month by month in a unit named after their own."""
    tier = NEXT_TIER[unit.tier]
    suffix = f" ({tier}s)"
    stem = unit.name.removesuffix(f" ({unit.tier}s)")[: limits.NAME_LENGTH - len(suffix)]
    risen = replace(unit, name=stem + suffix, tier=tier, count=count)
    hosts, wound = unit_list.units_to_join(domain, risen), strength_lost(domain, [unit.id])
    host = next((each for each in hosts if each.name == risen.name), None)
    if host is None and count == unit.count:
        name = risen.name if unit.name.endswith(f" ({unit.tier}s)") else unit.name
        return unit_list.put(domain, replace(risen, name=name), 0)
    if host is None and not unit_list.places(domain):
        if not hosts:
            return None
        host = hosts[0]
    domain, _ = unit_list.take(domain, unit, count, trainable=count)
    if host:
        return unit_list.reinforce(domain, host, count, 0, wound)
    return unit_list.add(domain, replace(risen, id=clerk.new_id(domain, "unit")), 0, wound)
