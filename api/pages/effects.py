"""Lasting effects, on one domain and across the campaign."""

from fastapi import APIRouter, Response

from api.pages.plans.forms import picked_domains
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    Group,
    Panel,
    PathId,
    Slot,
    Tab,
    Who,
)
from domains.rules.base.fields import Note
from domains.rules.base.wording import plural
from domains.services.core.schemas import Paging, Request
from domains.services.effects import lasting


class _Ending(Request):
    reason: Note = ""


def _card(at: AtDomain) -> dict[str, object] | None:
    found = lasting.list_effects(at.caller, at.domain.id, Paging(limit=5))
    return {"effects": found} if found.items else None


router = APIRouter()
ADDS = [
    Tab("campaign", "Lasting effects", "/effects", Who.GM, order=22, group=Group.DOMAINS),
    Panel(Slot.DOMAIN, "effects/card.html", _card, Who.READER, order=41),
]


@router.get(DOMAIN + "/effects")
def domain_effects(at: AtDomain) -> Response:
    found = lasting.list_effects(at.caller, at.domain.id, at.parse(Paging))
    return at.render("effects/page.html", effects=found, here=at.domain.id)


@router.post(DOMAIN + "/effects/{effect_id}/end")
def end_effect(at: AtDomain, effect_id: PathId) -> Response:
    lasting.end_effect(at.caller, at.domain.id, effect_id, at.parse(_Ending).reason)
    return at.done("The effect is ended. It does not count in the coming close.")


@router.get(CAMPAIGN + "/effects")
def campaign_effects(at: AtCampaign) -> Response:
    found = lasting.list_campaign_effects(at.caller, at.campaign.id, at.parse(Paging))
    return at.render("effects/page.html", effects=found, here=None)


@router.post(CAMPAIGN + "/effects")
def add_effects(at: AtCampaign) -> Response:
    at.require(Who.GM)
    new = at.parse(lasting.NewEffect)
    ids = picked_domains(at, but=new.payment.to if new.payment else None)
    made = lasting.add_effects(at.caller, at.campaign.id, lasting.SharedEffect(**dict(new), domain_ids=ids))
    return at.done(f"{new.name} lies on {plural(len(made.effect_ids), 'domain')}.")
