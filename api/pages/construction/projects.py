"""A domain's projects on a timeline, its structures, and ordering more."""

from itertools import takewhile

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.construction.timeline import chart_of
from api.pages.toolkit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain, File, Panel, PathId, Slot, Tab, Who
from api.pages.toolkit.forms import Mistakes, Model, parse
from api.pages.toolkit.typed import Typed
from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.rules import REPAIR
from domains.services.army.views import get_army
from domains.services.construction import exports, projects, requests, wording
from domains.services.construction.catalogue import get_catalogue
from domains.services.construction.views import get_project, get_works
from domains.services.core.problems import NotFound
from domains.services.house_rules.calendar import get_calendar

router = APIRouter()
WORKS = DOMAIN + "/construction"
PROJECT = WORKS + "/projects/{project_id}"


def _card(at: AtDomain) -> dict[str, object] | None:
    works = get_works(at.caller, at.domain.id)
    return {"works": works} if works.projects or works.structures else None


ADDS = [
    Tab("domain", "Construction", "/construction", Who.READER, order=30),
    Panel(Slot.DOMAIN, "construction/card.html", _card, Who.READER, order=40),
    File("domain", "Construction", "/construction/projects.csv", "Structures and projects.", Who.READER),
    File(
        "campaign", "Construction", "/construction/projects.csv", "Structures and projects, with their dates."
    ),
]


def _back_to_works(at: AtDomain, message: str) -> Response:
    return at.done(message, f"{at.domain_url}/construction")


@router.get(WORKS)
def construction(at: AtDomain) -> Response:
    works = get_works(at.caller, at.domain.id)
    chart = chart_of(works.projects, get_calendar(at.caller, at.campaign.id))
    wall = get_army(at.caller, at.domain.id).wall
    return at.render("construction/page.html", works=works, chart=chart, wall=wall)


@router.get(WORKS + "/projects.csv")
def download(at: AtDomain) -> Response:
    return exported(exports.export_domain_projects, at.caller, at.domain.id)


@router.get(CAMPAIGN + "/construction/projects.csv")
def download_all(at: AtCampaign) -> Response:
    return exported(exports.export_campaign_projects, at.caller, at.campaign.id)


@router.get(WORKS + "/catalogue")
def choose(at: AtDomain) -> Response:
    at.require(Who.READER)
    return at.render("construction/choose.html", catalogue=get_catalogue(at.caller, at.campaign.id))


@router.get(WORKS + "/new")
def plan(at: AtDomain) -> Response:
    """The form asks for this page again whenever it changes, and takes the new quote from it."""
    works, structure = get_works(at.caller, at.domain.id), at.text("structure")
    catalogue = get_catalogue(at.caller, at.campaign.id)
    entry = next((each for each in catalogue.entries if each.name == structure), None)
    if entry is None and structure != REPAIR:
        raise NotFound("The catalogue has no such structure.")
    quote, obstacle = _quote(at)
    return at.render(
        "construction/new.html",
        structure=structure,
        entry=entry,
        catalogue=catalogue,
        works=works,
        quote=quote,
        obstacle=obstacle,
    )


def _design(typed: Typed, model: type[Model]) -> Model:
    """A road's form sends its material and miles even when a route stands in their place."""
    routed = typed.part("route").text.strip()
    return parse(typed, model, **dict.fromkeys(("material", "size") if routed else ()))


def _quote(at: AtDomain) -> tuple[projects.Quote | None, str]:
    """A half-filled form is no mistake yet, so the reason stands where the quote would."""
    refused = at.forms.refusal if at.forms.is_refused(f"{at.domain_url}/construction/start") else None
    try:
        new = _design(refused.typed if refused else at.typed, requests.NewProject)
        return projects.quote_project(at.caller, at.domain.id, new), ""
    except Mistakes as mistakes:
        return None, " ".join(f"{name.capitalize()}: {text}" for name, text in mistakes.fields.items())
    except Illegal as refusal:
        return None, str(refusal)


@router.post(WORKS + "/start")
def start(at: AtDomain) -> Response:
    project = projects.start_project(at.caller, at.domain.id, _design(at.typed, requests.NewProject))
    return _back_to_works(at, wording.under_way(project))


@router.post(WORKS + "/grant")
def grant(at: AtDomain) -> Response:
    structure = projects.grant_structure(at.caller, at.domain.id, _design(at.typed, requests.Grant))
    return _back_to_works(at, f"{structure.name} is granted.")


@router.get(PROJECT)
def project(at: AtDomain, project_id: PathId) -> Response:
    found = get_project(at.caller, at.domain.id, project_id)
    names = {each.id: each.label for each in get_works(at.caller, at.domain.id).projects}
    older = list(takewhile(lambda pair: pair[0] != project_id, names.items()))
    catalogue = get_catalogue(at.caller, at.campaign.id)
    return at.render("construction/project.html", project=found, older=older, catalogue=catalogue)


@router.post(PROJECT + "/change")
def change(at: AtDomain, project_id: PathId) -> Response:
    projects.change_project(at.caller, at.domain.id, project_id, at.parse(requests.ProjectChange))
    return at.done("The change is saved.")


@router.post(PROJECT + "/queue")
def requeue(at: AtDomain, project_id: PathId) -> Response:
    moved = projects.requeue_project(at.caller, at.domain.id, project_id, at.parse(requests.Queueing))
    return at.done(wording.under_way(moved))


@router.post(PROJECT + "/cancel")
def cancel(at: AtDomain, project_id: PathId) -> Response:
    gone = projects.cancel_project(at.caller, at.domain.id, project_id)
    return _back_to_works(at, wording.cancelled(gone))


@router.post(PROJECT + "/pull-down")
def pull_down(at: AtDomain, project_id: PathId) -> Response:
    projects.pull_down_structure(at.caller, at.domain.id, project_id, at.parse(requests.Demolition))
    return _back_to_works(at, "The structure is pulled down.")


@router.post(PROJECT + "/yield")
def set_yield(at: AtDomain, project_id: PathId) -> Response:
    projects.set_yield(at.caller, at.domain.id, project_id, at.parse(requests.Yield))
    return at.done("Its income and upkeep are set.")
