"""What the search box of ``ui.pick_domain`` and ``ui.pick_domains`` fetches."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign
from domains.services.domains.search import Search, search_domains

router = APIRouter()


@router.get(CAMPAIGN + "/domain-choices")
def domain_choices(at: AtCampaign) -> Response:
    """``ticks`` names a field of tick boxes. Those that are ticked come along, and stay listed."""
    ticks = at.text("ticks")
    ticked = [each for each in at.request.query_params.getlist(ticks) if each]
    search = at.parse(Search, chosen=ticked)
    return at.render(
        "domains/choices.html", found=search_domains(at.caller, at.campaign.id, search), search=search
    )
