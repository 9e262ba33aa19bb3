from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.characters.system_requests import DeclarationForm
from domains.services.core.schemas import Page
from domains.services.encounters import fighting, results, views
from domains.services.encounters.views import EncounterView

router = APIRouter(tags=["Encounters"])

ALL = "/campaigns/{campaign_id}/encounters"
ONE = ALL + "/{encounter_id}"


@router.post(ALL, status_code=201)
def start_encounter(caller: Calling, campaign_id: PathId, new: fighting.NewEncounter) -> EncounterView:
    """GM. Start a fight, to play action by action or to run to its end."""
    return fighting.start_encounter(caller, campaign_id, new)


@router.get(ALL)
def list_encounters(
    caller: Calling, campaign_id: PathId, asked: Annotated[views.EncounterFilter, Query()]
) -> Page[views.EncounterFace]:
    """Member. The fights that you can see: the open ones first, and the newest first."""
    return views.list_encounters(caller, campaign_id, asked)


@router.get(ALL + ".csv", **CSV)
def export_encounters(
    caller: Calling, campaign_id: PathId, asked: Annotated[views.WhichEncounters, Query()]
) -> Response:
    """Member. The fights that you can see, as CSV."""
    return exported(views.export_encounters, caller, campaign_id, asked)


@router.get(ONE)
def get_encounter(caller: Calling, campaign_id: PathId, encounter_id: PathId) -> EncounterView:
    """Member. The log, whose turn it is, and what your own fighters may do."""
    return views.get_encounter(caller, campaign_id, encounter_id)


@router.post(ONE + "/actions")
def declare_action(
    caller: Calling, campaign_id: PathId, encounter_id: PathId, declared: Annotated[DeclarationForm, Body()]
) -> EncounterView:
    """Owner or GM. Declare one fighter's action."""
    return fighting.declare(caller, campaign_id, encounter_id, declared)


@router.post(ONE + "/npc-actions")
def play_npcs(caller: Calling, campaign_id: PathId, encounter_id: PathId) -> EncounterView:
    """GM. The GMs' fighters take their default actions until only players are waiting."""
    return fighting.play_npcs(caller, campaign_id, encounter_id)


@router.post(ONE + "/finish")
def finish_encounter(caller: Calling, campaign_id: PathId, encounter_id: PathId) -> EncounterView:
    """GM. Everyone takes their default actions until the fight is over."""
    return fighting.run_to_end(caller, campaign_id, encounter_id)


@router.post(ONE + "/apply")
def apply_encounter(
    caller: Calling, campaign_id: PathId, encounter_id: PathId, verdict: results.Verdict | None = None
) -> EncounterView:
    """GM. Write the wounds and deaths onto the sheets, and settle whatever a duel was fought for."""
    return results.apply_result(caller, campaign_id, encounter_id, verdict or results.Verdict())


@router.post(ONE + "/set-aside")
def set_encounter_aside(
    caller: Calling, campaign_id: PathId, encounter_id: PathId, ending: results.Ending | None = None
) -> EncounterView:
    """GM. End a fight, finished or not, so that it harms nobody. Its log is kept."""
    return results.set_aside(caller, campaign_id, encounter_id, ending or results.Ending())
