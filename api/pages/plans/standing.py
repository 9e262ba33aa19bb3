"""A domain's standing plan, and the GM's plan for many."""

from fastapi import APIRouter, Response

from api.pages.kit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain, Panel, Slot, Tab
from api.pages.plans.forms import OPTIONS, picked_domains, typed_plan
from domains.services import foresight, plans
from domains.services.month_terms import month_terms
from domains.services.shapes import Paging
from domains.services.transactions import Who


def _card(at: AtDomain) -> dict[str, object] | None:
    return {"standing": plans.get_plan(at.caller, at.domain.id)} if at.domain.status == "active" else None


router = APIRouter()
ADDS = [
    Tab("domain", "Plan", "/plan", Who.RULER, order=52),
    Tab("campaign", "Standing plans", "/plans", Who.GM, order=83),
    Panel(Slot.DOMAIN, "plans/card.html", _card, Who.RULER, order=40),
]


@router.get(DOMAIN + "/plan")
def plan(at: AtDomain) -> Response:
    return _plan_page(at, None)


@router.post(DOMAIN + "/plan")
def set_plan(at: AtDomain) -> Response:
    plans.set_plan(at.caller, at.domain.id, typed_plan(at))
    return at.done("The plan stands. It decides in every month without an order.")


@router.post(DOMAIN + "/plan/try")
def try_plan(at: AtDomain) -> Response:
    asked = foresight.PlanForecast(plan=typed_plan(at), months=24)
    return _plan_page(at, foresight.try_plan(at.caller, at.domain.id, asked))


@router.post(DOMAIN + "/plan/withdraw")
def withdraw_plan(at: AtDomain) -> Response:
    plans.set_plan(at.caller, at.domain.id, None)
    return at.done("The plan is withdrawn.")


def _plan_page(at: AtDomain, tried: foresight.ForecastView | None) -> Response:
    return at.render(
        "plans/plan.html",
        standing=plans.get_plan(at.caller, at.domain.id),
        default_focus=month_terms(at.caller, at.campaign.id).default_focus,
        choices=OPTIONS,
        tried=tried,
    )


@router.get(CAMPAIGN + "/plans")
def all_plans(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render(
        "plans/plans.html",
        plans=plans.list_plans(at.caller, at.campaign.id, at.parse(Paging)),
        choices=OPTIONS,
    )


@router.post(CAMPAIGN + "/plans")
def set_plans(at: AtCampaign) -> Response:
    at.require(Who.GM)
    shared = None if at.text("kind") == "none" else typed_plan(at)
    asked = plans.SharedPlan(domain_ids=picked_domains(at), plan=shared)
    count = plans.set_plans(at.caller, at.campaign.id, asked).domains
    whose = "1 domain has" if count == 1 else f"{count:,} domains have"
    return at.done(f"{whose} {'this' if shared else 'no'} plan now.")
