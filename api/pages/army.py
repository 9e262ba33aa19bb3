"""A domain's army: its units, training, engines, wall and offers."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    File,
    Group,
    Mistakes,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
)
from domains.rules.battle.troops import Traits
from domains.services.army import changes, exports, offers, requests
from domains.services.army.armoury import get_armoury
from domains.services.army.views import Army, get_army
from domains.services.army.wording import changed
from domains.services.core.problems import NotFound
from domains.services.marches.views import allied_marches

router = APIRouter()
ARMY = DOMAIN + "/army"
UNIT = ARMY + "/units/{unit_id}"


def _card(at: AtDomain) -> dict[str, object] | None:
    army = get_army(at.caller, at.domain.id)
    return {"army": army} if army.units or army.characters or army.batteries or army.offers else None


ADDS = [
    Tab("domain", "Army", "/army", Who.READER, order=20, group=Group.ARMY),
    Panel(Slot.DOMAIN, "army/card.html", _card, Who.READER, order=30),
    File(
        "domain", "Army", "/army/units.csv", "Units, characters, engines and wall, as they stand.", Who.READER
    ),
    File("campaign", "Armies", "/army/units.csv", "Units, characters, engines and walls, as they stand."),
]


def _told(at: AtDomain, army: Army, to: str | None = None) -> Response:
    """Say what the change did, in the words of the domain's events."""
    return at.done(changed(army), to)


def _require_count(at: AtDomain) -> None:
    """A call that leaves the count out means all of them. An empty box means nothing."""
    if not at.text("count").strip():
        raise Mistakes({"count": "Say how many."})


@router.get(ARMY)
def army(at: AtDomain) -> Response:
    armoury = get_armoury(at.caller, at.campaign.id)
    army, allied = get_army(at.caller, at.domain.id), allied_marches(at.caller, at.domain.id)
    return at.render("army/page.html", army=army, armoury=armoury, allied=allied)


@router.get(ARMY + "/units.csv")
def download(at: AtDomain) -> Response:
    return exported(exports.export_domain_units, at.caller, at.domain.id)


@router.get(CAMPAIGN + "/army/units.csv")
def download_all(at: AtCampaign) -> Response:
    return exported(exports.export_campaign_units, at.caller, at.campaign.id)


@router.post(ARMY + "/training")
def train(at: AtDomain) -> Response:
    changes.set_training(at.caller, at.domain.id, at.parse(requests.Instruction))
    return at.done("The instruction to train is saved.")


@router.post(ARMY + "/engines/buy")
def buy_engines(at: AtDomain) -> Response:
    return _told(at, changes.buy_engines(at.caller, at.domain.id, at.parse(requests.EngineLot)))


@router.post(ARMY + "/engines/sell")
def sell_engines(at: AtDomain) -> Response:
    return _told(at, changes.sell_engines(at.caller, at.domain.id, at.parse(requests.EngineLot)))


@router.post(ARMY + "/engines/scrap")
def scrap_engines(at: AtDomain) -> Response:
    return _told(at, changes.scrap_engines(at.caller, at.domain.id, at.parse(requests.EngineLot)))


@router.post(ARMY + "/engines/load")
def load_engines(at: AtDomain) -> Response:
    return _told(at, changes.load_engines(at.caller, at.domain.id, at.parse(requests.Loading)))


@router.post(ARMY + "/engines")
def set_engines(at: AtDomain) -> Response:
    return _told(at, changes.set_engines(at.caller, at.domain.id, at.parse(requests.EngineDecree)))


@router.post(ARMY + "/wall")
def set_wall(at: AtDomain) -> Response:
    removed = {} if at.text("wall.material") else {"wall": None}
    return _told(at, changes.set_wall(at.caller, at.domain.id, at.parse(requests.WallDecree, **removed)))


@router.post(ARMY + "/offers")
def offer(at: AtDomain) -> Response:
    _require_count(at)
    offers.make_offer(at.caller, at.domain.id, at.parse(requests.NewOffer))
    return at.done("The offer is made. Nothing changes hands until it is accepted.", f"{at.domain_url}/army")


@router.post(ARMY + "/offers/{offer_id}/accept")
def accept(at: AtDomain, offer_id: PathId) -> Response:
    return _told(at, offers.answer_offer(at.caller, at.domain.id, offer_id, True))


@router.post(ARMY + "/offers/{offer_id}/call-off")
def call_off(at: AtDomain, offer_id: PathId) -> Response:
    return _told(at, offers.answer_offer(at.caller, at.domain.id, offer_id, False))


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
    return _told(at, army, f"{at.domain_url}/army")


@router.get(UNIT)
def unit(at: AtDomain, unit_id: PathId) -> Response:
    army = get_army(at.caller, at.domain.id)
    found = next((each for each in army.units if each.id == unit_id), None)
    if found is None:
        raise NotFound(f"{at.domain.name} has no such unit.")
    partners, armoury = army.partners_of(found), get_armoury(at.caller, at.campaign.id)
    return at.render("army/unit.html", unit=found, usurped=army.usurped, partners=partners, armoury=armoury)


@router.post(UNIT + "/name")
def rename(at: AtDomain, unit_id: PathId) -> Response:
    return _told(at, changes.rename_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Naming)))


@router.post(UNIT + "/kit")
def equip(at: AtDomain, unit_id: PathId) -> Response:
    return _told(at, changes.equip_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Refit)))


@router.post(UNIT + "/split")
def split(at: AtDomain, unit_id: PathId) -> Response:
    army = changes.split_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Split))
    return _told(at, army, f"{at.domain_url}/army")


@router.post(UNIT + "/merge")
def merge(at: AtDomain, unit_id: PathId) -> Response:
    return _told(at, changes.merge_units(at.caller, at.domain.id, unit_id, at.parse(requests.Merger)))


@router.post(UNIT + "/disband")
def disband(at: AtDomain, unit_id: PathId) -> Response:
    _require_count(at)
    army = changes.disband_unit(at.caller, at.domain.id, unit_id, at.parse(requests.Discharge))
    return _told(at, army, f"{at.domain_url}/army")


@router.post(UNIT + "/replace")
def replace_unit(at: AtDomain, unit_id: PathId) -> Response:
    return _told(at, changes.replace_unit(at.caller, at.domain.id, unit_id, _decree(at)))


@router.post(UNIT + "/remove")
def remove(at: AtDomain, unit_id: PathId) -> Response:
    army = changes.remove_unit(at.caller, at.domain.id, unit_id, at.parse(requests.UnitRemoval))
    return _told(at, army, f"{at.domain_url}/army")
