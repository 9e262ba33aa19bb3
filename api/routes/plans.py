from fastapi import APIRouter

from api.calls import Calling, Paged, PathId
from domains.rules.realm.plans import Plan
from domains.services.core.schemas import Page
from domains.services.plans import risks, standing_plans
from domains.services.plans.risks import PlanRisk, PlansRisk

router = APIRouter(tags=["Standing plans"])


@router.put("/domains/{domain_id}/plan")
def set_plan(caller: Calling, domain_id: PathId, plan: Plan) -> PlanRisk:
    """Ruler or GM. Set or replace the plan for months without an order. The reply has its chance_lost."""
    return risks.set_plan(caller, domain_id, plan)


@router.get("/domains/{domain_id}/plan")
def get_plan(caller: Calling, domain_id: PathId) -> PlanRisk:
    """Ruler or GM. The standing plan, in data and in words, and what it picks for the open month."""
    return risks.get_plan(caller, domain_id)


@router.delete("/domains/{domain_id}/plan", status_code=204)
def withdraw_plan(caller: Calling, domain_id: PathId) -> None:
    """Ruler or GM. Leave months without an order to the default focus."""
    standing_plans.set_plan(caller, domain_id, None)


@router.get("/campaigns/{campaign_id}/plans")
def list_plans(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[PlanRisk]:
    """Member. Each domain with its plan, if any: all of them for a GM, their own for a player."""
    return risks.list_plans(caller, campaign_id, paging)


@router.put("/campaigns/{campaign_id}/plans")
def set_plans(caller: Calling, campaign_id: PathId, shared: standing_plans.SharedPlan) -> PlansRisk:
    """GM. Give one plan to many domains, or take theirs away. All or nothing."""
    return risks.set_plans(caller, campaign_id, shared)
