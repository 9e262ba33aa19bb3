"""The structures that a GM adds to the catalogue."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, PathId, Tab, Who
from domains.services.construction import catalogue
from domains.services.core.problems import NotFound

router = APIRouter()
ADDS = [Tab("campaign", "Own structures", "/catalogue", Who.GM, order=82, group=Group.RULES)]
CATALOGUE = CAMPAIGN + "/catalogue"


@router.get(CATALOGUE)
def own_structures(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("construction/own.html", catalogue=catalogue.get_catalogue(at.caller, at.campaign.id))


@router.post(CATALOGUE)
def add(at: AtCampaign) -> Response:
    added = catalogue.add_entry(at.caller, at.campaign.id, at.parse(catalogue.OwnEntry))
    return at.done(f"{added.name} is in the catalogue.")


@router.get(CATALOGUE + "/{entry_id}")
def own_structure(at: AtCampaign, entry_id: PathId) -> Response:
    at.require(Who.GM)
    whole = catalogue.get_catalogue(at.caller, at.campaign.id)
    entry = next((each for each in whole.entries if each.id == entry_id), None)
    if entry is None:
        raise NotFound("The catalogue has no such entry of the GM's own.")
    return at.render("construction/entry.html", catalogue=whole, entry=entry)


@router.post(CATALOGUE + "/{entry_id}")
def change(at: AtCampaign, entry_id: PathId) -> Response:
    changed = catalogue.replace_entry(at.caller, at.campaign.id, entry_id, at.parse(catalogue.OwnEntry))
    return at.done(f"{changed.name} is changed.", f"{at.campaign_url}/catalogue")


@router.post(CATALOGUE + "/{entry_id}/remove")
def remove(at: AtCampaign, entry_id: PathId) -> Response:
    catalogue.remove_entry(at.caller, at.campaign.id, entry_id)
    return at.done("The entry is removed.", f"{at.campaign_url}/catalogue")
