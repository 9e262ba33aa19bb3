"""Armies on the map, and those that a watch has sighted."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, AtDomain, File, Panel, Slot, Who, with_a_map
from domains.services.journal.reading import Months
from domains.services.map.armies import armies_in, march_choices
from domains.services.map.sightings import export_sightings, sighted_from

router = APIRouter()


def _sighted(at: AtDomain) -> dict[str, object] | None:
    sightings = sighted_from(at.caller, at.domain.id)
    return {"sightings": sightings} if sightings else None


def _armies(at: AtCampaign, hex: str) -> dict[str, object] | None:
    here = armies_in(at.caller, at.campaign.id, hex)
    return {"here": here} if here.marches or here.sightings else None


def _march_here(at: AtCampaign, hex: str) -> dict[str, object] | None:
    choices = march_choices(at.caller, at.campaign.id, hex)
    return {"choices": choices} if choices.homes and not at.campaign.archived else None


ADDS = [
    Panel(Slot.ALERT, "travel/sighted.html", _sighted, Who.RULER, order=20),
    Panel(Slot.HEX, "travel/armies.html", _armies, order=40),
    Panel(Slot.HEX, "travel/march_here.html", _march_here, order=41),
    File(
        "campaign",
        "Sightings",
        "/sightings.csv",
        "The armies that watches have seen.",
        by_month=True,
        listed=with_a_map,
    ),
]


@router.get(CAMPAIGN + "/sightings.csv")
def download(at: AtCampaign) -> Response:
    return exported(export_sightings, at.caller, at.campaign.id, at.parse(Months))
