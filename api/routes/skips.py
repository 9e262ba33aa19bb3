from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query, Response

from api.calls import Calling, Paged, PathId
from domains.services.core.schemas import Page, Paging
from domains.services.skips import running, views

router = APIRouter(prefix="/campaigns/{campaign_id}/skips", tags=["Time skips"])

Wait = Annotated[bool, Query(description="With false, the reply comes at once and the skip runs on.")]


@router.post("", responses={202: {"model": views.SkipDigest, "description": "The skip is running."}})
def skip_months(
    caller: Calling,
    campaign_id: PathId,
    new: running.NewSkip,
    afterwards: BackgroundTasks,
    response: Response,
    wait: Wait = True,
) -> views.SkipDigest:
    """GM. Close up to 120 months: the open one on its orders, and the rest on the standing plans."""
    if wait:
        return running.skip_months(caller, campaign_id, new)
    started = running.start_skip(caller, campaign_id, new)
    afterwards.add_task(running.finish_skip, caller.server, campaign_id, started.id)
    response.status_code = 202
    return views.get_skip(caller, campaign_id, started.id, Paging())


@router.get("")
def list_skips(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[views.SkipView]:
    """Member. The campaign's time skips, the latest first."""
    return views.list_skips(caller, campaign_id, paging)


@router.get("/{skip_id}")
def get_skip(caller: Calling, campaign_id: PathId, skip_id: PathId, paging: Paged) -> views.SkipDigest:
    """Member. How far the skip has come and, once it has ended, its digest."""
    return views.get_skip(caller, campaign_id, skip_id, paging)


@router.post("/{skip_id}/stop")
def stop_skip(caller: Calling, campaign_id: PathId, skip_id: PathId) -> views.SkipView:
    """GM. End a running skip. The months that have closed stay closed."""
    return running.stop_skip(caller, campaign_id, skip_id)
