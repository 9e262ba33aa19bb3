"""The forms that propose, counter, answer, withdraw, break and annul a treaty."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.toolkit import CAMPAIGN, DOMAIN, AtCampaign, AtDomain
from api.pages.toolkit.forms import Mistakes
from domains.rules.base.refusal import Illegal
from domains.services.treaties import dealing, wording
from domains.services.treaties.form import TermsForm
from domains.services.treaties.views import TreatyView

router = APIRouter()
OWN = DOMAIN + "/treaties/{treaty_id}"


def _draft(at: AtCampaign) -> dealing.TreatyDraft:
    form = at.parse(TermsForm)
    try:
        return form.draft()
    except Illegal as unclear:
        raise Mistakes({"amount": str(unclear)}) from None


def _sent(at: AtCampaign, proposal: TreatyView) -> Response:
    page = None if at.on_the_desk else f"{at.campaign_url}/treaties/{proposal.id}"
    return at.done(wording.sent(proposal), to=page)


@router.post(CAMPAIGN + "/treaties")
def propose_treaty(at: AtCampaign) -> Response:
    if lacking := [name for name in ("domain_id", "with") if not at.text(name).isalnum()]:
        raise Mistakes(dict.fromkeys(lacking, "Choose a domain."))
    new = at.parse(dealing.Proposal, **dict(_draft(at)))
    return _sent(at, dealing.propose_treaty_from(at.caller, at.campaign.id, at.text("domain_id"), new))


@router.post(OWN + "/counter")
def counter_treaty(at: AtDomain, treaty_id: PathId) -> Response:
    return _sent(at, dealing.counter_treaty(at.caller, at.domain.id, treaty_id, _draft(at)))


@router.post(OWN + "/answer")
def answer_treaty(at: AtDomain, treaty_id: PathId) -> Response:
    answer = at.parse(dealing.TreatyAnswer)
    treaty = dealing.answer_treaty(at.caller, at.domain.id, treaty_id, answer)
    return at.done(wording.answered(treaty, answer.agree))


@router.post(OWN + "/withdraw")
def withdraw_treaty(at: AtDomain, treaty_id: PathId) -> Response:
    dealing.withdraw_treaty(at.caller, at.domain.id, treaty_id)
    return at.done(wording.WITHDRAWN)


@router.post(OWN + "/break")
def break_treaty(at: AtDomain, treaty_id: PathId) -> Response:
    treaty = dealing.break_treaty(at.caller, at.domain.id, treaty_id, at.parse(dealing.Breach))
    return at.done(treaty.standing)


@router.post(CAMPAIGN + "/treaties/{treaty_id}/annul")
def annul_treaty(at: AtCampaign, treaty_id: PathId) -> Response:
    dealing.annul_treaty(at.caller, at.campaign.id, treaty_id, at.parse(dealing.Annulment))
    return at.done("It is annulled, and both sides are told.")
