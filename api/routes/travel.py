from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.journal.reading import MonthPaging, Months
from domains.services.map import routes, sightings
from domains.services.map.routes import RouteView
from domains.services.map.sightings import Sighting

router = APIRouter(tags=["Map"])


@router.get("/campaigns/{campaign_id}/map/route")
def find_route(
    caller: Calling, campaign_id: PathId, asked: Annotated[routes.RouteAsked, Query()]
) -> RouteView:
    """Member. The quickest way between two hexes, over those that you know. 422 if there is none."""
    return routes.find_route(caller, campaign_id, asked)


@router.post("/campaigns/{campaign_id}/map/measure")
def measure_way(caller: Calling, campaign_id: PathId, traced: routes.WayTraced) -> RouteView:
    """Member. The days of a way that you name. It changes nothing."""
    return routes.measure_way(caller, campaign_id, traced)


@router.get("/campaigns/{campaign_id}/sightings")
def list_sightings(
    caller: Calling, campaign_id: PathId, asked: Annotated[MonthPaging, Query()]
) -> Page[Sighting]:
    """Member. The armies that your domains' watches have seen, or for a GM any. The latest come first."""
    return sightings.list_sightings(caller, campaign_id, asked)


@router.get("/campaigns/{campaign_id}/sightings.csv", **CSV)
def export_sightings(caller: Calling, campaign_id: PathId, asked: Annotated[Months, Query()]) -> Response:
    """Member. The same, oldest first."""
    return exported(sightings.export_sightings, caller, campaign_id, asked)
