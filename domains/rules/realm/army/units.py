"""What a ruler does with units between closes."""

from collections.abc import Sequence
from dataclasses import replace

from domains.rules import limits
from domains.rules.realm.army import roster
from domains.rules.realm.army.drill import enrol
from domains.rules.realm.campaigning.duty import require_free, strength_lost
from domains.rules.realm.clerk import Clerk
from domains.rules.realm.domain import Domain
from domains.rules.refusal import Illegal
from domains.rules.war.rules import WarRules, kit_price
from domains.rules.war.troops import Unit
from domains.rules.wording import capitalised

KIND = "army"


def rename(domain: Domain, unit: Unit, name: str, clerk: Clerk) -> Domain:
    clerk.note(domain, KIND, f"{capitalised(unit.called)} is renamed {name}.")
    return roster.put(domain, replace(unit, name=name))


def refit_price(unit: Unit, kit: Sequence[str], rules: WarRules) -> int:
    """Ruling: only what the unit lacks is bought, and what it lays down brings nothing."""
    kit_price(kit, rules)
    prices = rules.kit.prices
    return unit.count * sum(prices[item] for item in kit if item not in unit.kit)


def equip(domain: Domain, unit: Unit, kit: tuple[str, ...], clerk: Clerk) -> Domain:
    require_free(domain, unit.id)
    price = refit_price(unit, kit, clerk.rules.war)
    text = f"{capitalised(unit.called)} now carries {', '.join(kit) or 'nothing'}, for {price:,}s."
    return roster.put(clerk.book(domain, -price, "kit", text), replace(unit, kit=kit))


def split(domain: Domain, unit: Unit, count: int, name: str, clerk: Clerk) -> Domain:
    """The new unit takes its share of the veterans, and follows the same instruction to train."""
    require_free(domain, unit.id)
    if count >= unit.count:
        raise Illegal(f"{roster.headcount(unit)}, so {count:,} cannot be split off. Leave at least one.")
    part = replace(unit, id=clerk.new_id(domain, "unit"), name=name, count=count)
    domain, trainable = roster.take(domain, unit, count)
    domain = roster.add(domain, part, trainable, strength_lost(domain, [unit.id]))
    clerk.note(domain, KIND, f"Split off from {unit.name}: {roster.describe(part)}.")
    return enrol(domain, part.id, unit.id)


def merge(domain: Domain, host: Unit, joiner_ids: Sequence[str], clerk: Clerk) -> Domain:
    """The others join ``host``, which keeps its name."""
    require_free(domain, host.id)
    if not joiner_ids:
        raise Illegal(f"Choose at least one unit to join {host.name}.")
    if len({host.id, *joiner_ids}) <= len(joiner_ids):
        raise Illegal("A unit cannot merge with itself. List each of the other units once.")
    for joiner in [roster.unit_of(domain, unit_id) for unit_id in joiner_ids]:
        require_free(domain, joiner.id)
        _check_merge(host, joiner)
        wound = strength_lost(domain, [joiner.id])
        domain, trainable = roster.take(enrol(domain, host.id, joiner.id), joiner, joiner.count)
        domain = roster.reinforce(domain, host, joiner.count, trainable, wound)
        host = roster.unit_of(domain, host.id)
        clerk.note(
            domain,
            KIND,
            f"{capitalised(joiner.called)} joins {host.called}, which now numbers {host.count:,}.",
        )
    return domain


def _check_merge(host: Unit, joiner: Unit) -> None:
    if host.individual or joiner.individual:
        raise Illegal("An individual cannot be merged with anyone.")
    if not roster.alike(host, joiner):
        raise Illegal(
            f"{roster.describe(joiner)} cannot join {roster.describe(host)}: "
            "units merge only if their tier, kit and traits are the same."
        )
    if host.count + joiner.count > limits.HEADS:
        raise Illegal(f"A unit has at most {limits.HEADS:,} heads.")


def disband(domain: Domain, unit: Unit, count: int, clerk: Clerk) -> Domain:
    """Ruling: those who go home take their kit, and do not change SIZ."""
    require_free(domain, unit.id)
    domain = roster.lose(domain, unit, count)
    if count == unit.count:
        clerk.note(domain, KIND, f"Disbanded: {roster.describe(unit)}.")
    else:
        clerk.note(domain, KIND, f"Sent home: {count:,} of {roster.describe(unit)}.")
    return domain
