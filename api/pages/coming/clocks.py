"""The forms for clocks, and the shown dials on an overview."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.coming.page import coming_url
from api.pages.outcomes.editor import parse_aimed
from api.pages.toolkit import CAMPAIGN, AtCampaign, AtDomain, File, Panel, PathId, Slot, Who
from domains.services.clocks import editing, reading


def _dials(at: AtCampaign) -> dict[str, object] | None:
    dials = [] if at.gm else reading.dials_in_sight(at.caller, at.campaign.id)
    return {"dials": dials} if dials else None


def _dials_at_home(at: AtDomain) -> dict[str, object] | None:
    return _dials(at) if at.at_home or at.lost_in else None


router = APIRouter()
ADDS = [
    Panel(Slot.CAMPAIGN, "clocks/card.html", _dials, order=20),
    Panel(Slot.ORDER, "clocks/card.html", _dials_at_home, order=9),
    File("campaign", "Clocks", "/clocks.csv", "Every clock, secret or shown.", Who.GM, order=86),
]
ONE = CAMPAIGN + "/clocks/{clock_id}"


def _tell(at: AtCampaign, clock: reading.ClockView) -> Response:
    return at.done(f"{clock.name}: {clock.reading.lower()}. {clock.prospect}", coming_url(at))


@router.post(CAMPAIGN + "/clocks")
def add_clock(at: AtCampaign) -> Response:
    return _tell(at, editing.add_clock(at.caller, at.campaign.id, parse_aimed(at, editing.NewClock)))


@router.post(ONE)
def change_clock(at: AtCampaign, clock_id: PathId) -> Response:
    change = parse_aimed(at, editing.ClockChange)
    return _tell(at, editing.change_clock(at.caller, at.campaign.id, clock_id, change))


@router.post(ONE + "/move")
def move_clock(at: AtCampaign, clock_id: PathId) -> Response:
    at.require(Who.GM)
    clock = editing.move_clock(at.caller, at.campaign.id, clock_id, at.parse(editing.Move))
    return at.done(to=f"{coming_url(at)}#{clock.id}")


@router.post(ONE + "/restart")
def restart_clock(at: AtCampaign, clock_id: PathId) -> Response:
    return _tell(at, editing.change_clock(at.caller, at.campaign.id, clock_id, editing.ClockChange(filled=0)))


@router.post(ONE + "/strike")
def strike_clock(at: AtCampaign, clock_id: PathId) -> Response:
    return at.done(editing.strike_clock(at.caller, at.campaign.id, clock_id).summary, coming_url(at))


@router.post(ONE + "/remove")
def remove_clock(at: AtCampaign, clock_id: PathId) -> Response:
    editing.remove_clock(at.caller, at.campaign.id, clock_id)
    return at.done("The clock is removed.", coming_url(at))


@router.get(CAMPAIGN + "/clocks.csv")
def download_clocks(at: AtCampaign) -> Response:
    return exported(reading.export_clocks, at.caller, at.campaign.id)
