"""What can be done about an open revolt."""

from fastapi import APIRouter, Response

from api.pages.battles.reports import after_fighting
from api.pages.toolkit import (
    DOMAIN,
    AtCampaign,
    AtDomain,
    DeskForm,
    Panel,
    PathId,
    Slot,
    Who,
)
from domains.rules.realm.domain import Revolt
from domains.services.battles import fighting
from domains.services.battles.odds import Trials, revolt_outlook
from domains.services.desk import wording as desk_words
from domains.services.desk.items import DeskItem
from domains.services.revolts import settling

router = APIRouter()
REVOLT = DOMAIN + "/revolts/{revolt_id}"


def _outlook(at: AtDomain, revolt: Revolt) -> dict[str, object]:
    """Only the oldest revolt is shown in full, so that a page costs the same however many are open."""
    oldest = at.books is not None and revolt == at.books.revolts[0]
    return {"outlook": revolt_outlook(at.caller, at.domain.id, revolt.id) if oldest else None}


def _on_the_desk(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    """Its chance tells a GM whether to step into a revolt that needs no answer."""
    outlook = revolt_outlook(at.caller, item.domain_id or "", item.subject_id, with_odds=item.optional)
    return {"outlook": outlook}


ADDS = [
    Panel(Slot.REVOLT, "revolts/card.html", _outlook, Who.READER, order=10),
    DeskForm("revolt", "revolts/desk.html", _on_the_desk, "The odds"),
]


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
    return after_fighting(at, battle)


@router.post(REVOLT + "/settle")
def settle_revolt(at: AtDomain, revolt_id: PathId) -> Response:
    settlement = at.parse(settling.Settlement)
    domain = settling.settle_revolt(at.caller, at.domain.id, revolt_id, settlement)
    told = desk_words.revolt_settled(domain, settlement.outcome)
    # The revolt's own page is gone with it.
    return at.done(told, at.domain_url if revolt_id in at.back and not at.on_the_desk else None)
