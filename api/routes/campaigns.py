from fastapi import APIRouter

from api.calls import Calling, Paged, PathId
from domains.services.campaigns import founding, settings
from domains.services.campaigns.settings import CampaignView
from domains.services.core.schemas import Page
from domains.services.deadlines import schedule

router = APIRouter(tags=["Campaigns"])


@router.post("/campaigns", status_code=201)
def create_campaign(caller: Calling, new: founding.NewCampaign) -> founding.FoundedCampaign:
    """Host. The reply holds the first GM's token."""
    return founding.found_campaign(caller, new)


@router.get("/campaigns")
def list_campaigns(caller: Calling, paging: Paged) -> Page[settings.CampaignEntry]:
    """Any token. Your own campaigns, or for the host all of them."""
    return settings.list_campaigns(caller, paging)


@router.get("/campaigns/{campaign_id}")
def get_campaign(caller: Calling, campaign_id: PathId) -> CampaignView:
    """Member. The open month, its deadline and dice commitment, and your own seat."""
    return settings.get_campaign(caller, campaign_id)


@router.patch("/campaigns/{campaign_id}")
def change_campaign(caller: Calling, campaign_id: PathId, change: settings.CampaignChange) -> CampaignView:
    """GM. Rename the campaign, open or shut all books, or hold its gazettes."""
    return settings.change_campaign(caller, campaign_id, change)


@router.patch("/campaigns/{campaign_id}/schedule")
def change_schedule(caller: Calling, campaign_id: PathId, change: schedule.ScheduleChange) -> CampaignView:
    """GM. When and how months close."""
    return schedule.change_schedule(caller, campaign_id, change)


@router.post("/campaigns/{campaign_id}/pause")
def pause_campaign(caller: Calling, campaign_id: PathId) -> CampaignView:
    """GM. Stop the time to the deadline. Players can still order, and the GM can still close."""
    return schedule.pause(caller, campaign_id)


@router.post("/campaigns/{campaign_id}/resume")
def resume_campaign(caller: Calling, campaign_id: PathId) -> CampaignView:
    """GM. Go on with the time that was left."""
    return schedule.resume(caller, campaign_id)


@router.post("/campaigns/{campaign_id}/extend")
def extend_deadline(caller: Calling, campaign_id: PathId, extension: schedule.Extension) -> CampaignView:
    """GM. Move this month's deadline later. Locked orders open again."""
    return schedule.extend(caller, campaign_id, extension)
