from fastapi import APIRouter

from api.calls import Calling, Paged, PathId
from domains.services.core.schemas import Page
from domains.services.domains import editing, views
from domains.services.domains.views import DomainBooks, DomainView
from domains.services.treasury import transfers

router = APIRouter(tags=["Domains"])


@router.post("/campaigns/{campaign_id}/domains", status_code=201)
def create_domain(caller: Calling, campaign_id: PathId, new: editing.NewDomain) -> DomainBooks:
    """GM. Add a domain, for one player, several, or the GMs."""
    return editing.found_domain(caller, campaign_id, new)


@router.get("/campaigns/{campaign_id}/domains")
def list_domains(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[DomainView]:
    """Member. The domains that you can see, by name."""
    return views.list_domains(caller, campaign_id, paging)


@router.get("/domains/{domain_id}")
def get_domain(caller: Calling, domain_id: PathId) -> DomainView:
    """Member. Of another's domain you get only what every member sees."""
    return views.get_domain(caller, domain_id)


@router.patch("/domains/{domain_id}")
def correct_domain(caller: Calling, domain_id: PathId, correction: editing.Correction) -> DomainBooks:
    """GM. Change the fields that are sent, with a reason. Also razes, retires, restores and hides."""
    return editing.correct_domain(caller, domain_id, correction)


@router.post("/domains/{domain_id}/grants")
def grant_money(caller: Calling, domain_id: PathId, grant: transfers.Grant) -> DomainBooks:
    """GM. Grant or take money."""
    return transfers.grant(caller, domain_id, grant)


@router.post("/domains/{domain_id}/transfers")
def send_money(caller: Calling, domain_id: PathId, transfer: transfers.Transfer) -> DomainBooks:
    """Ruler or GM. Send money to another domain, at once."""
    return transfers.send_money(caller, domain_id, transfer)
