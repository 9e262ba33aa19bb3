"""What a plan would do if the month closed now."""

from typing import NamedTuple

from domains.rules.base.wording import listed, plural
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.chances import QuietClerk
from domains.rules.realm.economy.focus import refusal_of
from domains.rules.realm.economy.orders import PROSPERITY, Order
from domains.rules.realm.journal.wording.stewards import grounds, rounded
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.stewards.standing_in import choice_of, order_for, prepare


class Intent(NamedTuple):
    order: Order
    #: Why it would turn into Prosperity.
    refusal: str | None = None
    #: A steward's, with its reason and its purchases.
    text: str | None = None


def intent_of(domain: Domain, month: int, rules: Rulebook) -> Intent | None:
    """None without a plan, and for the steward of a domain that is out of play."""
    if not (standing := domain.holdings.plan):
        return None
    if domain.besieged:
        resting = "Under siege the steward buys nothing. It sallies if that looks worth the risk."
        return Intent(PROSPERITY, text=resting if standing.plan.steward else None)
    if goal := standing.plan.steward:
        return _of_steward(domain, goal, month, rules) if domain.active else None
    doctrine = doctrine_for(rules)
    choice, _ = choice_of(domain, standing, month, doctrine)
    order = order_for(domain, choice, month, doctrine)
    return Intent(order, refusal_of(domain, order, rules))


def _of_steward(domain: Domain, goal: Steward, month: int, rules: Rulebook) -> Intent:
    after, (order, reason, chance, refits) = prepare(
        domain, goal, QuietClerk(month, rules), doctrine_for(rules)
    )
    deeds = []
    if dismissed := domain.troops - after.troops:
        deeds.append(f"send {dismissed:,} of its own levies home")
    if refits:
        bought = dict.fromkeys(item for unit, kit in refits for item in kit if item not in unit.kit)
        heads, price = sum(unit.count for unit, _ in refits), domain.treasury - after.treasury
        deeds.append(f"spend {price:,}s on {listed(list(bought))} for {heads:,} of the troops")
    if order.levy:
        raised = (plural(it.count, it.tier) + f" with {listed(it.kit)}" * bool(it.kit) for it in order.levy)
        deeds.append(f"raise {' and '.join(raised)}")
    text = f"The steward would choose {order} {grounds(reason, rounded(chance))}."
    return Intent(order, text=f"{text} It would {', and '.join(deeds)}." if deeds else text)
