"""Beginning, replacing and removing the map."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.pages.roster import imported
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, Panel, Slot, Tab, Who
from domains.rules.base.wording import plural
from domains.services.core.shown import Shown, Stale
from domains.services.map.imports import generating, importing, making
from domains.services.map.imports.views import BlankMap, GeneratedMap, MapImportOptions, NewMap, Trial
from domains.services.map.removing import remove_map

NEW = CAMPAIGN + "/map/new"
_PREVIEW = Trial(preview=True)

router = APIRouter()
ADDS = [
    Tab("campaign", "Replace the map", "/map/new", Who.GM, 19, Group.MAP, listed=lambda at: at.campaign.has_map),
    Panel(Slot.SETTINGS, "map/settings.html", who=Who.GM, order=10),
]


@router.get(NEW)
def new_map_page(at: AtCampaign) -> Response:
    """It previews the map that its address describes. With no map yet, it offers one unasked."""
    at.require(Who.GM)
    page: dict[str, object] = {"made": None, "generated": GeneratedMap(), "blank": BlankMap(), "terrains": []}
    if not at.campaign.archived:
        page["terrains"] = [each.name for each in making.map_terms(at.caller, at.campaign.id).terrains]
        if at.text("terrain"):
            page["blank"] = blank = at.parse(BlankMap)
            page["made"] = generating.begin_blank_map(at.caller, at.campaign.id, blank, _PREVIEW)
        elif at.text("shape") or not at.campaign.has_map:
            new = at.parse(GeneratedMap)
            page["made"] = made = generating.generate_map(at.caller, at.campaign.id, new, _PREVIEW)
            page["generated"] = new.model_copy(update={"seed": made.seed})
    return at.render("map/new.html", **page)


@router.post(CAMPAIGN + "/map/generate")
def generate_map(at: AtCampaign) -> Response:
    at.require(Who.GM)
    new, step = at.parse(GeneratedMap), at.text("step")
    if step == "use":
        try:
            return _begun(at, generating.generate_map(at.caller, at.campaign.id, new, Trial()))
        except Stale as stale:
            return _preview(at, new, str(stale))
    seed = generating.fresh_seed() if step == "another" or not new.seed else new.seed
    return _preview(at, new.model_copy(update={"seed": seed}))


@router.post(CAMPAIGN + "/map/blank")
def begin_blank_map(at: AtCampaign) -> Response:
    at.require(Who.GM)
    new = at.parse(BlankMap)
    if at.text("step") != "use":
        return _preview(at, new)
    try:
        return _begun(at, generating.begin_blank_map(at.caller, at.campaign.id, new, Trial()))
    except Stale as stale:
        return _preview(at, new, str(stale))


def _preview(at: AtCampaign, new: GeneratedMap | BlankMap, message: str = "") -> Response:
    """At an address of its own, so that Back leads to the maps before it."""
    return at.done(message, f"{at.campaign_url}/map/new?{urlencode(new.model_dump(exclude_none=True))}")


def _begun(at: AtCampaign, made: NewMap) -> Response:
    sites = f", with {plural(len(made.sites), 'new site')}" * bool(made.sites)
    told = f"The map is replaced{sites}." if made.replaces else f"The map is ready{sites}. Place the domains on it."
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
