"""The GMs' page of what is coming."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Tab, Who
from domains.rules.realm.events.clocks import DIE, pace_in_words
from domains.services.core.schemas import Paging
from domains.services.scheduled.coming import what_is_coming

router = APIRouter()
ADDS = [Tab("campaign", "What is coming", "/coming", Who.GM, order=25, group=Group.WORLD)]

EVENTS_A_PAGE = 50
PACES = {pace: pace_in_words(pace) for pace in range(DIE, -1, -1)}


@router.get(CAMPAIGN + "/coming")
def show_coming(at: AtCampaign) -> Response:
    """``edit`` is the id of the event or the clock that shows its form."""
    paging, every_clock = at.parse(Paging, limit=EVENTS_A_PAGE), at.text("clocks") == "all"
    coming = what_is_coming(at.caller, at.campaign.id, paging, every_clock)
    return at.render("coming/page.html", coming=coming, edit=at.text("edit"), paces=PACES)


def coming_url(at: AtCampaign) -> str:
    return f"{at.campaign_url}/coming"
