"""The forms for scheduled events."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.coming.page import coming_url
from api.pages.outcomes.editor import parse_aimed
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, PathId, Who
from domains.services.scheduled import editing, reading

router = APIRouter()
ADDS = [
    File("campaign", "Scheduled events", "/scheduled.csv", "All that waits for a close.", Who.GM, order=85)
]
ONE = CAMPAIGN + "/scheduled/{scheduled_id}"


@router.post(CAMPAIGN + "/scheduled")
def add_scheduled(at: AtCampaign) -> Response:
    event = editing.add_scheduled(at.caller, at.campaign.id, parse_aimed(at, editing.NewScheduled))
    return at.done(f"The event is scheduled for the close of month {event.month}.", coming_url(at))


@router.post(ONE)
def change_scheduled(at: AtCampaign, scheduled_id: PathId) -> Response:
    change = parse_aimed(at, editing.ScheduledChange)
    event = editing.change_scheduled(at.caller, at.campaign.id, scheduled_id, change)
    return at.done(f"The event is saved, and strikes at the close of month {event.month}.", coming_url(at))


@router.post(ONE + "/cancel")
def cancel_scheduled(at: AtCampaign, scheduled_id: PathId) -> Response:
    editing.cancel_scheduled(at.caller, at.campaign.id, scheduled_id)
    return at.done("The event is cancelled.", coming_url(at))


@router.get(CAMPAIGN + "/scheduled.csv")
def download_scheduled(at: AtCampaign) -> Response:
    return exported(reading.export_scheduled, at.caller, at.campaign.id)
