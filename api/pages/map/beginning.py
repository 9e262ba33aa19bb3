"""Beginning, replacing and removing the map."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.pages.roster import imported
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Panel, Slot, Tab, Who, linked_elsewhere
from domains.rules.base.wording import plural
from domains.services.core.shown import Shown, Stale
from domains.services.map.imports import generating, importing, making
from domains.services.map.imports.views import BlankMap, GeneratedMap, MapImportOptions, NewMap, Trial
from domains.services.map.removing import remove_map

NEW = CAMPAIGN + "/map/new"

router = APIRouter()
ADDS = [
    Tab(
        "campaign",
        "New map",
        "/map/new",
        Who.GM,
        93,
        Group.SETTINGS,
        listed=linked_elsewhere,
        also=("/map/import",),
    ),
    Panel(Slot.SETTINGS, "map/settings.html", who=Who.GM, order=10),
]


@router.get(NEW)
def new_map_page(at: AtCampaign) -> Response:
    """It previews the map that its address describes. With no map yet, it offers one unasked."""
    at.require(Who.GM)
    if at.campaign.archived:
        return at.render("map/new.html", terms=None)
    if at.text("terrain"):
        return _page(at, at.parse(BlankMap))
    return _page(at, at.parse(GeneratedMap) if at.text("shape") or not at.has_map else None)


def _page(at: AtCampaign, new: GeneratedMap | BlankMap | None, stale: str = "") -> Response:
    caller = replace(at.caller, shown=Shown())
    made = generating.begin_map(caller, at.campaign.id, new, Trial(preview=True)) if new else None
    seeded = made and isinstance(new, GeneratedMap) and new.model_copy(update={"seed": made.seed})
    forms = {"generated": seeded or GeneratedMap(), "blank": new if isinstance(new, BlankMap) else BlankMap()}
    terms = making.campaign_vocabulary(caller, at.campaign.id)
    response = at.render("map/new.html", made=made, terms=terms, stale=stale, **forms)
    response.status_code = 409 if stale else response.status_code
    return response


@router.post(CAMPAIGN + "/map/generate")
def generate_map(at: AtCampaign) -> Response:
    at.require(Who.GM)
    new = at.parse(GeneratedMap)
    if at.text("step") == "another" or not new.seed:
        return _show(at, new.model_copy(update={"seed": generating.fresh_seed()}))
    return _use(at, new) if at.text("step") == "use" else _show(at, new)


@router.post(CAMPAIGN + "/map/blank")
def begin_blank_map(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return (_use if at.text("step") == "use" else _show)(at, at.parse(BlankMap))


def _show(at: AtCampaign, new: GeneratedMap | BlankMap) -> Response:
    """At an address of its own, so that Back leads to the maps before it."""
    return at.done(to=f"{at.campaign_url}/map/new?{urlencode(new.model_dump())}")


def _use(at: AtCampaign, new: GeneratedMap | BlankMap) -> Response:
    try:
        return _begun(at, generating.begin_map(at.caller, at.campaign.id, new, Trial()))
    except Stale as stale:
        return _page(at, new, str(stale))


def _begun(at: AtCampaign, made: NewMap) -> Response:
    sites = f", with {plural(len(made.sites), 'new site')}" * bool(made.sites)
    told = (
        f"The map is replaced{sites}."
        if made.replaces
        else f"The map is ready{sites}. Place the domains on it."
    )
    return imported(at, told, f"{at.campaign_url}/map")


@router.get(CAMPAIGN + "/map/import")
def import_form(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("map/import.html", made=None)


@router.post(CAMPAIGN + "/map/import")
def import_map(at: AtCampaign) -> Response:
    at.require(Who.GM)
    data, status = at.upload("file"), 200
    options = at.parse(MapImportOptions, "read", word=list(filter(None, at.typed.part("word").values)))
    if at.text("step") == "import":
        try:
            return _begun(at, importing.import_map(at.caller, at.campaign.id, data, options))
        except Stale:
            status = 409
    caller, options = replace(at.caller, shown=Shown()), options.model_copy(update={"preview": True})
    made = importing.import_map(caller, at.campaign.id, data, options)
    response = at.render("map/import.html", made=made, stale=status == 409)
    response.status_code = status
    return response


@router.post(CAMPAIGN + "/map/remove")
def remove(at: AtCampaign) -> Response:
    remove_map(at.caller, at.campaign.id)
    return at.done("The map is removed.", at.campaign_url)
