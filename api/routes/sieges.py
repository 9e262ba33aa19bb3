from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.battles.views import BattleView
from domains.services.core.schemas import Page
from domains.services.sieges import battles, choosing, exports, odds, reading, stores
from domains.services.sieges.views import SiegeView

router = APIRouter(tags=["Sieges"])
SIEGE = "/campaigns/{campaign_id}/sieges/{siege_id}"
CHOICE = "/domains/{domain_id}/sieges/{siege_id}/choice"


@router.get("/campaigns/{campaign_id}/sieges")
def list_sieges(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.SiegeFilter, Query()]
) -> Page[SiegeView]:
    """Member. The sieges that you know of: the open ones, and then those that have ended."""
    return reading.list_sieges(caller, campaign_id, asked)


@router.get("/campaigns/{campaign_id}/sieges.csv", **CSV)
def export_sieges(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The same, as CSV."""
    return exported(exports.export_sieges, caller, campaign_id)


@router.get(SIEGE)
def get_siege(caller: Calling, campaign_id: PathId, siege_id: PathId) -> reading.SiegeReport:
    """Member. A siege with its story. Its sides also get the exact chance of falling, month by month."""
    return reading.get_siege(caller, campaign_id, siege_id)


@router.patch(SIEGE)
def set_siege_supplies(
    caller: Calling, campaign_id: PathId, siege_id: PathId, change: choosing.SuppliesChange
) -> SiegeView:
    """GM. Set either side's Supplies."""
    return choosing.set_supplies(caller, campaign_id, siege_id, change)


@router.get(SIEGE + "/odds")
def siege_odds(caller: Calling, campaign_id: PathId, siege_id: PathId) -> odds.SiegeOdds:
    """A side's ruler, or GM. The odds of your assault or sally, from what you may know of the enemy."""
    return odds.siege_odds(caller, campaign_id, siege_id)


@router.post(SIEGE + "/battles", status_code=201)
def fight_at_siege(
    caller: Calling, campaign_id: PathId, siege_id: PathId, asked: battles.SiegeBattle
) -> BattleView:
    """GM. Fight one of its battles now, at once or round by round, in place of that at the close."""
    return battles.fight_at_siege(caller, campaign_id, siege_id, asked)


@router.put(CHOICE)
def choose_in_siege(
    caller: Calling, domain_id: PathId, siege_id: PathId, asked: choosing.SiegeChoice
) -> SiegeView:
    """Ruler or GM. This domain's secret choice for the coming close."""
    return choosing.choose(caller, domain_id, siege_id, asked)


@router.delete(CHOICE, status_code=204)
def take_back_siege_choice(caller: Calling, domain_id: PathId, siege_id: PathId) -> None:
    """Ruler or GM. The domain then holds, or its steward chooses."""
    choosing.take_back_choice(caller, domain_id, siege_id)


@router.get("/domains/{domain_id}/stores")
def get_stores(caller: Calling, domain_id: PathId) -> stores.Stores:
    """Ruler or GM. Its Supplies, the price of more, and how long each figure holds out."""
    return stores.get_stores(caller, domain_id)


@router.post("/domains/{domain_id}/stores")
def lay_in_stores(caller: Calling, domain_id: PathId, asked: stores.Provisioning) -> stores.Stores:
    """Ruler or GM. In peace, raise its Supplies for a month's tax a point."""
    return stores.lay_in_stores(caller, domain_id, asked)
