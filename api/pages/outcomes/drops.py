"""The desk's line for outcomes that a close dropped."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, DeskForm, PathId
from domains.services.desk import wording as desk_words
from domains.services.outcomes import drops

router = APIRouter()
ADDS = [DeskForm("dropped", "outcomes/desk.html", link="That month’s events")]


@router.post(CAMPAIGN + "/drops/{drop_id}/dismiss")
def dismiss_drop(at: AtCampaign, drop_id: PathId) -> Response:
    drops.dismiss_drop(at.caller, at.campaign.id, drop_id)
    return at.done(desk_words.DROP_DISMISSED)
