"""The focus of a domain that has a plan and no order."""

from dataclasses import replace

from domains.rules.realm.army.engines import buy
from domains.rules.realm.army.units import equip
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.chances import QuietClerk
from domains.rules.realm.economy.focus import carry_out, order_in_force
from domains.rules.realm.economy.levy import full_levy
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import plans, stewards
from domains.rules.realm.marches.troops_and_engines import heads_at_home
from domains.rules.realm.plans import Choice, Circumstances, Condition, StandingPlan, Steward
from domains.rules.realm.stewards import own_troops, war_footing
from domains.rules.realm.stewards.danger import chance_lost_by
from domains.rules.realm.stewards.decision import Decision, decide
from domains.rules.realm.stewards.doctrine import Doctrine


def follow_plan(
    domain: Domain, standing: StandingPlan, clerk: Clerk, doctrine: Doctrine
) -> tuple[Domain, Order]:
    """The domain after its focus, and the order that was carried out."""
    if goal := standing.plan.steward:
        domain, decision = prepare(domain, goal, clerk, doctrine)
        order = decision.order
    else:
        choice, why = choice_of(domain, standing, clerk.month, doctrine)
        clerk.note(domain, plans.followed(choice.focus, choice.extra_focus, why, standing.plan.period))
        order = order_for(domain, choice, clerk.month, doctrine)
    order = order_in_force(domain, order, clerk)
    after = carry_out(domain, order, clerk)
    return own_troops.with_levy(domain, after) if goal and order.levy else after, order


def prepare(domain: Domain, goal: Steward, clerk: Clerk, doctrine: Doctrine) -> tuple[Domain, Decision]:
    """All that a steward does before the focus, by the rules for a ruler's own deeds."""
    if domain.holdings.stance and war_footing.aim_of(domain, clerk.rules):
        if engines := war_footing.engines_to_buy(domain, clerk.rules):
            domain = buy(domain, *engines, clerk)
        decision = war_footing.decide_for_war(domain, goal, clerk.month, doctrine)
    else:
        domain = own_troops.thin_out(domain, goal, clerk, doctrine)
        decision = decide(domain, goal, clerk.month, doctrine)
    order, reason, chance, refits = decision
    clerk.note(domain, stewards.chose(order.focus, order.extra_focus, reason, stewards.rounded(chance)))
    for unit, kit in refits:
        domain = equip(domain, unit, kit, clerk)
    return own_troops.put_in_order(domain, clerk), decision


def choice_of(
    domain: Domain, standing: StandingPlan, month: int, doctrine: Doctrine
) -> tuple[Choice, int | Condition | None]:
    """For a plan with no steward."""
    if standing.plan.sequence:
        return standing.choose(month, Circumstances(domain.siz, domain.treasury))

    def chance_lost(choice: Choice) -> float:
        clerk = QuietClerk(month, doctrine.rules)
        order = order_in_force(domain, order_for(domain, choice, month, doctrine), clerk)
        return chance_lost_by(domain, order, month, doctrine)

    revolt, troops = bool(domain.holdings.revolts), heads_at_home(domain)
    return standing.choose(month, Circumstances(domain.siz, domain.treasury, revolt, troops, chance_lost))


def order_for(domain: Domain, choice: Choice, month: int, doctrine: Doctrine) -> Order:
    if not choice.kit:
        return choice.order
    return replace(choice.order, levy=full_levy(domain, doctrine.rules, month, choice.kit))
