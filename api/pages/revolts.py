"""What can be done about an open revolt."""

from fastapi import APIRouter, Response

from api.pages.toolkit import DOMAIN, AtDomain, Panel, PathId, Slot, Who
from domains.rules.realm.domain import Revolt
from domains.services.battles import fighting
from domains.services.battles.odds import Trials, revolt_outlook
from domains.services.revolts import settling

router = APIRouter()
REVOLT = DOMAIN + "/revolts/{revolt_id}"


def _outlook(at: AtDomain, revolt: Revolt) -> dict[str, object]:
    """Only the oldest revolt is shown in full, so that a page costs the same however many are open."""
    oldest = at.books is not None and revolt == at.books.revolts[0]
    return {"outlook": revolt_outlook(at.caller, at.domain.id, revolt.id) if oldest else None}


ADDS = [Panel(Slot.REVOLT, "revolts/card.html", _outlook, Who.READER, order=10)]


@router.get(REVOLT + "/odds")
def usual_odds(at: AtDomain, revolt_id: PathId) -> Response:
    outlook = revolt_outlook(at.caller, at.domain.id, revolt_id)
    return at.render("revolts/odds.html", revolt_id=revolt_id, outlook=outlook)


@router.post(REVOLT + "/odds")
def asked_odds(at: AtDomain, revolt_id: PathId) -> Response:
    outlook = revolt_outlook(at.caller, at.domain.id, revolt_id, at.parse(Trials))
    return at.render("revolts/odds.html", revolt_id=revolt_id, outlook=outlook)


@router.post(REVOLT + "/fight")
def fight_revolt(at: AtDomain, revolt_id: PathId) -> Response:
    battle = fighting.fight_revolt(at.caller, at.domain.id, revolt_id, at.parse(fighting.Staging))
    return at.done(to=f"{at.campaign_url}/battles/{battle.id}")


@router.post(REVOLT + "/settle")
def settle_revolt(at: AtDomain, revolt_id: PathId) -> Response:
    settlement = at.parse(settling.Settlement)
    settling.settle_revolt(at.caller, at.domain.id, revolt_id, settlement)
    told = "The revolt is put down." if settlement.outcome == "put_down" else "The rebels take the domain."
    # The revolt's own page is gone with it.
    return at.done(told, at.domain_url if revolt_id in at.back else None)
