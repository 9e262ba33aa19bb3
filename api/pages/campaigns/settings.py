"""A campaign's name, books and schedule."""

from zoneinfo import ZoneInfo

from fastapi import APIRouter, Response

from api.pages.deadlines.schedule_form import Rhythm
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Mistakes, Tab, Who
from domains.services.campaigns import settings
from domains.services.deadlines import cron, schedule

router = APIRouter()
SETTINGS = CAMPAIGN + "/settings"
ADDS = [Tab("campaign", "Settings", "/settings", Who.GM, order=90, group=Group.SETTINGS)]


@router.get(SETTINGS)
def settings_page(at: AtCampaign) -> Response:
    at.require(Who.GM)
    campaign, rhythm, zones = at.campaign, Rhythm.of(at.campaign.schedule), cron.zone_names()
    coming = cron.coming_deadlines(campaign.schedule, campaign.timezone, campaign.deadline)
    deadline = campaign.deadline and campaign.deadline.astimezone(ZoneInfo(campaign.timezone))
    return at.render("campaigns/settings.html", rhythm=rhythm, zones=zones, coming=coming, deadline=deadline)


@router.post(SETTINGS)
def change_campaign(at: AtCampaign) -> Response:
    change = at.parse(settings.CampaignChange)
    if change.name is None:
        raise Mistakes({"name": "Fill this in."})
    settings.change_campaign(at.caller, at.campaign.id, change)
    return at.done("The settings are saved.")


@router.post(SETTINGS + "/schedule")
def change_schedule(at: AtCampaign) -> Response:
    at.require(Who.GM)
    rhythm = at.parse(Rhythm)
    change = at.parse(schedule.ScheduleChange, schedule=rhythm.cron(), confirm=True)
    if change.schedule != at.caller.shown.get("schedule", at.campaign.schedule):
        rhythm.require_confirmed(change.timezone or at.campaign.timezone, at.server.clock())
    campaign = schedule.change_schedule(at.caller, at.campaign.id, change)
    verb = "lock" if campaign.lock_only and campaign.schedule else "close"
    return at.done(f"Months {verb} {Rhythm.of(campaign.schedule)}. {schedule.deadline_in_words(campaign)}")
