"""Pausing, resuming and moving the deadline."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Mistakes
from domains.services.deadlines import schedule
from domains.services.months import wording

router = APIRouter(prefix=CAMPAIGN)


@router.post("/clock/pause")
def pause(at: AtCampaign) -> Response:
    schedule.pause(at.caller, at.campaign.id)
    return at.done(wording.PAUSED)


@router.post("/clock/resume")
def resume(at: AtCampaign) -> Response:
    campaign = schedule.resume(at.caller, at.campaign.id)
    return at.done(wording.resumed(campaign))


@router.post("/clock/extend")
def extend(at: AtCampaign) -> Response:
    campaign = schedule.extend(at.caller, at.campaign.id, at.parse(schedule.Extension))
    return at.done(wording.extended(campaign))


@router.post("/clock/deadline")
def set_deadline(at: AtCampaign) -> Response:
    change = at.parse(schedule.ScheduleChange)
    if change.deadline is None:
        raise Mistakes({"deadline": "Give a date and a time."})
    return at.done(schedule.deadline_in_words(schedule.change_schedule(at.caller, at.campaign.id, change)))


@router.post("/clock/no-deadline")
def remove_deadline(at: AtCampaign) -> Response:
    campaign = schedule.change_schedule(at.caller, at.campaign.id, schedule.ScheduleChange(deadline=None))
    return at.done(schedule.deadline_in_words(campaign))
