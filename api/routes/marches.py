from fastapi import APIRouter, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.marches import exports, orders, views, ways
from domains.services.marches.requests import MarchAnswer, MarchOrder
from domains.services.marches.views import MarchView

router = APIRouter(tags=["Marches"])


@router.post("/domains/{domain_id}/marches", status_code=201)
def order_march(caller: Calling, domain_id: PathId, order: MarchOrder) -> MarchView:
    """Ruler or GM. Send troops to raid, conquer, besiege or aid another domain, or to join an ally."""
    return orders.order_march(caller, domain_id, order)


@router.post("/domains/{domain_id}/marches/preview")
def preview_march(caller: Calling, domain_id: PathId, order: MarchOrder) -> ways.JourneyView:
    """Ruler or GM. The route and the days that this march would have. It orders nothing."""
    return ways.preview_march(caller, domain_id, order)


@router.get("/domains/{domain_id}/marches")
def list_marches(caller: Calling, domain_id: PathId, paging: Paged) -> Page[MarchView]:
    """Ruler or GM. The domain's marches, and then those that aid or join it. A GM also sees attacks."""
    return views.list_marches(caller, domain_id, paging)


@router.get("/campaigns/{campaign_id}/marches")
def list_campaign_marches(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[MarchView]:
    """Member. Your marches and the aid offered to you, or for a GM all. Unanswered ones come first."""
    return views.list_campaign_marches(caller, campaign_id, paging)


@router.get("/campaigns/{campaign_id}/marches.csv", **CSV)
def export_marches(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The marches and guests that you know of, as CSV."""
    return exported(exports.export_marches, caller, campaign_id)


@router.post("/domains/{domain_id}/marches/{march_id}/answer", status_code=204)
def answer_march(caller: Calling, domain_id: PathId, march_id: PathId, answer: MarchAnswer) -> None:
    """GM, or the ruler whom it aids or joins. Agree to a march, refuse it, or send an ally's troops away."""
    orders.answer_march(caller, domain_id, march_id, answer)


@router.delete("/domains/{domain_id}/marches/{march_id}", status_code=204)
def call_off_march(caller: Calling, domain_id: PathId, march_id: PathId) -> None:
    """Ruler or GM. Troops at home stand down, and those on the road turn back."""
    orders.call_off_march(caller, domain_id, march_id)
