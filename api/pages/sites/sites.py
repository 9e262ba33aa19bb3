"""Sites: the list, a page each, the GM's form, and their part of the map's panel."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.battles.forms import TypedForce
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, Group, Panel, PathId, Slot, Tab, Who, with_a_map
from api.pages.toolkit.forms import Model
from domains.rules.battle.troops import Tier
from domains.rules.realm.events.wilds import LAIR_REACH
from domains.rules.realm.sites.state import SiteKind, SiteState
from domains.services.domains.search import names_of
from domains.services.expeditions.reading import ExpeditionFilter, list_expeditions
from domains.services.outcomes.preview import outcome_choices
from domains.services.sites import editing, reading
from domains.services.sites.reading import SiteFilter, WholeSite

router = APIRouter()
ALL = CAMPAIGN + "/sites"
ONE = ALL + "/{site_id}"
A_PAGE, IN_THE_PANEL = 50, 20
_CHOICES = {"kinds": list(SiteKind), "states": list(SiteState)}


def _in_the_hex(at: AtCampaign, hex: str) -> Mapping[str, object] | None:
    sites = reading.list_sites(at.caller, at.campaign.id, SiteFilter(hex=hex, limit=IN_THE_PANEL)).items
    return {"sites": sites, **_CHOICES} if sites or at.gm else None


ADDS = [
    Tab("campaign", "Sites", "/sites", order=16, group=Group.MAP, listed=with_a_map),
    Panel(Slot.HEX, "sites/in_hex.html", _in_the_hex, order=30),
    File("campaign", "Sites", "/sites.csv", "Every site that you know of.", order=41, listed=with_a_map),
]


@router.get(ALL)
def show_sites(at: AtCampaign) -> Response:
    found = reading.list_sites(at.caller, at.campaign.id, at.parse(SiteFilter, limit=A_PAGE))
    return at.render("sites/list.html", found=found, **_CHOICES)


@router.get(ALL + ".csv")
def sites_file(at: AtCampaign) -> Response:
    return exported(reading.export_sites, at.caller, at.campaign.id, at.parse(reading.WhichSites))


@router.get(ALL + "/new")
def new_site(at: AtCampaign) -> Response:
    return _form(at, None)


@router.post(ALL)
def add_site(at: AtCampaign) -> Response:
    at.require(Who.GM)
    site = editing.add_site(at.caller, at.campaign.id, _typed(at, editing.NewSite))
    usually = None if at.text("stay") else _address(at, site)
    return at.done(
        f"{site.name} is on the map.", f"{_address(at, site)}/edit" if at.text("more") == "true" else usually
    )


@router.get(ONE)
def show_site(at: AtCampaign, site_id: PathId) -> Response:
    caller, here = at.caller, at.campaign.id
    return at.render(
        "sites/site.html",
        site=reading.get_site(caller, here, site_id),
        visits=list_expeditions(caller, here, ExpeditionFilter(site_id=site_id, limit=A_PAGE)).items,
        own=names_of(caller, here, at.campaign.you.domain_ids),
        reach=LAIR_REACH,
        **_CHOICES,
    )


@router.get(ONE + "/edit")
def edit_site(at: AtCampaign, site_id: PathId) -> Response:
    return _form(at, reading.get_site(at.caller, at.campaign.id, site_id))


@router.post(ONE + "/edit")
def change_site(at: AtCampaign, site_id: PathId) -> Response:
    at.require(Who.GM)
    site = editing.change_site(at.caller, at.campaign.id, site_id, _typed(at, editing.SiteChange))
    return at.done(f"{site.name} is saved. {site.players_know}", _address(at, site))


@router.get(ONE + "/march")
def send_an_army(at: AtCampaign, site_id: PathId) -> Response:
    """It leads to the march's form, on the page of the domain that was picked."""
    at.require(Who.GM)
    if not (home := at.text("from")).isalnum():
        return at.done("Choose the domain that sends the army.", f"{at.campaign_url}/sites/{site_id}")
    return at.done(to=f"{at.url_of(home)}/marches?site_id={site_id}#order")


@router.post(ONE + "/remove")
def remove_site(at: AtCampaign, site_id: PathId) -> Response:
    editing.remove_site(at.caller, at.campaign.id, site_id)
    return at.done("The site is removed.", f"{at.campaign_url}/sites")


def _address(at: AtCampaign, site: WholeSite) -> str:
    return f"{at.campaign_url}/sites/{site.id}"


def _typed(at: AtCampaign, model: type[Model]) -> Model:
    if not at.typed.at("troops"):
        return at.parse(model)
    force = at.parse(TypedForce, "troops")
    return at.parse(model, garrison=force.units + force.engines)


def _form(at: AtCampaign, site: WholeSite | None) -> Response:
    at.require(Who.GM)
    arms = outcome_choices(at.caller, at.campaign.id)
    return at.render("sites/form.html", site=site, arms=arms, tiers=list(Tier), **_CHOICES)
