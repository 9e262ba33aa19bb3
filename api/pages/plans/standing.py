"""A domain's standing plan, and the GM's plan for many."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.pages.plans.forms import OPTIONS, as_row, as_typed, picked_domains, typed_plan, typed_steward
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    Group,
    Panel,
    Slot,
    Tab,
    Who,
)
from domains.rules.base.wording import percent
from domains.rules.realm.forecast.plan_risks import PLAN_MONTHS
from domains.services.core.schemas import Paging
from domains.services.forecast import forecasts
from domains.services.orders.given import month_terms
from domains.services.plans import risks, standing_plans, wording


def _card(at: AtDomain) -> dict[str, object] | None:
    if at.domain.status != "active":
        return None
    return {"standing": risks.get_plan(at.caller, at.domain.id), "changeable": at.campaign.takes_orders}


def _form(at: AtCampaign) -> dict[str, object]:
    return {"choices": OPTIONS, "terms": month_terms(at.caller, at.campaign.id), "row": as_row}


router = APIRouter()
ADDS = [
    Tab("domain", "Plan", "/plan", Who.RULER, order=40, group=Group.PLAN),
    Tab("campaign", "Standing plans", "/plans", Who.GM, order=21, group=Group.DOMAINS),
    Panel(Slot.DOMAIN, "plans/card.html", _card, Who.RULER, order=40),
]


@router.get(DOMAIN + "/plan")
def plan(at: AtDomain) -> Response:
    """The address may hold a plan that is only tried, so that its forecast survives Back and a reload."""
    at.require(Who.RULER)
    draft, tried = typed_plan(at) if at.text("kind") else None, None
    if draft and at.domain.status == "active":
        asked = forecasts.PlanForecast(plan=draft, months=PLAN_MONTHS)
        tried = forecasts.try_plan(at.caller, at.domain.id, asked)
    standing = risks.get_plan(at.caller, at.domain.id)
    return at.render("plans/plan.html", standing=standing, form=_form(at), draft=draft, tried=tried)


@router.post(DOMAIN + "/plan")
def set_plan(at: AtDomain) -> Response:
    standing_plans.set_plan(at.caller, at.domain.id, typed_plan(at))
    return at.done("The plan stands. It decides in every month without an order.", f"{at.domain_url}/plan")


@router.post(DOMAIN + "/plan/steward")
def appoint_steward(at: AtDomain) -> Response:
    plan = typed_steward(at)
    standing_plans.set_plan(at.caller, at.domain.id, plan)
    return at.done(wording.appointed(at.domain.name, plan))


@router.post(DOMAIN + "/plan/try")
def try_plan(at: AtDomain) -> Response:
    at.require(Who.RULER)
    return at.done(to=f"{at.domain_url}/plan?{urlencode(as_typed(typed_plan(at)), doseq=True)}#forecast")


@router.post(DOMAIN + "/plan/withdraw")
def withdraw_plan(at: AtDomain) -> Response:
    standing_plans.set_plan(at.caller, at.domain.id, None)
    return at.done(wording.WITHDRAWN)


@router.get(CAMPAIGN + "/plans")
def all_plans(at: AtCampaign) -> Response:
    at.require(Who.GM)
    plans = risks.list_plans(at.caller, at.campaign.id, at.parse(Paging))
    return at.render("plans/plans.html", plans=plans, form=_form(at))


@router.post(CAMPAIGN + "/plans")
def set_plans(at: AtCampaign) -> Response:
    at.require(Who.GM)
    shared = None if at.text("kind") == "none" else typed_plan(at)
    asked = standing_plans.SharedPlan(domain_ids=picked_domains(at), plan=shared)
    made = risks.set_plans(at.caller, at.campaign.id, asked)
    whose = "1 domain has" if made.domains == 1 else f"{made.domains:,} domains have"
    return at.done(f"{whose} {'this' if shared else 'no'} plan now. {_risk(made)}".strip())


def _risk(made: risks.PlansRisk) -> str:
    if made.chance_lost is None:
        return ""
    among = "them" if made.foreseen == made.domains else f"the {made.foreseen:,} that were foreseen"
    return (
        f"The chance of losing a domain within {PLAN_MONTHS} months is up to {percent(made.chance_lost)}: "
        f"on average, rebels take {made.mean_lost:,.1f} of {among}."
    )
