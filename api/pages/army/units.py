"""One unit of an army, and the units that a GM makes."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.army.forces import ARMY, require_count, told
from api.pages.toolkit import AtDomain
from domains.rules.battle.troops import Traits
from domains.services.army import changes, requests
from domains.services.army.armoury import get_armoury
from domains.services.army.views import get_army
from domains.services.core.problems import NotFound
from domains.services.core.transactions import Who

router = APIRouter()
UNIT = ARMY + "/units/{unit_id}"


def _decree(at: AtDomain) -> requests.UnitDecree:
    decree = at.parse(requests.UnitDecree)
    # A unit with traits, even empty ones, could not merge with its like.
    return decree.model_copy(update={"traits": None}) if decree.traits == Traits() else decree


@router.get(ARMY + "/new")
def new_unit(at: AtDomain) -> Response:
    at.require(Who.GM)
    return at.render("army/new.html", armoury=get_armoury(at.caller, at.campaign.id))


@router.post(ARMY + "/new")
def make_unit(at: AtDomain) -> Response:
    army = changes.make_unit(at.caller, at.domain.id, _decree(at))
    return told(at, army, f"{at.domain_url}/army")


@router.get(UNIT)
def unit(at: AtDomain, unit_id: PathId) -> Response:
    army = get_army(at.caller, at.domain.id)
    found = next((each for each in army.units if each.id == unit_id), None)
    if found is None:
        raise NotFound(f"{at.domain.name} has no such unit.")
    return at.render(
        "army/unit.html",
        unit=found,
        usurped=army.usurped,
        partners=army.partners_of(found),
        armoury=get_armoury(at.caller, at.campaign.id),
    )


@router.post(UNIT + "/name")
def rename(at: AtDomain, unit_id: PathId) -> Response:
    return told(at, changes.rename_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Naming)))


@router.post(UNIT + "/kit")
def equip(at: AtDomain, unit_id: PathId) -> Response:
    return told(at, changes.equip_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Refit)))


@router.post(UNIT + "/split")
def split(at: AtDomain, unit_id: PathId) -> Response:
    army = changes.split_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Split))
    return told(at, army, f"{at.domain_url}/army")


@router.post(UNIT + "/merge")
def merge(at: AtDomain, unit_id: PathId) -> Response:
    return told(at, changes.merge_units(at.caller, at.domain.id, unit_id, at.parse(requests.Merger)))


@router.post(UNIT + "/disband")
def disband(at: AtDomain, unit_id: PathId) -> Response:
    require_count(at)
    army = changes.disband_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Discharge))
    return told(at, army, f"{at.domain_url}/army")


@router.post(UNIT + "/replace")
def replace_unit(at: AtDomain, unit_id: PathId) -> Response:
    return told(at, changes.replace_unit(at.caller, at.domain.id, unit_id, _decree(at)))


@router.post(UNIT + "/remove")
def remove(at: AtDomain, unit_id: PathId) -> Response:
    army = changes.remove_unit(at.caller, at.domain.id, unit_id, at.parse(requests.UnitRemoval))
    return told(at, army, f"{at.domain_url}/army")
