"""Closing the month, after a look at what is undecided."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, DeskForm, PathMonth
from domains.services.campaigns.standings import review_month
from domains.services.core.schemas import Paging
from domains.services.deadlines.readiness import list_rulers
from domains.services.desk.reading import waiting_before_close
from domains.services.dilemmas.desk import list_undecided
from domains.services.months import wording
from domains.services.months.close import close
from domains.services.sieges.desk import list_unchosen

router = APIRouter(prefix=CAMPAIGN)
ADDS = [DeskForm("close", "months/desk.html", link="Review and close")]


@router.get("/months/{month}/close")
def before_closing(at: AtCampaign, month: PathMonth) -> Response:
    if at.gm and month < at.campaign.month:
        return at.done(f"Month {month} has already closed.", at.campaign_url)
    review = review_month(at.caller, at.campaign.id, month, at.parse(Paging), at.parse(Paging, "troubled"))
    rulers = list_rulers(at.caller, at.campaign.id)
    decisions = waiting_before_close(at.caller, at.campaign.id)
    undecided = list_undecided(at.caller, at.campaign.id)
    return at.render(
        "months/close.html",
        review=review,
        rulers=rulers,
        decisions=decisions,
        undecided=undecided,
        unchosen=list_unchosen(at.caller, at.campaign.id),
    )


@router.post("/months/{month}/close")
def close_month(at: AtCampaign, month: PathMonth) -> Response:
    close(at.caller, at.campaign.id, month)
    return at.done(wording.closed(month), f"{at.campaign_url}/digest")
