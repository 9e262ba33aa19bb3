from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.read_marks import Reading
from domains.services.core.schemas import Page
from domains.services.petitions import answering, asking, reading
from domains.services.petitions.answering import Answer, Claim, Question
from domains.services.petitions.asking import NewPetition, Plea
from domains.services.petitions.reading import PetitionFilter
from domains.services.petitions.views import Petition

router = APIRouter(tags=["Petitions"])
ALL = "/campaigns/{campaign_id}/petitions"
ONE = ALL + "/{petition_id}"


@router.post("/domains/{domain_id}/petitions", status_code=201)
def petition_for_domain(caller: Calling, domain_id: PathId, plea: Plea) -> Petition:
    """Ruler. Ask the GMs for anything, in the domain's name."""
    return asking.petition_for_domain(caller, domain_id, plea)


@router.post(ALL, status_code=201)
def write_petition(caller: Calling, campaign_id: PathId, new: NewPetition) -> Petition:
    """Player. Ask the GMs for anything, for a domain of yours or for none."""
    return asking.write_petition(caller, campaign_id, new)


@router.get(ALL)
def list_petitions(
    caller: Calling, campaign_id: PathId, asked: Annotated[PetitionFilter, Query()]
) -> Page[Petition]:
    """Member. The petitions that you may read. The one with the latest message comes first."""
    return reading.list_petitions(caller, campaign_id, asked)


@router.get(ALL + ".csv", **CSV)
def export_petitions(caller: Calling, campaign_id: PathId) -> Response:
    """Member. A row for each message that you may read, the oldest first."""
    return exported(reading.export_petitions, caller, campaign_id)


@router.get(ONE)
def get_petition(caller: Calling, campaign_id: PathId, petition_id: PathId) -> Petition:
    """Ruler or GM. A petition with its thread, also for its writer. This does not mark it as read."""
    return reading.get_petition(caller, campaign_id, petition_id)


@router.post(ONE + "/read", status_code=204)
def mark_petition(
    caller: Calling, campaign_id: PathId, petition_id: PathId, read: Reading | None = None
) -> None:
    """Ruler or GM. Mark its messages as read by you. Nobody else is told."""
    reading.mark_petition(caller, campaign_id, petition_id, read or Reading())


@router.post(ONE + "/reply")
def reply_in_petition(caller: Calling, campaign_id: PathId, petition_id: PathId, plea: Plea) -> Petition:
    """Player. Add to an open petition that you may read."""
    return asking.reply_in_petition(caller, campaign_id, petition_id, plea)


@router.post(ONE + "/withdraw")
def withdraw_petition(caller: Calling, campaign_id: PathId, petition_id: PathId) -> Petition:
    """Player. Withdraw an open petition that you wrote. Its thread is kept."""
    return asking.withdraw_petition(caller, campaign_id, petition_id)


@router.post(ONE + "/claim")
def claim_petition(
    caller: Calling, campaign_id: PathId, petition_id: PathId, claim: Claim | None = None
) -> Petition:
    """GM. Tell the other GMs that you will answer it. `Margrave-Shown` takes `claimer_id`."""
    return answering.claim_petition(caller, campaign_id, petition_id, claim or Claim())


@router.delete(ONE + "/claim")
def release_petition(caller: Calling, campaign_id: PathId, petition_id: PathId) -> Petition:
    """GM. Give up your claim."""
    return answering.release_petition(caller, campaign_id, petition_id)


@router.post(ONE + "/ask")
def ask_back(caller: Calling, campaign_id: PathId, petition_id: PathId, question: Question) -> Petition:
    """GM. Ask the player something, which claims the petition. `Margrave-Shown` takes `length`."""
    return answering.ask_back(caller, campaign_id, petition_id, question)


@router.post(ONE + "/answer")
def answer_petition(caller: Calling, campaign_id: PathId, petition_id: PathId, answer: Answer) -> Petition:
    """GM. Answer with words and outcomes, now or at a close. `Margrave-Shown` takes `length`."""
    return answering.answer_petition(caller, campaign_id, petition_id, answer)


@router.delete(ONE + "/answer")
def take_back_answer(caller: Calling, campaign_id: PathId, petition_id: PathId) -> Petition:
    """GM. Take back an answer that still waits for its close. The petition is open again."""
    return answering.take_back_answer(caller, campaign_id, petition_id)
