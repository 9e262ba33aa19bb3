"""Closing the month, and moving its deadline."""

from fastapi import APIRouter, Response

from api.calls import PathMonth
from api.pages.gm.table import asked_of_gm
from api.pages.kit import CAMPAIGN, AtCampaign
from api.pages.kit.forms import Mistakes
from domains.services import deadlines
from domains.services.close import close
from domains.services.readiness import list_rulers
from domains.services.shapes import Paging
from domains.services.standings import Sorting, list_standings, review_month

router = APIRouter(prefix=CAMPAIGN)


@router.get("/months/{month}/close")
def before_closing(at: AtCampaign, month: PathMonth) -> Response:
    if at.gm and month < at.campaign.month:
        return at.done(f"Month {month} has already closed.", at.campaign_url)
    review = review_month(at.caller, at.campaign.id, month, at.parse(Paging), at.parse(Paging, "troubled"))
    return at.render(
        "gm/close.html",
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
    deadlines.pause(at.caller, at.campaign.id)
    return at.done("The campaign is paused. No month closes by itself until you resume.")


@router.post("/clock/resume")
def resume(at: AtCampaign) -> Response:
    campaign = deadlines.resume(at.caller, at.campaign.id)
    return at.done(f"The campaign resumes. {deadlines.deadline_in_words(campaign)}")


@router.post("/clock/extend")
def extend(at: AtCampaign) -> Response:
    campaign = deadlines.extend(at.caller, at.campaign.id, at.parse(deadlines.Extension))
    return at.done(f"The deadline is extended. {deadlines.deadline_in_words(campaign)}")


@router.post("/clock/deadline")
def set_deadline(at: AtCampaign) -> Response:
    change = at.parse(deadlines.ScheduleChange)
    if change.deadline is None:
        raise Mistakes({"deadline": "Give a date and a time."})
    return at.done(deadlines.deadline_in_words(deadlines.change_schedule(at.caller, at.campaign.id, change)))


@router.post("/clock/no-deadline")
def remove_deadline(at: AtCampaign) -> Response:
    campaign = deadlines.change_schedule(at.caller, at.campaign.id, deadlines.ScheduleChange(deadline=None))
    return at.done(deadlines.deadline_in_words(campaign))
