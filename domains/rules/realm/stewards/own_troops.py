"""The units that a steward raised itself. It merges, trains and disbands no others."""

from collections.abc import Iterable
from math import ceil

from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.training import in_training, instruct, listed_for_training, monthly_limit
from domains.rules.realm.army.units import disband, merge
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.availability import duty_of
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.plans import StandingPlan, Steward
from domains.rules.realm.stewards.doctrine import Doctrine

#: Under upkeep it bears this many more heads than it needs, since a new levy would cost a SIZ.
SLACK = 1.25
#: It keeps the troops for a SIZ so much higher, if it means to grow that far.
SIZES_AHEAD = 2
#: A unit in training fights as two weaker ones, so it trains only one that can be done in so many months.
TRAINING_MONTHS = 6


def own_units(domain: Domain) -> list[Unit]:
    """Ruling: a unit that somebody else has added to is no longer the steward's."""
    standing = domain.holdings.plan
    levied = dict(standing.levied) if standing else {}
    return [unit for unit in domain.holdings.units if unit.count <= levied.get(unit.id, 0)]


def with_levy(before: Domain, after: Domain) -> Domain:
    old = {unit.id for unit in before.holdings.units}
    return _recorded(
        after, [*own_units(after), *(unit for unit in after.holdings.units if unit.id not in old)]
    )


def thin_out(domain: Domain, goal: Steward, clerk: Clerk, doctrine: Doctrine) -> Domain:
    """Sends home those whose upkeep buys nothing, the same share of each unit."""
    if not doctrine.rules.realm.upkeep_per_head or domain.holdings.revolts or domain.holdings.marches:
        return domain
    own, armoury, (grade, price, heads_a_rebel) = _free(domain), doctrine.armoury, doctrine.establishment
    usual = armoury.recruits[Tier.CONSCRIPT].refits[grade][0].fighters
    alike = [unit for unit in domain.holdings.units if armoury.kind(unit).refits[grade][0].fighters is usual]
    if not (ours := heads_of(unit for unit in own if unit in alike)):
        return domain
    policy = doctrine.policy(goal, domain, clerk.month)
    at_work = any(policy.wishes(policy.plain, domain.siz, each) for each in (0, domain.treasury))
    rebels = policy.most_rebels(domain.siz, SIZES_AHEAD) * at_work
    armed = heads_of(unit for unit in alike if armoury.kind(unit).fighters is usual)
    if (rebels * heads_a_rebel - armed) * price > domain.treasury:
        heads_a_rebel = doctrine.establishment_at(0).heads_a_rebel
    needed = ceil(rebels * heads_a_rebel)
    surplus = min(heads_of(alike) - needed, ours)
    if heads_of(alike) <= needed * SLACK:
        return domain
    for unit in own:
        if count := unit.count * surplus // ours:
            domain = disband(domain, unit, count, clerk)
    return domain


def put_in_order(domain: Domain, clerk: Clerk) -> Domain:
    """Merges like units, and lists those that have earned it for training."""
    standing = domain.holdings.plan
    if not (standing and standing.levied):
        return domain
    own = own_units(domain)
    if len({(unit.tier, frozenset(unit.kit)) for unit in own}) < len(own):
        domain, kept = _merge(domain, clerk), {unit.id for unit in own}
        own = [unit for unit in domain.holdings.units if unit.id in kept]
    domain = _recorded(domain, own)
    if not (records := domain.holdings.training.veterans):
        return domain
    most = TRAINING_MONTHS * monthly_limit(domain, clerk.rules)
    small = {unit.id for unit in own if unit.count <= most and unit.tier is Tier.CONSCRIPT}
    return _train(domain, small, clerk) if any(each.unit_id in small for each in records) else domain


def _merge(domain: Domain, clerk: Clerk) -> Domain:
    hosts: dict[tuple[Tier, frozenset[str]], str] = {}
    for unit in _free(domain):
        host = unit_list.unit_of(domain, hosts.setdefault((unit.tier, frozenset(unit.kit)), unit.id))
        if host is not unit and host in unit_list.units_to_join(domain, unit):
            domain = merge(domain, host, [unit.id], clerk)
    return domain


def _train(domain: Domain, unit_ids: set[str], clerk: Clerk) -> Domain:
    earned, covered = veterans(domain), in_training(domain)
    ready = [
        unit.id
        for unit in _free(domain)
        if unit.id in unit_ids
        and unit.id not in covered
        and earned[unit.id] == unit.count
        and unit.count * clerk.rules.realm.soldier_training_price <= domain.treasury // 2
    ]
    return instruct(domain, listed_for_training(domain) + ready, False, clerk) if ready else domain


def _free(domain: Domain) -> list[Unit]:
    return [unit for unit in own_units(domain) if not duty_of(domain, unit.id)]


def _recorded(domain: Domain, units: Iterable[Unit]) -> Domain:
    standing, levied = domain.holdings.plan, tuple((unit.id, unit.count) for unit in units)
    if standing is None or standing.levied == levied:
        return domain
    return domain.with_holdings(plan=StandingPlan(standing.plan, standing.since, standing.author, levied))
