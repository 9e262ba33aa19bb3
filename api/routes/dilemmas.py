from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.dilemmas import answering, views
from domains.services.dilemmas.views import DilemmaView

router = APIRouter(tags=["Dilemmas"])


@router.get("/campaigns/{campaign_id}/dilemmas")
def list_dilemmas(
    caller: Calling, campaign_id: PathId, asked: Annotated[views.DilemmaFilter, Query()]
) -> Page[DilemmaView]:
    """Member. The open dilemmas of the domains that you rule. A GM gets them all."""
    return views.list_dilemmas(caller, campaign_id, asked)


@router.get("/campaigns/{campaign_id}/dilemmas.csv", **CSV)
def export_dilemmas(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The same as CSV, with a row for each option."""
    return exported(views.export_dilemmas, caller, campaign_id)


@router.get("/domains/{domain_id}/dilemmas")
def list_domain_dilemmas(caller: Calling, domain_id: PathId) -> Page[DilemmaView]:
    """Ruler or GM. The domain's open dilemmas, with each option's price and known result."""
    return views.dilemmas_of(caller, domain_id)


@router.put("/domains/{domain_id}/dilemmas/{dilemma_id}/answer")
def answer_dilemma(
    caller: Calling, domain_id: PathId, dilemma_id: PathId, choice: answering.Choice
) -> DilemmaView:
    """Ruler or GM. Choose an option, or change the choice. It is carried out at the close."""
    return answering.answer_dilemma(caller, domain_id, dilemma_id, choice)


@router.delete("/domains/{domain_id}/dilemmas/{dilemma_id}/answer", status_code=204)
def withdraw_answer(caller: Calling, domain_id: PathId, dilemma_id: PathId) -> None:
    """Ruler or GM. Leave it unanswered again, so that the default applies."""
    answering.withdraw_answer(caller, domain_id, dilemma_id)
