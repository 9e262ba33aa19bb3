"""A campaign's name, books and schedule."""

from zoneinfo import ZoneInfo

from fastapi import APIRouter, Response

from api.pages.gm.rhythm import Rhythm
from api.pages.kit import CAMPAIGN, AtCampaign, Tab
from api.pages.kit.forms import Mistakes
from domains.services import campaigns, cron, deadlines
from domains.services.transactions import Who

router = APIRouter(prefix=CAMPAIGN + "/settings")
ADDS = [Tab("campaign", "Settings", "/settings", Who.GM, order=90)]


@router.get("")
def settings(at: AtCampaign) -> Response:
    at.require(Who.GM)
    campaign = at.campaign
    return at.render(
        "gm/settings.html",
        rhythm=Rhythm.of(campaign.schedule),
        zones=cron.zone_names(),
        coming=cron.coming_deadlines(campaign.schedule, campaign.timezone, campaign.deadline),
        deadline=campaign.deadline and campaign.deadline.astimezone(ZoneInfo(campaign.timezone)),
    )


@router.post("")
def change_campaign(at: AtCampaign) -> Response:
    change = at.parse(campaigns.CampaignChange)
    if change.name is None:
        raise Mistakes({"name": "Fill this in."})
    campaigns.change_campaign(at.caller, at.campaign.id, change)
    return at.done("The settings are saved.")


@router.post("/schedule")
def change_schedule(at: AtCampaign) -> Response:
    at.require(Who.GM)
    rhythm = at.parse(Rhythm)
    change = at.parse(deadlines.ScheduleChange, schedule=rhythm.cron(), confirm=True)
    if change.schedule != at.caller.shown.get("schedule", at.campaign.schedule):
        rhythm.require_confirmed(change.timezone or at.campaign.timezone, at.server.clock())
    campaign = deadlines.change_schedule(at.caller, at.campaign.id, change)
    verb = "lock" if campaign.lock_only and campaign.schedule else "close"
    return at.done(f"Months {verb} {Rhythm.of(campaign.schedule)}. {deadlines.deadline_in_words(campaign)}")
