"""What a stance will do with a domain's months, for forecasts and for the GMs' pages."""

from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.plans import Choice, Plan, StandingPlan
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stances.focus import steward_of
from domains.rules.realm.stewards.intent import Intent, intent_of

#: Prosperity changes nothing and rolls no dice, so it has the figures of no focus at all.
_AT_REST = StandingPlan(Plan(sequence=(Choice(Focus.PROSPERITY),)), 1)


def under_its_stance(outlook: Outlook) -> Outlook:
    """With the plan and the rules that give the same figures."""
    domain = outlook.domain
    if not (stance := domain.holdings.stance):
        return outlook
    if not domain.still:
        return replace(outlook, domain=domain.with_holdings(plan=steward_of(domain, stance)))
    now, later = (_without_upkeep(each) for each in (outlook.rules, outlook.next_rules))
    return replace(outlook, domain=domain.with_holdings(plan=_AT_REST), rules=now, next_rules=later)


def _without_upkeep(rules: Rulebook) -> Rulebook:
    return rules.model_copy(update={"realm": rules.realm.model_copy(update={"upkeep_per_head": 0})})


def stewards_intent(domain: Domain, month: int, rules: Rulebook) -> Intent | None:
    """That of the steward whom its stance brings, if it does."""
    stance = domain.holdings.stance
    if not stance or domain.still:
        return None
    return intent_of(domain.with_holdings(plan=steward_of(domain, stance)), month, rules)
