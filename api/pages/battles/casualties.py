"""Characters who fell in a battle, and wait for the GM's word."""

from collections.abc import Iterator

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.toolkit import CAMPAIGN, AtCampaign, Decision, Decisions
from domains.services.battles.casualties import Fate, decide_fate, list_casualties
from domains.services.core.schemas import Paging

router = APIRouter()


def _decisions(at: AtCampaign) -> Iterator[Decision]:
    for each in list_casualties(at.caller, at.campaign.id, Paging(limit=20)).items:
        yield Decision(each.text, f"{at.campaign_url}/casualties", each.domain_id)


ADDS = [Decisions(_decisions, order=5)]


@router.get(CAMPAIGN + "/casualties")
def casualties(at: AtCampaign) -> Response:
    return at.render(
        "battles/casualties.html", fallen=list_casualties(at.caller, at.campaign.id, at.parse(Paging))
    )


@router.post(CAMPAIGN + "/casualties/{character_id}")
def decide(at: AtCampaign, character_id: PathId) -> Response:
    fate = at.parse(Fate)
    character = decide_fate(at.caller, at.campaign.id, character_id, fate)
    return at.done(f"{character.name} {'is dead' if fate.dies else 'lives'}.")
