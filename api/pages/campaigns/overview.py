"""A campaign's first page: the GM's desk, or a player's way to their order."""

from functools import partial

from fastapi import APIRouter, Response

from api.pages.desk import desk_page
from api.pages.toolkit import CAMPAIGN, AtCampaign, Tab
from api.pages.toolkit.watching import following_the_news
from domains.rules.realm.domain import Status
from domains.services.campaigns.standings import Sorting, list_standings
from domains.services.dilemmas.desk import undecided_domains
from domains.services.sieges.desk import unchosen_domains

router = APIRouter()
ADDS = [Tab("campaign", "Overview", "", order=0, gm_label="Desk")]


@router.get(CAMPAIGN)
def first_page(at: AtCampaign) -> Response:
    return desk_page(at) if at.gm else following_the_news(at, partial(_own_domains, at))


def _own_domains(at: AtCampaign, seen: str) -> Response:
    standings = list_standings(at.caller, at.campaign.id, at.parse(Sorting))
    if standings.total == 1 or standings.active == 1:
        for domain in standings.domains.items:
            if standings.total == 1 or domain.status is Status.ACTIVE:
                return at.done(to=at.url_of(domain.id))
    undecided = undecided_domains(at.caller, at.campaign.id)
    return at.render(
        "campaigns/own_domains.html",
        seen=seen,
        standings=standings,
        undecided=undecided,
        unchosen=unchosen_domains(at.caller, at.campaign.id),
    )
