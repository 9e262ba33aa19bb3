from typing import Annotated

from fastapi import APIRouter, Query

from api.calls import Calling, Paged, PathId
from domains.rules.base.fields import Note
from domains.services.core.schemas import Page
from domains.services.effects import lasting
from domains.services.effects.lasting import EffectView

router = APIRouter(tags=["Lasting effects"])


@router.post("/domains/{domain_id}/effects", status_code=201)
def add_effect(caller: Calling, domain_id: PathId, new: lasting.NewEffect) -> EffectView:
    """GM. For some months, change the domain's tax or rolls, or have it pay another domain."""
    return lasting.add_effect(caller, domain_id, new)


@router.get("/domains/{domain_id}/effects")
def list_effects(caller: Calling, domain_id: PathId, paging: Paged) -> Page[EffectView]:
    """Ruler or GM, and any member if the books are open. The domain's effects, and those that pay it."""
    return lasting.list_effects(caller, domain_id, paging)


@router.delete("/domains/{domain_id}/effects/{effect_id}", status_code=204)
def end_effect(
    caller: Calling, domain_id: PathId, effect_id: PathId, reason: Annotated[Note, Query()] = ""
) -> None:
    """GM. End an effect early. It does not count in the coming close."""
    lasting.end_effect(caller, domain_id, effect_id, reason)


@router.post("/campaigns/{campaign_id}/effects", status_code=201)
def add_effects(caller: Calling, campaign_id: PathId, new: lasting.SharedEffect) -> lasting.EffectsMade:
    """GM. Lay the same effect on many domains. All or nothing."""
    return lasting.add_effects(caller, campaign_id, new)


@router.get("/campaigns/{campaign_id}/effects")
def list_campaign_effects(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[EffectView]:
    """GM. Every effect in force, by the name of its domain."""
    return lasting.list_campaign_effects(caller, campaign_id, paging)
