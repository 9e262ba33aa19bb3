"""The table of what stock structures do."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign
from domains.services.construction import buildings

router = APIRouter()
BUILDINGS = CAMPAIGN + "/buildings"


@router.get(BUILDINGS)
def show_buildings(at: AtCampaign) -> Response:
    table = buildings.get_buildings(at.caller, at.campaign.id)
    chosen = next((each for each in table.items if each.structure == at.text("structure")), None)
    return at.render("construction/buildings.html", table=table, chosen=chosen)


@router.post(BUILDINGS)
def change_building(at: AtCampaign) -> Response:
    table = buildings.change_building(at.caller, at.campaign.id, at.parse(buildings.BuildingChange))
    return at.done(f"Saved. It counts from month {table.holds_from}.", f"{at.campaign_url}/buildings")


@router.get(BUILDINGS + ".csv")
def download_buildings(at: AtCampaign) -> Response:
    return exported(buildings.export_buildings, at.caller, at.campaign.id)
