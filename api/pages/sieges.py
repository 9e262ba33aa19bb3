"""Sieges: their list, each one's page, the choice beside the order and on the desk, and stores."""

from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    DeskForm,
    File,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
)
from api.pages.toolkit.watching import following_the_news
from domains.services.core.problems import Busy
from domains.services.desk.items import DeskItem
from domains.services.sieges import battles, choosing, desk, exports, on_the_map, reading, stores, wording
from domains.services.sieges.odds import siege_odds

SIEGE, CHOICE = CAMPAIGN + "/sieges/{siege_id}", DOMAIN + "/sieges/{siege_id}/choice"


def _in_use(at: AtCampaign) -> bool:
    return reading.knows_of_a_siege(at.caller, at.campaign.id)


def _of_the_domain(at: AtDomain) -> dict[str, object] | None:
    found = reading.open_sieges_of(at.caller, at.domain.id)
    return {"sieges": found} if found else None


def _at_the_hex(at: AtCampaign, hex: str) -> dict[str, object] | None:
    found = on_the_map.sieges_at(at.caller, at.campaign.id, hex)
    return {"sieges": found} if found else None


def _unchosen(at: AtCampaign, items: list[DeskItem]) -> dict[str, object]:
    return {"sieges": desk.sieges_by_id(at.caller, at.campaign.id, [item.subject_id for item in items])}


router = APIRouter()
ADDS = [
    Tab("campaign", "Sieges", "/sieges", order=40, group=Group.WAR, listed=_in_use),
    Panel(Slot.ALERT, "sieges/cards.html", _of_the_domain, order=80),
    Panel(Slot.HEX, "sieges/hex.html", _at_the_hex, order=45),
    File("campaign", "Sieges", "/sieges.csv", "Every siege that you know of, and how it ended.", order=61),
    *(
        DeskForm(kind, "sieges/desk.html", link="The siege", load_all=_unchosen)
        for kind in desk.KINDS.values()
    ),
]


@router.get(CAMPAIGN + "/sieges")
def list_sieges(at: AtCampaign) -> Response:
    found = reading.list_sieges(at.caller, at.campaign.id, at.parse(reading.SiegeFilter))
    return at.render("sieges/list.html", sieges=found)


@router.get(CAMPAIGN + "/sieges.csv")
def download_sieges(at: AtCampaign) -> Response:
    return exported(exports.export_sieges, at.caller, at.campaign.id)


@router.get(SIEGE)
def siege(at: AtCampaign, siege_id: PathId) -> Response:
    return following_the_news(at, partial(_siege, at, siege_id))


def _siege(at: AtCampaign, siege_id: str, seen: str) -> Response:
    asked = at.caller, at.campaign.id, siege_id
    found, odds = reading.get_siege(*asked), None
    if found.standing:
        with suppress(Busy):
            odds = siege_odds(*asked)
    possible = battles.possible_battles(*asked) if found.standing and at.gm else []
    return at.render("sieges/siege.html", seen=seen, siege=found, odds=odds, possible=possible)


@router.post(CHOICE)
def choose(at: AtDomain, siege_id: PathId) -> Response:
    at.require(Who.RULER)
    asked = at.parse(choosing.SiegeChoice)
    choosing.choose(at.caller, at.domain.id, siege_id, asked)
    return at.done(wording.chosen(at.domain.name, asked.choice, at.campaign.month))


@router.post(CHOICE + "/withdraw")
def take_back_choice(at: AtDomain, siege_id: PathId) -> Response:
    choosing.take_back_choice(at.caller, at.domain.id, siege_id)
    return at.done(wording.TAKEN_BACK)


@router.post(SIEGE + "/supplies")
def set_supplies(at: AtCampaign, siege_id: PathId) -> Response:
    at.require(Who.GM)
    choosing.set_supplies(at.caller, at.campaign.id, siege_id, at.parse(choosing.SuppliesChange))
    return at.done("The Supplies are set.")


@router.post(SIEGE + "/battles")
def fight(at: AtCampaign, siege_id: PathId) -> Response:
    at.require(Who.GM)
    battle = battles.fight_at_siege(at.caller, at.campaign.id, siege_id, at.parse(battles.SiegeBattle))
    return at.done(to=f"{at.campaign_url}/battles/{battle.id}")


@router.post(DOMAIN + "/stores")
def lay_in_stores(at: AtDomain) -> Response:
    at.require(Who.RULER)
    after = stores.lay_in_stores(at.caller, at.domain.id, at.parse(stores.Provisioning))
    return at.done(f"The stores are laid in, and Supplies are now {after.supplies}.")
