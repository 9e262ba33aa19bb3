from fastapi import APIRouter, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.scheduled import editing, reading
from domains.services.scheduled.reading import ScheduledView

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Scheduled events and clocks"])
ONE = "/scheduled/{scheduled_id}"


@router.post("/scheduled", status_code=201)
def add_scheduled(caller: Calling, campaign_id: PathId, new: editing.NewScheduled) -> ScheduledView:
    """GM. Date words and outcomes for the close of this month or a later one, once or repeating."""
    return editing.add_scheduled(caller, campaign_id, new)


@router.get("/scheduled")
def list_scheduled(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[ScheduledView]:
    """GM. In the order in which they strike, with the answers to petitions that wait for a close."""
    return reading.list_scheduled(caller, campaign_id, paging)


@router.get("/scheduled.csv", **CSV)
def export_scheduled(caller: Calling, campaign_id: PathId) -> Response:
    """GM. The same as CSV."""
    return exported(reading.export_scheduled, caller, campaign_id)


@router.get(ONE)
def get_scheduled(caller: Calling, campaign_id: PathId, scheduled_id: PathId) -> ScheduledView:
    """GM. One that has yet to strike."""
    return reading.get_scheduled(caller, campaign_id, scheduled_id)


@router.patch(ONE)
def change_scheduled(
    caller: Calling, campaign_id: PathId, scheduled_id: PathId, change: editing.ScheduledChange
) -> ScheduledView:
    """GM. Change the fields that are given."""
    return editing.change_scheduled(caller, campaign_id, scheduled_id, change)


@router.delete(ONE, status_code=204)
def cancel_scheduled(caller: Calling, campaign_id: PathId, scheduled_id: PathId) -> None:
    """GM. Cancel it, with all its repeats. `Margrave-Shown` takes `strikes`, which is its `month`."""
    editing.cancel_scheduled(caller, campaign_id, scheduled_id)
