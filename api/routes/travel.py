from typing import Annotated

from fastapi import APIRouter, Query

from api.calls import Calling, PathId
from domains.services.map import routes
from domains.services.map.routes import RouteView

router = APIRouter(tags=["Map"])


@router.get("/campaigns/{campaign_id}/map/route")
def find_route(caller: Calling, campaign_id: PathId, asked: Annotated[routes.RouteAsked, Query()]) -> RouteView:
    """Member. The quickest way between two hexes, over those that you know. 422 if there is none."""
    return routes.find_route(caller, campaign_id, asked)


@router.post("/campaigns/{campaign_id}/map/measure")
def measure_way(caller: Calling, campaign_id: PathId, traced: routes.WayTraced) -> RouteView:
    """Member. The days of a way that you name. It changes nothing."""
    return routes.measure_way(caller, campaign_id, traced)
