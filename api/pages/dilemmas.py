"""A dilemma: beside its domain's order, and on the desk while a player has yet to answer."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain, DeskForm, Panel, PathId, Slot, Who
from domains.services.core.schemas import Paging
from domains.services.desk.items import DeskItem
from domains.services.dilemmas import answering, views, wording

DILEMMA = DOMAIN + "/dilemmas/{dilemma_id}"
A_PAGE = 20


def _open_ones(at: AtDomain) -> dict[str, object] | None:
    found = views.dilemmas_of(at.caller, at.domain.id).items
    return {"dilemmas": found} if found else None


def _unanswered(at: AtCampaign, items: list[DeskItem]) -> dict[str, object]:
    return {"dilemmas": views.dilemmas_by_id(at.caller, at.campaign.id, [item.subject_id for item in items])}


router = APIRouter()
ADDS = [
    Panel(Slot.ALERT, "dilemmas/cards.html", _open_ones, Who.RULER, order=90),
    DeskForm("dilemma", "dilemmas/desk.html", link="Compare the options", load_all=_unanswered),
]


@router.get(CAMPAIGN + "/dilemmas")
def list_dilemmas(at: AtCampaign) -> Response:
    asked = views.DilemmaFilter(**dict(at.parse(Paging, limit=A_PAGE)))
    return at.render("dilemmas/list.html", found=views.list_dilemmas(at.caller, at.campaign.id, asked))


@router.get(CAMPAIGN + "/dilemmas.csv")
def download_dilemmas(at: AtCampaign) -> Response:
    return exported(views.export_dilemmas, at.caller, at.campaign.id)


@router.post(DILEMMA)
def answer(at: AtDomain, dilemma_id: PathId) -> Response:
    at.require(Who.RULER)
    it = answering.answer_dilemma(at.caller, at.domain.id, dilemma_id, at.parse(answering.Choice))
    label = next(option.label for option in it.options if option.number == it.answer)
    return at.done(f"The answer to “{it.title}” is “{label}”.")


@router.post(DILEMMA + "/withdraw")
def withdraw(at: AtDomain, dilemma_id: PathId) -> Response:
    answering.withdraw_answer(at.caller, at.domain.id, dilemma_id)
    return at.done(wording.WITHDRAWN)
