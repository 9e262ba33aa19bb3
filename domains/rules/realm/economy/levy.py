"""The troops that Conscription raises."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import kit_price
from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.army import unit_list
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Muster
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording.economy import levy_mustered
from domains.rules.realm.rulebook import Rulebook, portion


def allowance(domain: Domain, rules: Rulebook) -> dict[Tier, int]:
    """The most heads of each tier that a levy can raise."""
    populace = rules.realm.populace(domain.siz)
    return {
        Tier.CONSCRIPT: portion(populace, rules.realm.conscript_share),
        Tier.SOLDIER: portion(populace, rules.realm.soldier_share),
    }


def check_levy(domain: Domain, levy: tuple[Muster, ...], rules: Rulebook) -> None:
    allowed = allowance(domain, rules)
    for muster in levy:
        if muster.tier not in allowed:
            raise Illegal(f"A levy cannot raise {muster.tier}s. They are trained from soldiers.")
        kit_price(muster.kit, rules.war)
    for tier, most in allowed.items():
        asked = sum(muster.count for muster in levy if muster.tier is tier)
        if asked > most:
            raise Illegal(f"At SIZ {domain.siz} a levy raises at most {most:,} {tier}s, not {asked:,}.")
    if unit_list.places(domain) < len(levy or allowed):
        _check_places(domain, levy or full_levy(domain, rules, 0))


def _check_places(domain: Domain, levy: Sequence[Muster]) -> None:
    homeless = {
        (each.tier, frozenset(each.kit)) for each in levy if not unit_list.units_to_join(domain, _unit(each))
    }
    if len(homeless) > unit_list.places(domain):
        raise Illegal(
            f"A domain has at most {limits.UNITS_A_SIDE} units, and this levy cannot all join units "
            "of the same tier and kit. Merge or disband some first."
        )


def raise_levy(domain: Domain, levy: tuple[Muster, ...], clerk: Clerk) -> Domain:
    """Ruling: a levy that would make too many units joins those of the same tier and kit."""
    musters = levy or full_levy(domain, clerk.rules, clerk.month)
    crowded = len(musters) > unit_list.places(domain)
    for muster in musters:
        domain = _muster(domain, muster, crowded, clerk)
    return domain


def full_levy(domain: Domain, rules: Rulebook, month: int, kit: tuple[str, ...] = ()) -> tuple[Muster, ...]:
    allowed = allowance(domain, rules)
    return tuple(unnamed(tier, count, kit, month) for tier, count in allowed.items() if count)


def unnamed(tier: Tier, count: int, kit: tuple[str, ...], month: int) -> Muster:
    return Muster(f"{tier.title()}s of month {month}", count, tier, kit)


def _unit(muster: Muster) -> Unit:
    return Unit("", muster.name, muster.tier, muster.count, muster.kit)


def _muster(domain: Domain, muster: Muster, crowded: bool, clerk: Clerk) -> Domain:
    price = muster.count * kit_price(muster.kit, clerk.rules.war)
    # Ruling: a unit whose kit the treasury cannot cover musters unarmed.
    unit, paid = (muster, price) if price <= domain.treasury else (replace(muster, kit=()), 0)
    mustered = partial(levy_mustered, unit.name, unit.tier, unit.count, unit.kit, price)
    if crowded and (hosts := unit_list.units_to_join(domain, _unit(unit))):
        domain = clerk.book(domain, -paid, mustered(joins=hosts[-1].name))
        return unit_list.reinforce(domain, hosts[-1], unit.count)
    if not unit_list.places(domain):
        clerk.note(domain, mustered(goes_home=True))
        return domain
    domain = clerk.book(domain, -paid, mustered())
    return unit_list.add(
        domain, Unit(clerk.new_id(domain, "unit"), unit.name, unit.tier, unit.count, unit.kit)
    )
