"""A campaign's first page: the GM's table, or a player's way to their order."""

from collections.abc import Iterator
from functools import partial

from fastapi import APIRouter, Response

from api.pages.deadlines.schedule_form import Rhythm
from api.pages.toolkit import CAMPAIGN, AtCampaign, Tab
from api.pages.toolkit.slots import Decision, Decisions, added
from api.pages.toolkit.watching import following_the_news
from domains.rules.realm.domain import Status
from domains.services.campaigns.standings import Sorting, Standings, list_standings
from domains.services.deadlines.readiness import list_rulers

router = APIRouter()
ADDS = [Tab("campaign", "Overview", "", order=0)]

#: Further revolts are summed up in one line.
MOST_REVOLTS = 20


@router.get(CAMPAIGN)
def first_page(at: AtCampaign) -> Response:
    return following_the_news(at, partial(_first_page, at))


def _first_page(at: AtCampaign, seen: str) -> Response:
    asked = at.parse(Sorting)
    standings = list_standings(at.caller, at.campaign.id, asked)
    if not at.gm:
        return _own_domains(at, standings, seen)
    decisions = [] if at.campaign.archived else [*_stalled(at), *asked_of_gm(at, standings)]
    return at.render(
        "campaigns/overview.html",
        seen=seen,
        standings=standings,
        players_only=asked.players_only,
        rulers=list_rulers(at.caller, at.campaign.id),
        decisions=decisions,
        waiting={each.domain_id for each in decisions} | set(standings.in_revolt),
        rhythm=Rhythm.of(at.campaign.schedule),
    )


def asked_of_gm(at: AtCampaign, standings: Standings) -> list[Decision]:
    """Revolts come last, because they can be many."""
    return [*(each for source in added(Decisions) for each in source.load(at)), *_revolts(at, standings)]


def _own_domains(at: AtCampaign, standings: Standings, seen: str) -> Response:
    if standings.total == 1 or standings.active == 1:
        for domain in standings.domains.items:
            if standings.total == 1 or domain.status is Status.ACTIVE:
                return at.done(to=at.url_of(domain.id))
    return at.render("campaigns/own_domains.html", seen=seen, standings=standings)


def _stalled(at: AtCampaign) -> Iterator[Decision]:
    campaign = at.campaign
    closing = f"{at.campaign_url}/months/{campaign.month}/close"
    if campaign.last_error:
        yield Decision(campaign.last_error, closing, action="Try now")
    if campaign.locked:
        text = (
            f"The orders for month {campaign.month} are locked. Close the month, or extend it to unlock them."
        )
        yield Decision(text, closing, action="Review and close")
    if campaign.frozen:
        text = f"Month {campaign.month} was undone. Players can change nothing until it closes again."
        yield Decision(text, closing, action="Review and close")


def _revolts(at: AtCampaign, standings: Standings) -> Iterator[Decision]:
    for domain_id, name in list(standings.in_revolt.items())[:MOST_REVOLTS]:
        yield Decision(
            f"The revolt in {name} waits for you.", f"{at.url_of(domain_id)}/gm", domain_id, "Settle"
        )
    if (more := len(standings.in_revolt) - MOST_REVOLTS) > 0:
        url = f"{at.campaign_url}?sort=revolts&descending=true#domains"
        yield Decision(f"Further domains in revolt: {more:,}.", url, action="List them")
