"""What can be done about an open revolt."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.pages.kit import DOMAIN, AtDomain, Panel, Slot
from domains.rules.realm.domain import Revolt
from domains.services.battles import fighting, revolts
from domains.services.battles.odds import Trials, revolt_odds, revolt_outlook
from domains.services.transactions import Who

router = APIRouter()
REVOLT = DOMAIN + "/revolts/{revolt_id}"


def _outlook(at: AtDomain, revolt: Revolt) -> dict[str, object]:
    return {"outlook": revolt_outlook(at.caller, at.domain.id, revolt.id)}


ADDS = [Panel(Slot.REVOLT, "war/revolt.html", _outlook, Who.READER, order=10)]


@router.get(REVOLT + "/odds")
def usual_odds(at: AtDomain, revolt_id: PathId) -> Response:
    odds = revolt_outlook(at.caller, at.domain.id, revolt_id).odds
    return at.render("war/revolt_odds.html", revolt_id=revolt_id, odds=odds)


@router.post(REVOLT + "/odds")
def asked_odds(at: AtDomain, revolt_id: PathId) -> Response:
    odds = revolt_odds(at.caller, at.domain.id, revolt_id, at.parse(Trials))
    return at.render("war/revolt_odds.html", revolt_id=revolt_id, odds=odds)


@router.post(REVOLT + "/fight")
def fight_revolt(at: AtDomain, revolt_id: PathId) -> Response:
    battle = fighting.fight_revolt(at.caller, at.domain.id, revolt_id, at.parse(fighting.Staging))
    return at.done(to=f"{at.campaign_url}/battles/{battle.id}")


@router.post(REVOLT + "/settle")
def settle_revolt(at: AtDomain, revolt_id: PathId) -> Response:
    settlement = at.parse(revolts.Settlement)
    revolts.settle_revolt(at.caller, at.domain.id, revolt_id, settlement)
    return at.done(
        "The revolt is put down." if settlement.outcome == "put_down" else "The rebels take the domain."
    )
