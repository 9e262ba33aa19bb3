"""Standing plans together with their chance of losing the domain, which is worked out outside any lock."""

from domains.rules.realm.forecast.plan_risks import plan_risks
from domains.rules.realm.forecast.risk import TOO_RISKY, Risk
from domains.rules.realm.plans import Plan
from domains.rules.realm.stewards.intent import intent_of
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.schemas import Page, Paging
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_query
from domains.services.domains.selection import named_domains
from domains.services.forecast.outlooks import Ahead, look_ahead, look_ahead_for
from domains.services.plans import standing_plans
from domains.services.plans.standing_plans import PlansSet, PlanView, SharedPlan

#: So many have most of the kinds of troops that a campaign has.
STEWARDS_ASKED = 500


class PlanRisk(PlanView):
    chance_lost: float | None
    """That a revolt takes the domain within 24 months, after the open month's order and then this plan.
    Null without a plan, for a steward, out of play, and in a list past 50 different domains at risk."""
    chance_lost_margin: float | None
    """The true chance is within this, 19 times in 20. An exact one has 0."""


class PlansRisk(PlansSet):
    foreseen: int
    """How many of them the figures below cover: at most 50 different ones at risk, the worst defended."""
    chance_lost: float | None
    """The highest chance that a revolt takes one of them within 24 months. Null if none was foreseen."""
    chance_lost_margin: float | None
    at_risk: int
    """How many have a chance of 10% or more."""
    mean_lost: float
    """How many fall, on average."""


def get_plan(caller: Caller, domain_id: str) -> PlanRisk:
    return _with_its_risk(caller, standing_plans.get_plan(caller, domain_id))


def set_plan(caller: Caller, domain_id: str, plan: Plan) -> PlanRisk:
    return _with_its_risk(caller, standing_plans.set_plan(caller, domain_id, plan))


def list_plans(caller: Caller, campaign_id: str, paging: Paging) -> Page[PlanRisk]:
    page = standing_plans.list_plans(caller, campaign_id, paging)
    planned = _ahead_of(caller, campaign_id, [each.domain_id for each in page.items])
    with slow_work(caller):
        risks = plan_risks(planned)
    return Page(items=[_plan_risk(each, risks) for each in page.items], next_cursor=page.next_cursor)


def set_plans(caller: Caller, campaign_id: str, shared: SharedPlan) -> PlansRisk:
    # The ration is taken first, so that its refusal never follows a plan that was set.
    with slow_work(caller):
        made = standing_plans.set_plans(caller, campaign_id, shared)
        planned = _ahead_of(caller, campaign_id, shared.domain_ids) if shared.plan else []
        risks = plan_risks(planned).values()
        if shared.plan and shared.plan.steward:
            _fill_in_tables(planned)
    worst = max(risks, key=lambda each: each.chance, default=None)
    return PlansRisk(
        **dict(made),
        foreseen=len(risks),
        chance_lost=worst.chance if worst else None,
        chance_lost_margin=worst.margin if worst else None,
        at_risk=sum(each.chance >= TOO_RISKY for each in risks),
        mean_lost=sum(each.chance for each in risks),
    )


def _fill_in_tables(planned: list[Ahead]) -> None:
    """Otherwise the stewards would fight their trial battles at the close, under the campaign's lock."""
    for outlook, _ in planned[:: len(planned) // STEWARDS_ASKED + 1]:
        intent_of(outlook.domain, outlook.month, outlook.rules)


@campaign_query(Who.MEMBER)
def _ahead_of(seat: Seat, ids: list[str]) -> list[Ahead]:
    return look_ahead_for(seat, [each for each in named_domains(seat, ids) if seat.sight.rules_over(each)])


def _with_its_risk(caller: Caller, view: PlanView) -> PlanRisk:
    return _plan_risk(
        view, plan_risks([look_ahead(caller, view.domain_id)] if view.plan and not view.intent else [])
    )


def _plan_risk(view: PlanView, risks: dict[str, Risk]) -> PlanRisk:
    risk = risks.get(view.domain_id)
    chance, margin = (risk.chance, risk.margin) if risk else (None, None)
    return PlanRisk(**dict(view), chance_lost=chance, chance_lost_margin=margin)
