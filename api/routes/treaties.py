from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.treaties import bonds, dealing, reading
from domains.services.treaties.bonds import BondFilter, Bound
from domains.services.treaties.dealing import Annulment, Breach, Proposal, TreatyAnswer, TreatyDraft
from domains.services.treaties.reading import TreatyChoice, TreatyFilter
from domains.services.treaties.views import TreatyView

router = APIRouter(tags=["Treaties"])
OWN = "/domains/{domain_id}/treaties"
ALL = "/campaigns/{campaign_id}/treaties"


@router.post(OWN, status_code=201)
def propose_treaty(caller: Calling, domain_id: PathId, proposal: Proposal) -> TreatyView:
    """Ruler or GM. Propose a treaty to another domain. With no answer, it lapses at its third close."""
    return dealing.propose_treaty(caller, domain_id, proposal)


@router.get(OWN)
def list_domain_treaties(
    caller: Calling, domain_id: PathId, asked: Annotated[TreatyChoice, Query()]
) -> Page[TreatyView]:
    """Member. Those of the domain's treaties and proposals that you may know."""
    return reading.list_domain_treaties(caller, domain_id, asked)


@router.post(OWN + "/{treaty_id}/answer")
def answer_treaty(caller: Calling, domain_id: PathId, treaty_id: PathId, answer: TreatyAnswer) -> TreatyView:
    """Ruler or GM. Accept or decline a proposal that was made to this domain. Its terms never change."""
    return dealing.answer_treaty(caller, domain_id, treaty_id, answer)


@router.post(OWN + "/{treaty_id}/counter", status_code=201)
def counter_treaty(caller: Calling, domain_id: PathId, treaty_id: PathId, draft: TreatyDraft) -> TreatyView:
    """Ruler or GM. Answer with other terms. The reply is a new proposal, and the old one ends."""
    return dealing.counter_treaty(caller, domain_id, treaty_id, draft)


@router.post(OWN + "/{treaty_id}/withdraw")
def withdraw_treaty(caller: Calling, domain_id: PathId, treaty_id: PathId) -> TreatyView:
    """Ruler or GM. Take back a proposal that this domain made."""
    return dealing.withdraw_treaty(caller, domain_id, treaty_id)


@router.post(OWN + "/{treaty_id}/break")
def break_treaty(
    caller: Calling, domain_id: PathId, treaty_id: PathId, breach: Breach | None = None
) -> TreatyView:
    """Ruler or GM. It ends after the next close, and all who knew of it are told who broke it."""
    return dealing.break_treaty(caller, domain_id, treaty_id, breach or Breach())


@router.get(ALL)
def list_treaties(
    caller: Calling, campaign_id: PathId, asked: Annotated[TreatyFilter, Query()]
) -> Page[TreatyView]:
    """Member. The treaties and proposals that you may know. Proposals come first, and then the latest."""
    return reading.list_treaties(caller, campaign_id, asked)


@router.get(ALL + ".csv", **CSV)
def export_treaties(caller: Calling, campaign_id: PathId) -> Response:
    """Member. A row for each treaty and proposal that you may know, the oldest first."""
    return exported(reading.export_treaties, caller, campaign_id)


@router.get(ALL + "/bonds")
def list_bonds(caller: Calling, campaign_id: PathId, asked: Annotated[BondFilter, Query()]) -> Page[Bound]:
    """Member. Who is bound to whom, as far as you know, by domain."""
    return bonds.list_bonds(caller, campaign_id, asked)


@router.get(ALL + "/{treaty_id}")
def get_treaty(caller: Calling, campaign_id: PathId, treaty_id: PathId) -> TreatyView:
    """Member. One treaty or proposal, even if it has ended."""
    return reading.get_treaty(caller, campaign_id, treaty_id)


@router.post(ALL + "/{treaty_id}/annul")
def annul_treaty(caller: Calling, campaign_id: PathId, treaty_id: PathId, annulment: Annulment) -> TreatyView:
    """GM. End a treaty or a proposal at once, even one that a surrender imposed."""
    return dealing.annul_treaty(caller, campaign_id, treaty_id, annulment)
