from fastapi import APIRouter, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.construction import buildings, catalogue, exports, projects, requests, views
from domains.services.construction.views import ProjectView
from domains.services.core.schemas import Page

router = APIRouter(tags=["Construction"])

CATALOGUE = "/campaigns/{campaign_id}/catalogue"
BUILDINGS = "/campaigns/{campaign_id}/buildings"
PROJECT = "/domains/{domain_id}/projects/{project_id}"


@router.get(CATALOGUE)
def get_catalogue(caller: Calling, campaign_id: PathId) -> catalogue.Catalogue:
    """Member. All that can be built, the GM's own entries included, and what crews cost."""
    return catalogue.get_catalogue(caller, campaign_id)


@router.post(CATALOGUE, status_code=201)
def add_catalogue_entry(
    caller: Calling, campaign_id: PathId, asked: catalogue.OwnEntry
) -> catalogue.EntryView:
    """GM. Add a structure of your own, with any monthly income or upkeep."""
    return catalogue.add_entry(caller, campaign_id, asked)


@router.put(CATALOGUE + "/{entry_id}")
def replace_catalogue_entry(
    caller: Calling, campaign_id: PathId, entry_id: PathId, asked: catalogue.OwnEntry
) -> catalogue.EntryView:
    """GM. Replace one of your entries. What is already ordered or built keeps its terms."""
    return catalogue.replace_entry(caller, campaign_id, entry_id, asked)


@router.delete(CATALOGUE + "/{entry_id}", status_code=204)
def remove_catalogue_entry(caller: Calling, campaign_id: PathId, entry_id: PathId) -> None:
    """GM. Remove one of your entries. What is already ordered or built stays."""
    catalogue.remove_entry(caller, campaign_id, entry_id)


@router.get(BUILDINGS)
def get_buildings(caller: Calling, campaign_id: PathId) -> buildings.Buildings:
    """Member. What each stock structure does under the house rule `buildings`."""
    return buildings.get_buildings(caller, campaign_id)


@router.patch(BUILDINGS)
def change_building(
    caller: Calling, campaign_id: PathId, change: buildings.BuildingChange
) -> buildings.Buildings:
    """GM. Change what one of them does, from the next month."""
    return buildings.change_building(caller, campaign_id, change)


@router.get(BUILDINGS + ".csv", **CSV)
def export_buildings(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The same table, as CSV."""
    return exported(buildings.export_buildings, caller, campaign_id)


@router.get("/campaigns/{campaign_id}/projects.csv", **CSV)
def export_campaign_projects(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The structures and projects of the domains whose books you may read, as CSV."""
    return exported(exports.export_campaign_projects, caller, campaign_id)


@router.get("/domains/{domain_id}/projects.csv", **CSV)
def export_domain_projects(caller: Calling, domain_id: PathId) -> Response:
    """Ruler or GM. One domain's structures and projects, as CSV."""
    return exported(exports.export_domain_projects, caller, domain_id)


@router.get("/domains/{domain_id}/works")
def get_works(caller: Calling, domain_id: PathId) -> views.Works:
    """Ruler or GM. The timeline and the structures, with what the coming close will cost."""
    return views.get_works(caller, domain_id)


@router.get("/domains/{domain_id}/projects")
def list_projects(caller: Calling, domain_id: PathId, paging: Paged) -> Page[ProjectView]:
    """Ruler or GM. Finished structures, then projects with the day on which each ends."""
    return views.list_projects(caller, domain_id, paging)


@router.post("/domains/{domain_id}/projects/quote")
def quote_project(caller: Calling, domain_id: PathId, new: requests.NewProject) -> projects.Quote:
    """Ruler or GM. What a project would cost and when it would end. Nothing changes."""
    return projects.quote_project(caller, domain_id, new)


@router.post("/domains/{domain_id}/projects", status_code=201)
def start_project(caller: Calling, domain_id: PathId, new: requests.NewProject) -> ProjectView:
    """Ruler or GM. Pay for a structure and start it, or queue it behind another."""
    return projects.start_project(caller, domain_id, new)


@router.get(PROJECT)
def get_project(caller: Calling, domain_id: PathId, project_id: PathId) -> ProjectView:
    """Ruler or GM. One project or finished structure."""
    return views.get_project(caller, domain_id, project_id)


@router.patch(PROJECT)
def change_project(
    caller: Calling, domain_id: PathId, project_id: PathId, change: requests.ProjectChange
) -> ProjectView:
    """Ruler or GM. Rename it, change its crews, or pause or resume it."""
    return projects.change_project(caller, domain_id, project_id, change)


@router.put(PROJECT + "/queue")
def requeue_project(
    caller: Calling, domain_id: PathId, project_id: PathId, asked: requests.Queueing
) -> ProjectView:
    """Ruler or GM. Move a project that has not started behind another, or start it now."""
    return projects.requeue_project(caller, domain_id, project_id, asked)


@router.post(PROJECT + "/cancel", status_code=204)
def cancel_project(caller: Calling, domain_id: PathId, project_id: PathId) -> None:
    """Ruler or GM. The share of the price not yet built comes back."""
    projects.cancel_project(caller, domain_id, project_id)


@router.post(PROJECT + "/pull-down", status_code=204)
def pull_down_structure(
    caller: Calling, domain_id: PathId, project_id: PathId, asked: requests.Demolition | None = None
) -> None:
    """Ruler or GM. Remove a finished structure. It brings nothing."""
    projects.pull_down_structure(caller, domain_id, project_id, asked or requests.Demolition())


@router.put(PROJECT + "/yield")
def set_structure_yield(
    caller: Calling, domain_id: PathId, project_id: PathId, asked: requests.Yield
) -> ProjectView:
    """GM. Set the monthly income and upkeep of this one structure."""
    return projects.set_yield(caller, domain_id, project_id, asked)


@router.post("/domains/{domain_id}/structures", status_code=201)
def grant_structure(caller: Calling, domain_id: PathId, grant: requests.Grant) -> ProjectView:
    """GM. Give the domain a finished structure, for nothing."""
    return projects.grant_structure(caller, domain_id, grant)
