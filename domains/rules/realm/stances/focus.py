"""The focus of a domain that has a stance and no order."""

from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import stances as words
from domains.rules.realm.plans import Plan, StandingPlan, Steward
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.rules.realm.stewards.doctrine import Doctrine
from domains.rules.realm.stewards.standing_in import follow_plan

_FOR_WEALTH = Plan(steward=Steward.WEALTH)


def steward_of(domain: Domain, stance: StandingStance) -> StandingPlan:
    """Ruling: the domain's own steward, or else one for wealth. Any other plan rests."""
    own = domain.holdings.plan
    return own if own and own.plan.steward else StandingPlan(_FOR_WEALTH, 1, levied=stance.levied)


def keep_stance(
    domain: Domain, stance: StandingStance, clerk: Clerk, doctrine: Doctrine
) -> tuple[Domain, Order | None]:
    """The domain after its focus, and the order that was carried out, if any."""
    if stance.kind is Stance.STILL:
        clerk.note(domain, words.nothing_stirred())
        return domain, None
    own, steward = domain.holdings.plan, steward_of(domain, stance)
    if steward is own:
        return follow_plan(domain, steward, clerk, doctrine)
    after, order = follow_plan(domain.with_holdings(plan=steward), steward, clerk, doctrine)
    if (levied := (after.holdings.plan or steward).levied) != stance.levied:
        stance = replace(stance, levied=levied)
    return after.with_holdings(plan=own, stance=stance), order
