"""The five focuses: when each is allowed, and what it does."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.buildings import effects_on
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.levy import check_levy, raise_levy
from domains.rules.realm.economy.orders import PROSPERITY, Focus, Order, check_extra_focus
from domains.rules.realm.economy.treasury import receivable
from domains.rules.realm.effects.terms import Causes, modifier
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import economy
from domains.rules.realm.rulebook import MAX_SIZ, Rulebook, portion


def tax(domain: Domain, rules: Rulebook) -> int:
    return portion(rules.realm.populace(domain.siz), rules.realm.tax_per_head)


def funding_price(domain: Domain, rules: Rulebook) -> int:
    return portion(rules.realm.populace(domain.siz), rules.realm.funding_per_head)


def check_order(domain: Domain, order: Order, rules: Rulebook) -> None:
    """Raise ``Illegal`` unless the domain, as it stands, can carry out the order."""
    domain.require_active()
    check_extra_focus(order.focus, order.extra_focus)
    if domain.holdings.besieged and order.focus is not Focus.PROSPERITY:
        raise Illegal("Under siege a domain’s focus is Prosperity.")
    if domain.siz == 0 and order.focus not in (Focus.GROWTH, Focus.PROSPERITY):
        raise Illegal("At SIZ 0 a domain may only choose Growth or Prosperity.")
    if order.work is Focus.CONSCRIPTION:
        if domain.conscription_barred:
            raise Illegal("Conscription is barred until SIZ next increases.")
        check_levy(domain, order.levy, rules)
    elif order.levy:
        raise Illegal("Only Conscription raises a levy.")
    if order.focus is Focus.FUNDING and (price := funding_price(domain, rules)) > domain.treasury:
        raise Illegal(f"Funding costs {price:,}s, and the treasury holds {domain.treasury:,}s.")


def refusal_of(domain: Domain, order: Order, rules: Rulebook) -> str | None:
    """Why the order would turn into Prosperity."""
    try:
        check_order(domain, order, rules)
    except Illegal as refusal:
        return str(refusal)
    return None


def order_in_force(domain: Domain, order: Order | None, clerk: Clerk) -> Order:
    """What the domain really does this month, given the order of its ruler or its plan."""
    if order is None:
        order = Order(Focus(clerk.rules.realm.default_focus))
        clerk.note(domain, economy.focus_defaulted(order.focus))
    if refusal := refusal_of(domain, order, clerk.rules):
        # Ruling: an order that has become illegal or unaffordable turns into Prosperity.
        clerk.note(domain, economy.order_failed(order.focus, order.extra_focus, refusal))
        return PROSPERITY
    return order


def carry_out(domain: Domain, order: Order, clerk: Clerk) -> Domain:
    """Carry out an order that is in force."""
    tally = clerk.tallies[domain.id]
    tally.focus, tally.extra_focus = order.focus, order.extra_focus
    if order.focus is Focus.FUNDING:
        price = funding_price(domain, clerk.rules)
        domain = clerk.book(domain, -price, economy.funding_paid(price))
    match order.work:
        case Focus.TAXATION:
            return _collect_tax(domain, clerk)
        case Focus.GROWTH:
            return _grow(domain, clerk)
        case Focus.CONSCRIPTION:
            return _conscript(domain, order, clerk)
        case _:
            clerk.note(domain, economy.prospered())
            return domain


def tax_in(domain: Domain, month: int, rules: Rulebook) -> tuple[int, Causes]:
    """What Taxation brings that month. Ruling: effects can take it down to nothing, and no further."""
    percent, causes = modifier(effects_on(domain, rules.realm), "tax_percent", month)
    return tax(domain, rules) * max(100 + percent, 0) // 100, causes


def tax_in_force(domain: Domain, clerk: Clerk) -> tuple[int, Causes]:
    return tax_in(domain, clerk.month, clerk.rules)


def _collect_tax(domain: Domain, clerk: Clerk) -> Domain:
    due, causes = tax_in_force(domain, clerk)
    amount = receivable(due, domain.treasury)
    return clerk.book(domain, amount, economy.tax_collected(clerk.populace(domain), amount, causes))


def _grow(domain: Domain, clerk: Clerk) -> Domain:
    dice: tuple[int, ...] = (clerk.roll(domain, "growth", 20),)
    if domain.growth_disadvantage:
        # Ruling: Disadvantage is used up whether or not the roll succeeds.
        dice += (clerk.roll(domain, "growth", 20),)
        domain = domain.changed(growth_disadvantage=False)
    roll = clerk.tallies[domain.id].growth_roll = min(dice)
    change, causes = modifier(effects_on(domain, clerk.rules.realm), "growth_roll", clerk.month)
    grows = roll + change > domain.siz and domain.siz < MAX_SIZ
    clerk.note(domain, economy.growth_rolled(roll, dice, causes, domain.siz, grows))
    return domain.resized(domain.siz + 1) if grows else domain


def _conscript(domain: Domain, order: Order, clerk: Clerk) -> Domain:
    clerk.note(domain, economy.conscripted(domain.siz - 1))
    # Ruling: the levy uses the populace before SIZ drops.
    domain = raise_levy(domain, order.levy, clerk)
    return domain.changed(siz=domain.siz - 1, conscription_barred=True, growth_disadvantage=True)
