"""Expeditions: the list, a page each, and the one form in which a GM records or corrects one."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, Group, Mistakes, PathId, Tab, Who, with_a_map
from api.pages.toolkit.errors import PageAgain
from api.pages.toolkit.forms import Forms, Refusal, parse
from api.pages.toolkit.typed import Typed
from domains.rules.base.refusal import Illegal
from domains.services.expeditions import planning, reading, recording
from domains.services.expeditions.reading import ExpeditionFilter, WholeExpedition
from domains.services.expeditions.requests import NewExpedition, Way

router = APIRouter()
ALL = CAMPAIGN + "/expeditions"
ONE = ALL + "/{expedition_id}"
A_PAGE = 15
FORM = "expedition"

ADDS = [
    Tab("campaign", "Expeditions", "/expeditions", order=17, group=Group.MAP, listed=with_a_map),
    File(
        "campaign",
        "Expeditions",
        "/expeditions.csv",
        "Every expedition that you know of.",
        order=42,
        listed=with_a_map,
    ),
]


@router.get(ALL)
def show_expeditions(at: AtCampaign) -> Response:
    found = reading.list_expeditions(at.caller, at.campaign.id, at.parse(ExpeditionFilter, limit=A_PAGE))
    return at.render("expeditions/list.html", found=found)


@router.get(ALL + ".csv")
def expeditions_file(at: AtCampaign) -> Response:
    return exported(reading.export_expeditions, at.caller, at.campaign.id)


@router.get(ALL + "/new")
def new_expedition(at: AtCampaign) -> Response:
    return _form(at, None)


@router.post(ALL)
def record_expedition(at: AtCampaign) -> Response:
    made = recording.record_expedition(at.caller, at.campaign.id, _typed(at))
    return at.done("The expedition is on the map and in the books.", _address(at, made))


@router.post(ALL + "/new/trace")
def trace_way(at: AtCampaign) -> Response:
    """It stores nothing. The answer is the form's own page, of which a script takes the way's part."""
    at.require(Who.GM)
    return PageAgain(at.request, at.back, Refusal(FORM, at.typed, 200, ""))


@router.get(ONE)
def show_expedition(at: AtCampaign, expedition_id: PathId) -> Response:
    it = reading.get_expedition(at.caller, at.campaign.id, expedition_id)
    return at.render("expeditions/expedition.html", it=it)


@router.get(ONE + "/edit")
def edit_expedition(at: AtCampaign, expedition_id: PathId) -> Response:
    return _form(at, reading.get_expedition(at.caller, at.campaign.id, expedition_id))


@router.post(ONE + "/edit")
def correct_expedition(at: AtCampaign, expedition_id: PathId) -> Response:
    made = recording.correct_expedition(at.caller, at.campaign.id, expedition_id, _typed(at))
    return at.done("The map and the books now agree with this account.", _address(at, made))


@router.post(ONE + "/take-back")
def take_back_expedition(at: AtCampaign, expedition_id: PathId) -> Response:
    recording.take_back_expedition(at.caller, at.campaign.id, expedition_id)
    return at.done("The expedition is taken back. Only the GMs can read it now.")


@router.post(ONE + "/remove")
def remove_expedition(at: AtCampaign, expedition_id: PathId) -> Response:
    recording.remove_expedition(at.caller, at.campaign.id, expedition_id)
    return at.done("The expedition is removed.", f"{at.campaign_url}/expeditions")


def _address(at: AtCampaign, it: WholeExpedition) -> str:
    return f"{at.campaign_url}/expeditions/{it.id}"


def _typed(at: AtCampaign) -> NewExpedition:
    at.require(Who.GM)
    visits = []
    for key, part in at.typed.part("site").parts.items():
        state, to = part.part("state").text, part.part("hoard_to").text
        if to and not state:
            raise Mistakes({f"site.{key}.state": "They take its hoard, so tick it as found or cleared."})
        if state:
            visits.append({"site_id": key, "state": state, "hoard_to": to or None})
    others = list(filter(str.strip, at.text("others").splitlines()))
    return at.parse(NewExpedition, sites=visits, others=others)


def _form(at: AtCampaign, it: WholeExpedition | None) -> Response:
    at.require(Who.GM)
    given, refusal = it.given if it else None, at.forms.refusal
    typed = refusal.typed if refusal and refusal.form == FORM else None
    at.forms = Forms(refusal, a_part=typed is not None)
    visits = {each.site_id: each for each in given.sites} if given else {}
    # A tick stays in the form though the way no longer leads there, so that a slip in tracing loses none.
    ticked = [key for key, part in typed.part("site").parts.items() if not part.blank] if typed else visits
    choices = planning.expedition_choices(at.caller, at.campaign.id, it.id if it else None, list(ticked))
    along = _along(at, typed, given)
    return at.render("expeditions/form.html", it=it, given=given, visits=visits, choices=choices, **along)


def _along(at: AtCampaign, typed: Typed | None, given: Way | None) -> Mapping[str, object]:
    """What is wrong with the way is only a remark until the form is sent."""
    try:
        way = given if typed is None else parse(typed, Way) if typed.part("way").text.strip() else None
        return {"traced": way and planning.trace_way(at.caller, at.campaign.id, way), "lacking": ""}
    except Illegal as refusal:
        cause = " ".join(refusal.fields.values()) if isinstance(refusal, Mistakes) else str(refusal)
        return {"traced": None, "lacking": cause}
