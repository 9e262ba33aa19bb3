from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.expeditions import planning, reading, recording
from domains.services.expeditions.planning import WayPreview
from domains.services.expeditions.reading import Expedition, ExpeditionFilter, WholeExpedition
from domains.services.expeditions.requests import NewExpedition, Way

router = APIRouter(tags=["Expeditions"])
ALL = "/campaigns/{campaign_id}/expeditions"
ONE = ALL + "/{expedition_id}"


@router.get(ALL)
def list_expeditions(
    caller: Calling, campaign_id: PathId, asked: Annotated[ExpeditionFilter, Query()]
) -> Page[Expedition]:
    """Member. The expeditions that you know of, the latest first."""
    return reading.list_expeditions(caller, campaign_id, asked)


@router.get(ALL + ".csv", **CSV)
def export_expeditions(caller: Calling, campaign_id: PathId) -> Response:
    """Member. A row for each expedition that you know of, with its report."""
    return exported(reading.export_expeditions, caller, campaign_id)


@router.post(ALL, status_code=201)
def record_expedition(caller: Calling, campaign_id: PathId, new: NewExpedition) -> WholeExpedition:
    """GM. Record one: it reveals hexes and sites, and pays its loot. `Margrave-Shown` takes `hoards`."""
    return recording.record_expedition(caller, campaign_id, new)


@router.post(ALL + "/preview")
def preview_expedition(caller: Calling, campaign_id: PathId, way: Way) -> WayPreview:
    """GM. The days of a way, and the sites along it. Nothing is stored."""
    return planning.trace_way(caller, campaign_id, way)


@router.get(ONE)
def get_expedition(caller: Calling, campaign_id: PathId, expedition_id: PathId) -> WholeExpedition:
    """Member. An expedition with its report."""
    return reading.get_expedition(caller, campaign_id, expedition_id)


@router.put(ONE)
def correct_expedition(
    caller: Calling, campaign_id: PathId, expedition_id: PathId, new: NewExpedition
) -> WholeExpedition:
    """GM. Correct one, or record it again after an undo. `Margrave-Shown` takes `version` and `hoards`."""
    return recording.correct_expedition(caller, campaign_id, expedition_id, new)


@router.post(ONE + "/take-back")
def take_back_expedition(caller: Calling, campaign_id: PathId, expedition_id: PathId) -> WholeExpedition:
    """GM. Take back all that it did. The GMs keep its words."""
    return recording.take_back_expedition(caller, campaign_id, expedition_id)


@router.delete(ONE, status_code=204)
def remove_expedition(caller: Calling, campaign_id: PathId, expedition_id: PathId) -> None:
    """GM. Remove the words of one that an undo has taken."""
    recording.remove_expedition(caller, campaign_id, expedition_id)
