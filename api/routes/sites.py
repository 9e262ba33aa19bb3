from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.petitions.views import Petition
from domains.services.sites import editing, holds, reading
from domains.services.sites.editing import NewSite, SiteChange
from domains.services.sites.holds import Founded, Founding, HoldPetition
from domains.services.sites.reading import SiteFilter, SiteView, WhichSites, WholeSite

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Sites"])


@router.get("/sites")
def list_sites(caller: Calling, campaign_id: PathId, asked: Annotated[SiteFilter, Query()]) -> Page[SiteView]:
    """Member. The sites that you know of, by name."""
    return reading.list_sites(caller, campaign_id, asked)


@router.get("/sites.csv", **CSV)
def export_sites(caller: Calling, campaign_id: PathId, asked: Annotated[WhichSites, Query()]) -> Response:
    """Member. A row for each site that you know of."""
    return exported(reading.export_sites, caller, campaign_id, asked)


@router.post("/sites", status_code=201)
def add_site(caller: Calling, campaign_id: PathId, new: NewSite) -> WholeSite:
    """GM. Put a site on the map."""
    return editing.add_site(caller, campaign_id, new)


@router.get("/sites/{site_id}")
def get_site(caller: Calling, campaign_id: PathId, site_id: PathId) -> WholeSite:
    """Member. A site as you know it."""
    return reading.get_site(caller, campaign_id, site_id)


@router.patch("/sites/{site_id}")
def change_site(caller: Calling, campaign_id: PathId, site_id: PathId, change: SiteChange) -> WholeSite:
    """GM. Change or move a site. No undo takes that back. `Margrave-Shown` takes any of its fields."""
    return editing.change_site(caller, campaign_id, site_id, change)


@router.delete("/sites/{site_id}", status_code=204)
def remove_site(caller: Calling, campaign_id: PathId, site_id: PathId) -> None:
    """GM. Remove a site for good. A march on it turns back."""
    editing.remove_site(caller, campaign_id, site_id)


@router.post("/holds", status_code=201)
def petition_for_hold(caller: Calling, campaign_id: PathId, asked: HoldPetition) -> Petition:
    """Player. Petition to found a domain in a hex that you have explored."""
    return holds.petition_for_hold(caller, campaign_id, asked)


@router.post("/petitions/{petition_id}/found", status_code=201)
def found_hold(
    caller: Calling, campaign_id: PathId, petition_id: PathId, yes: Founding | None = None
) -> Founded:
    """GM. Say yes to a petition for a hold, which founds its domain. `Margrave-Shown` takes `length`."""
    return holds.found_hold(caller, campaign_id, petition_id, yes or Founding())
