"""A domain at a glance, and the list of its neighbours, whole or searched."""

from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain, Group, Tab
from api.pages.toolkit.watching import following_the_news
from domains.services.campaigns.standings import Sorting, list_standings
from domains.services.core.schemas import Paging
from domains.services.desk.reading import list_decisions
from domains.services.domains.search import Search, search_domains
from domains.services.domains.views import list_domains
from domains.services.journal import reading
from domains.services.orders.form import order_form

router = APIRouter()
ADDS = [
    Tab("campaign", "Domains", "/domains", order=20, group=Group.DOMAINS),
    Tab("domain", "Overview", "", order=0),
]


@router.get(CAMPAIGN + "/domains")
def domains(at: AtCampaign) -> Response:
    if picked := at.text("open"):
        return at.done(to=at.url_of(quote(picked, safe="")))
    if at.gm:
        return following_the_news(at, partial(_table, at))
    return at.render("domains/list.html", domains=list_domains(at.caller, at.campaign.id, at.parse(Paging)))


def _table(at: AtCampaign, seen: str) -> Response:
    asked = at.parse(Sorting)
    return at.render(
        "domains/table.html",
        seen=seen,
        standings=list_standings(at.caller, at.campaign.id, asked),
        players_only=asked.players_only,
        waiting={each.domain_id: each.id for each in reversed(list_decisions(at.caller, at.campaign.id))},
    )


@router.get(DOMAIN)
def domain(at: AtDomain) -> Response:
    return following_the_news(at, partial(_overview, at))


def _overview(at: AtDomain, seen: str) -> Response:
    closed, orders = at.campaign.month - 1, at.rules and at.domain.status == "active"
    return at.render(
        "domains/overview.html",
        seen=seen,
        order_form=order_form(at.caller, at.campaign, at.domain.id) if orders else None,
        report=reading.report(at.caller, at.domain.id, closed) if at.books and closed else None,
    )


@router.get(CAMPAIGN + "/domain-choices")
def domain_choices(at: AtCampaign) -> Response:
    """For the search box of a picker. ``ticks`` names its tick boxes, of which the ticked stay listed."""
    ticks = at.text("ticks")
    ticked = [each for each in at.request.query_params.getlist(ticks) if each]
    search = at.parse(Search, chosen=ticked)
    return at.render(
        "domains/choices.html", found=search_domains(at.caller, at.campaign.id, search), search=search
    )
