from fastapi import APIRouter, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.army import armoury, changes, exports, offers, requests, views
from domains.services.army.views import Army

router = APIRouter(tags=["Armies"])


@router.get("/domains/{domain_id}/army")
def get_army(caller: Calling, domain_id: PathId) -> Army:
    """Ruler or GM. Units, engines and wall, with strength and upkeep."""
    return views.get_army(caller, domain_id)


@router.get("/campaigns/{campaign_id}/armoury")
def get_armoury(caller: Calling, campaign_id: PathId) -> armoury.Armoury:
    """Member. The tiers, kit, engines and walls that there are, with their prices and figures."""
    return armoury.get_armoury(caller, campaign_id)


@router.get("/campaigns/{campaign_id}/units.csv", **CSV)
def export_campaign_units(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The units, engines and walls of the domains whose books you may read, as CSV."""
    return exported(exports.export_campaign_units, caller, campaign_id)


@router.get("/domains/{domain_id}/units.csv", **CSV)
def export_domain_units(caller: Calling, domain_id: PathId) -> Response:
    """Ruler or GM. One domain's units, engines and wall, as CSV."""
    return exported(exports.export_domain_units, caller, domain_id)


@router.post("/domains/{domain_id}/offers", status_code=201)
def offer_troops(caller: Calling, domain_id: PathId, asked: requests.NewOffer) -> Army:
    """Ruler or GM. Offer troops or engines to another domain, which must accept them."""
    return offers.make_offer(caller, domain_id, asked)


@router.post("/domains/{domain_id}/offers/{offer_id}/accept")
def accept_offer(caller: Calling, domain_id: PathId, offer_id: PathId) -> Army:
    """Ruler or GM. Take what was offered to this domain."""
    return offers.answer_offer(caller, domain_id, offer_id, True)


@router.delete("/domains/{domain_id}/offers/{offer_id}")
def call_off_offer(caller: Calling, domain_id: PathId, offer_id: PathId) -> Army:
    """Ruler or GM. Decline or withdraw an offer."""
    return offers.answer_offer(caller, domain_id, offer_id, False)


@router.put("/domains/{domain_id}/units/{unit_id}/name")
def rename_unit(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.Naming) -> Army:
    """Ruler or GM. Name a unit."""
    return changes.rename_unit(caller, domain_id, unit_id, asked)


@router.put("/domains/{domain_id}/units/{unit_id}/kit")
def equip_unit(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.Refit) -> Army:
    """Ruler or GM. Set its whole kit. Only what it lacks is bought."""
    return changes.equip_unit(caller, domain_id, unit_id, asked)


@router.post("/domains/{domain_id}/units/{unit_id}/split")
def split_unit(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.Split) -> Army:
    """Ruler or GM. Make a new unit from part of it."""
    return changes.split_unit(caller, domain_id, unit_id, asked)


@router.post("/domains/{domain_id}/units/{unit_id}/merge")
def merge_units(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.Merger) -> Army:
    """Ruler or GM. Units of the same tier and kit join this one."""
    return changes.merge_units(caller, domain_id, unit_id, asked)


@router.post("/domains/{domain_id}/units/{unit_id}/disband")
def disband_unit(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.Discharge) -> Army:
    """Ruler or GM. Send some or all of it home."""
    return changes.disband_unit(caller, domain_id, unit_id, asked)


@router.put("/domains/{domain_id}/training")
def set_training(caller: Calling, domain_id: PathId, asked: requests.Instruction) -> Army:
    """Ruler or GM. Set the standing instruction to train."""
    return changes.set_training(caller, domain_id, asked)


@router.post("/domains/{domain_id}/engines/buy")
def buy_engines(caller: Calling, domain_id: PathId, asked: requests.EngineLot) -> Army:
    """Ruler or GM. Buy engines."""
    return changes.buy_engines(caller, domain_id, asked)


@router.post("/domains/{domain_id}/engines/sell")
def sell_engines(caller: Calling, domain_id: PathId, asked: requests.EngineLot) -> Army:
    """Ruler or GM. Sell engines, by default for half their price."""
    return changes.sell_engines(caller, domain_id, asked)


@router.post("/domains/{domain_id}/engines/scrap")
def scrap_engines(caller: Calling, domain_id: PathId, asked: requests.EngineLot) -> Army:
    """Ruler or GM. Destroy engines."""
    return changes.scrap_engines(caller, domain_id, asked)


@router.post("/domains/{domain_id}/engines/load")
def load_engines(caller: Calling, domain_id: PathId, asked: requests.Loading) -> Army:
    """Ruler or GM. Choose bombs or plain shot."""
    return changes.load_engines(caller, domain_id, asked)


@router.post("/domains/{domain_id}/units", status_code=201)
def make_unit(caller: Calling, domain_id: PathId, asked: requests.UnitDecree) -> Army:
    """GM. Make any unit, monsters included."""
    return changes.make_unit(caller, domain_id, asked)


@router.put("/domains/{domain_id}/units/{unit_id}")
def replace_unit(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.UnitDecree) -> Army:
    """GM. Replace all of a unit's figures."""
    return changes.replace_unit(caller, domain_id, unit_id, asked)


@router.post("/domains/{domain_id}/units/{unit_id}/remove")
def remove_unit(caller: Calling, domain_id: PathId, unit_id: PathId, asked: requests.UnitRemoval) -> Army:
    """GM. Remove a unit."""
    return changes.remove_unit(caller, domain_id, unit_id, asked)


@router.put("/domains/{domain_id}/engines")
def set_engines(caller: Calling, domain_id: PathId, asked: requests.EngineDecree) -> Army:
    """GM. Set how many engines of a kind it has."""
    return changes.set_engines(caller, domain_id, asked)


@router.put("/domains/{domain_id}/wall")
def set_wall(caller: Calling, domain_id: PathId, asked: requests.WallDecree) -> Army:
    """GM. Grant or change the wall, or with null remove it."""
    return changes.set_wall(caller, domain_id, asked)
