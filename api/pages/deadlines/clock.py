"""Closing the month, and moving its deadline."""

from fastapi import APIRouter, Response

from api.calls import PathMonth
from api.pages.campaigns.overview import asked_of_gm
from api.pages.toolkit import CAMPAIGN, AtCampaign
from api.pages.toolkit.forms import Mistakes
from domains.services.campaigns.standings import Sorting, list_standings, review_month
from domains.services.core.schemas import Paging
from domains.services.deadlines import schedule
from domains.services.deadlines.readiness import list_rulers
from domains.services.months.close import close

router = APIRouter(prefix=CAMPAIGN)


@router.get("/months/{month}/close")
def before_closing(at: AtCampaign, month: PathMonth) -> Response:
    if at.gm and month < at.campaign.month:
        return at.done(f"Month {month} has already closed.", at.campaign_url)
    review = review_month(at.caller, at.campaign.id, month, at.parse(Paging), at.parse(Paging, "troubled"))
    return at.render(
        "months/close.html",
        unordered=review.unordered,
        troubled=review.troubled,
        rulers=list_rulers(at.caller, at.campaign.id),
        decisions=asked_of_gm(at, list_standings(at.caller, at.campaign.id, Sorting(limit=1))),
    )


@router.post("/months/{month}/close")
def close_month(at: AtCampaign, month: PathMonth) -> Response:
    close(at.caller, at.campaign.id, month)
    return at.done(f"Month {month} has closed.", at.campaign_url)


@router.post("/clock/pause")
def pause(at: AtCampaign) -> Response:
    schedule.pause(at.caller, at.campaign.id)
    return at.done("The campaign is paused. No month closes by itself until you resume.")


@router.post("/clock/resume")
def resume(at: AtCampaign) -> Response:
    campaign = schedule.resume(at.caller, at.campaign.id)
    return at.done(f"The campaign resumes. {schedule.deadline_in_words(campaign)}")


@router.post("/clock/extend")
def extend(at: AtCampaign) -> Response:
    campaign = schedule.extend(at.caller, at.campaign.id, at.parse(schedule.Extension))
    return at.done(f"The deadline is extended. {schedule.deadline_in_words(campaign)}")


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
