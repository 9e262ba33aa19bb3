"""The five focuses: when each is allowed, and what it does."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.levy import check_levy, raise_levy
from domains.rules.realm.economy.orders import PROSPERITY, Focus, Order, check_extra_focus
from domains.rules.realm.economy.treasury import receivable
from domains.rules.realm.effects.terms import modified_roll, modifier
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.rulebook import MAX_SIZ, Rulebook, portion


def tax(domain: Domain, rules: Rulebook) -> int:
    return portion(rules.realm.populace(domain.siz), rules.realm.tax_per_head)


def funding_price(domain: Domain, rules: Rulebook) -> int:
    return portion(rules.realm.populace(domain.siz), rules.realm.funding_per_head)


def check_order(domain: Domain, order: Order, rules: Rulebook) -> None:
    """Raise ``Illegal`` unless the domain, as it stands, can carry out the order."""
    domain.require_active()
    check_extra_focus(order.focus, order.extra_focus)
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


def order_in_force(domain: Domain, order: Order | None, clerk: Clerk) -> Order:
    """What the domain really does this month."""
    if order is None and (plan := domain.holdings.plan):
        order, why = plan.choose(clerk.month, domain.siz, domain.treasury)
        # The reason gives the plan away, so open books do not show it.
        text = f"No order was given, so the standing plan chooses {order} ({why})."
        clerk.note(domain, "plan", text, Audience.RULERS)
    elif order is None:
        order = Order(Focus(clerk.rules.realm.default_focus))
        clerk.note(domain, "focus", f"No order was given, so the focus is {order}.")
    try:
        check_order(domain, order, clerk.rules)
    except Illegal as refusal:
        # Ruling: an order that has become illegal or unaffordable turns into Prosperity.
        clerk.note(domain, "focus", f"{order} turns into Prosperity. {refusal}")
        return PROSPERITY
    return order


def carry_out(domain: Domain, order: Order, clerk: Clerk) -> Domain:
    """Carry out an order that is in force."""
    tally = clerk.tallies[domain.id]
    tally.focus, tally.extra_focus = order.focus, order.extra_focus
    if order.focus is Focus.FUNDING:
        price = funding_price(domain, clerk.rules)
        domain = clerk.book(domain, -price, "funding", f"Funding: {price:,}s is paid. No unrest is rolled.")
    match order.work:
        case Focus.TAXATION:
            return _collect_tax(domain, clerk)
        case Focus.GROWTH:
            return _grow(domain, clerk)
        case Focus.CONSCRIPTION:
            return _conscript(domain, order, clerk)
        case _:
            clerk.note(domain, "prosperity", "Prosperity: no unrest is rolled.")
            return domain


def _collect_tax(domain: Domain, clerk: Clerk) -> Domain:
    percent, causes = modifier(domain.holdings.effects, "tax_percent", clerk.month)
    # Ruling: effects can take tax down to nothing, and no further.
    amount = receivable(tax(domain, clerk.rules) * max(100 + percent, 0) // 100, domain.treasury)
    text = f"Taxation: {clerk.populace(domain):,} people pay {amount:,}s{causes}."
    return clerk.book(domain, amount, "tax", text)


def _grow(domain: Domain, clerk: Clerk) -> Domain:
    roll = clerk.roll(domain, "growth", 20)
    rolled = f"rolled {roll}"
    if domain.growth_disadvantage:
        # Ruling: Disadvantage is used up whether or not the roll succeeds.
        second = clerk.roll(domain, "growth", 20)
        rolled = f"rolled {roll} and {second} with Disadvantage, keeping {min(roll, second)}"
        roll, domain = min(roll, second), replace(domain, growth_disadvantage=False)
    clerk.tallies[domain.id].growth_roll = roll
    roll, causes = modified_roll(roll, domain.holdings.effects, "growth_roll", clerk.month)
    rolled += causes
    if roll <= domain.siz:
        clerk.note(domain, "growth", f"Growth: {rolled}, not above SIZ {domain.siz}. No change.")
        return domain
    if domain.siz == MAX_SIZ:
        clerk.note(domain, "growth", f"Growth: {rolled}, but no domain outgrows SIZ {MAX_SIZ}. No change.")
        return domain
    clerk.note(domain, "growth", f"Growth: {rolled}, above SIZ {domain.siz}. SIZ rises to {domain.siz + 1}.")
    return domain.resized(domain.siz + 1)


def _conscript(domain: Domain, order: Order, clerk: Clerk) -> Domain:
    clerk.note(
        domain,
        "conscription",
        f"Conscription: SIZ drops to {domain.siz - 1}. It is barred until SIZ rises, "
        "and the next Growth roll has Disadvantage.",
    )
    # Ruling: the levy uses the populace before SIZ drops.
    domain = raise_levy(domain, order.levy, clerk)
    return replace(domain, siz=domain.siz - 1, conscription_barred=True, growth_disadvantage=True)
