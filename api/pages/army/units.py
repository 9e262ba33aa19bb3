"""One unit of an army, and the units that a GM makes."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.army.forces import ARMY
from api.pages.kit import AtDomain
from domains.rules.war.troops import Traits
from domains.services.army import commands, requests
from domains.services.army.armoury import get_armoury
from domains.services.army.views import get_army
from domains.services.problems import NotFound
from domains.services.transactions import Who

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
    decree = _decree(at)
    commands.make_unit(at.caller, at.domain.id, decree)
    return at.done(f"{decree.name} joins the army.", f"{at.domain_url}/army")


@router.get(UNIT)
def unit(at: AtDomain, unit_id: PathId) -> Response:
    army = get_army(at.caller, at.domain.id)
    found = next((each for each in army.units if each.id == unit_id), None)
    if found is None:
        raise NotFound(f"{at.domain.name} has no such unit.")
    return at.render(
        "army/unit.html",
        unit=found,
        partners=army.partners_of(found),
        armoury=get_armoury(at.caller, at.campaign.id),
    )


@router.post(UNIT + "/name")
def rename(at: AtDomain, unit_id: PathId) -> Response:
    commands.rename_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Naming))
    return at.done("The unit is renamed.")


@router.post(UNIT + "/kit")
def equip(at: AtDomain, unit_id: PathId) -> Response:
    commands.equip_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Refit))
    return at.done("The unit has its kit.")


@router.post(UNIT + "/split")
def split(at: AtDomain, unit_id: PathId) -> Response:
    asked = at.parse(requests.Split)
    commands.split_unit(at.caller, at.domain.id, unit_id, asked)
    return at.done(f"{asked.name} is split off.", f"{at.domain_url}/army")


@router.post(UNIT + "/merge")
def merge(at: AtDomain, unit_id: PathId) -> Response:
    commands.merge_units(at.caller, at.domain.id, unit_id, at.parse(requests.Merger))
    return at.done("The units are merged.")


@router.post(UNIT + "/disband")
def disband(at: AtDomain, unit_id: PathId) -> Response:
    commands.disband_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Discharge))
    return at.done("They go home.", f"{at.domain_url}/army")


@router.post(UNIT + "/replace")
def replace_unit(at: AtDomain, unit_id: PathId) -> Response:
    commands.replace_unit(at.caller, at.domain.id, unit_id, _decree(at))
    return at.done("The unit is changed.")


@router.post(UNIT + "/remove")
def remove(at: AtDomain, unit_id: PathId) -> Response:
    commands.remove_unit(at.caller, at.domain.id, unit_id, at.parse(requests.UnitRemoval))
    return at.done("The unit is removed.", f"{at.domain_url}/army")
