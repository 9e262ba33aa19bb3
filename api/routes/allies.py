from fastapi import APIRouter

from api.calls import Calling, Paged, PathId
from domains.services.allies import exiles
from domains.services.core.schemas import Page

router = APIRouter(tags=["Marches"])


@router.get("/campaigns/{campaign_id}/exiles")
def list_exiles(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[exiles.ExilesView]:
    """Member. Your armies that are on their way to retake a fallen home, or for a GM all."""
    return exiles.list_exiles(caller, campaign_id, paging)
