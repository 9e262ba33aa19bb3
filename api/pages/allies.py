"""Where an army in exile is told of. Guests and joined marches are among the marches."""

from fastapi import APIRouter

from api.pages.toolkit import AtCampaign, AtDomain, Panel, Slot, Who
from domains.services.allies.exiles import list_exiles
from domains.services.core.schemas import Paging

router = APIRouter()


def _exiles(at: AtCampaign) -> dict[str, object] | None:
    found = list_exiles(at.caller, at.campaign.id, Paging()).items
    return {"exiles": found} if found else None


def _on_an_overview(at: AtDomain) -> dict[str, object]:
    """A player who has one domain left is taken straight there, so it tells of all their armies."""
    found = list_exiles(at.caller, at.campaign.id, Paging(limit=1000)).items
    return {"exiles": [each for each in found if not at.gm or each.domain_id == at.domain.id]}


ADDS = [
    Panel(Slot.CAMPAIGN, "allies/exiles.html", _exiles, order=8),
    Panel(Slot.ALERT, "allies/exiles.html", _on_an_overview, Who.RULER),
]
