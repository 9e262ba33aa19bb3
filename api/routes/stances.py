from fastapi import APIRouter, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.draws.views import DrawView
from domains.services.stances import drawn_marches, reading, setting

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Stances"])


@router.get("/stances")
def list_stances(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[reading.StanceView]:
    """GM. The domains that have a stance, with their foes, friends and hosts."""
    return reading.list_stances(caller, campaign_id, paging)


@router.get("/stances.csv", **CSV)
def export_stances(caller: Calling, campaign_id: PathId) -> Response:
    """GM. The same, as CSV."""
    return exported(reading.export_stances, caller, campaign_id)


@router.put("/stances")
def set_stances(caller: Calling, campaign_id: PathId, shared: setting.SharedStance) -> setting.StancesSet:
    """GM. Give one stance to many domains, or take theirs away. All or nothing."""
    return setting.set_stances(caller, campaign_id, shared)


@router.post("/draws/{draw_id}/approve")
def approve_march(caller: Calling, campaign_id: PathId, draw_id: PathId) -> DrawView:
    """GM. Say yes to a drawn march that could take a player's domain."""
    return drawn_marches.approve_march(caller, campaign_id, draw_id)
