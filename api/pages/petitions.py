"""Petitions: the list, a thread, and their places on the overviews and the desk."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from api.calls import PathId
from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, AtDomain, DeskForm, File, Group, Panel, Slot, Tab
from api.pages.toolkit.forms import Mistakes
from domains.rules.realm.petitions import PetitionStatus
from domains.services.core.read_marks import Reading
from domains.services.core.transactions import Who
from domains.services.desk import wording as desk_words
from domains.services.domains.search import names_of
from domains.services.petitions import answering, asking, reading, wording
from domains.services.sites.holds import hold_prospect

router = APIRouter()
ONE = CAMPAIGN + "/petitions/{petition_id}"
A_PAGE, ON_A_CARD = 30, 6


def _own(at: AtCampaign) -> dict[str, str]:
    return names_of(at.caller, at.campaign.id, at.campaign.you.domain_ids)


def _beside_the_order(at: AtDomain) -> Mapping[str, object] | None:
    """It leaves out only those for the player's other domains, since this may be their first page."""
    if not at.at_home:
        return None
    others = set(at.campaign.you.domain_ids) - {at.domain.id}
    current = reading.current_petitions(at.caller, at.campaign.id)
    here = [it for it in current if (it.domain_id == at.domain.id if at.gm else it.domain_id not in others)]
    return {"petitions": here[:ON_A_CARD], "own": {}, "here": at.domain.id}


def _on_the_first_page(at: AtCampaign) -> Mapping[str, object] | None:
    if at.gm:
        return None
    current = reading.current_petitions(at.caller, at.campaign.id)
    return {"petitions": current[:ON_A_CARD], "own": _own(at), "here": None}


def _unread(at: AtDomain) -> Mapping[str, object] | None:
    unread = reading.unread_petitions(at.caller, at.campaign.id) if at.at_home and not at.gm else []
    return {"unread": unread} if unread else None


def _thread(at: AtCampaign, petition_id: str) -> Mapping[str, object]:
    petition = reading.get_petition(at.caller, at.campaign.id, petition_id)
    to_found = at.gm and petition.hold and petition.status is PetitionStatus.OPEN
    return {
        "petition": petition,
        "prospect": hold_prospect(at.caller, at.campaign.id, petition_id) if to_found else None,
        "claims": at.gm and answering.claims_matter(at.caller, at.campaign.id),
    }


ADDS = [
    Tab(
        "campaign",
        "Petitions",
        "/petitions",
        order=10,
        group=Group.POST,
        unread=lambda at: reading.count_unread_petitions(at.caller, at.campaign.id),
    ),
    Panel(Slot.ALERT, "petitions/unread.html", _unread, order=59),
    Panel(Slot.ORDER, "petitions/card.html", _beside_the_order, order=10),
    Panel(Slot.CAMPAIGN, "petitions/card.html", _on_the_first_page, order=11),
    DeskForm(
        "petition",
        "petitions/desk.html",
        lambda at, item: _thread(at, item.subject_id),
        link="Open the thread",
        load_all=lambda at, items: {"treasuries": reading.treasuries_of(at.caller, at.campaign.id, items)},
    ),
    File(
        "campaign",
        "Petitions",
        "/petitions.csv",
        "Every message of the petitions that you may read.",
        order=25,
    ),
]


@router.get(CAMPAIGN + "/petitions")
def show_petitions(at: AtCampaign) -> Response:
    found = reading.list_petitions(at.caller, at.campaign.id, at.parse(reading.PetitionFilter, limit=A_PAGE))
    return at.render("petitions/list.html", found=found, own=_own(at))


@router.get(CAMPAIGN + "/petitions.csv")
def petitions_file(at: AtCampaign) -> Response:
    return exported(reading.export_petitions, at.caller, at.campaign.id)


@router.post(CAMPAIGN + "/petitions")
def write_petition(at: AtCampaign) -> Response:
    asking.write_petition(at.caller, at.campaign.id, at.parse(asking.NewPetition))
    return at.done(f"{wording.SENT} Their answer will show on your overview.")


@router.get(ONE)
def show_petition(at: AtCampaign, petition_id: PathId) -> Response:
    return at.render("petitions/petition.html", **_thread(at, petition_id))


@router.post(ONE + "/read")
def mark_petition(at: AtCampaign, petition_id: PathId) -> Response:
    reading.mark_petition(at.caller, at.campaign.id, petition_id, at.parse(Reading))
    return at.done()


@router.post(ONE + "/reply")
def reply_in_petition(at: AtCampaign, petition_id: PathId) -> Response:
    asking.reply_in_petition(at.caller, at.campaign.id, petition_id, at.parse(asking.Plea))
    return at.done(wording.REPLIED)


@router.post(ONE + "/withdraw")
def withdraw_petition(at: AtCampaign, petition_id: PathId) -> Response:
    asking.withdraw_petition(at.caller, at.campaign.id, petition_id)
    return at.done(wording.WITHDRAWN)


@router.post(ONE + "/claim")
def claim_petition(at: AtCampaign, petition_id: PathId) -> Response:
    answering.claim_petition(at.caller, at.campaign.id, petition_id, at.parse(answering.Claim))
    return at.done(desk_words.PETITION_CLAIMED)


@router.post(ONE + "/release")
def release_petition(at: AtCampaign, petition_id: PathId) -> Response:
    answering.release_petition(at.caller, at.campaign.id, petition_id)
    return at.done(desk_words.PETITION_RELEASED)


@router.post(ONE + "/ask")
def ask_back(at: AtCampaign, petition_id: PathId) -> Response:
    """It shares the answer's form."""
    at.require(Who.GM)
    answer = at.parse(answering.Answer)
    if answer.outcomes or answer.month:
        raise Mistakes({"": "A question has no outcomes and no month. Clear them, or press Answer."})
    petition = answering.ask_back(at.caller, at.campaign.id, petition_id, at.parse(answering.Question))
    return at.done(desk_words.asked_back(petition))


@router.post(ONE + "/answer")
def answer_petition(at: AtCampaign, petition_id: PathId) -> Response:
    at.require(Who.GM)
    petition = answering.answer_petition(at.caller, at.campaign.id, petition_id, at.parse(answering.Answer))
    return at.done(desk_words.petition_answered(petition))


@router.post(ONE + "/take-back")
def take_back_answer(at: AtCampaign, petition_id: PathId) -> Response:
    answering.take_back_answer(at.caller, at.campaign.id, petition_id)
    return at.done("The answer is taken back, and the petition is open again.")
