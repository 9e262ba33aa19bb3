"""A player's petition to found a hold, and the GM's yes."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Panel, PathId, Slot, Who
from domains.services.desk import wording as desk_words
from domains.services.petitions.wording import HOLD_SENT
from domains.services.sites import holds

router = APIRouter()


def _in_the_hex(at: AtCampaign, hex: str) -> Mapping[str, object] | None:
    if at.gm or at.caller.view_as or at.campaign.archived:
        return None
    return None if holds.obstacle_to_hold(at.caller, at.campaign.id, hex) else {}


ADDS = [Panel(Slot.HEX, "sites/hold_here.html", _in_the_hex, order=32)]


@router.post(CAMPAIGN + "/holds")
def petition_for_hold(at: AtCampaign) -> Response:
    holds.petition_for_hold(at.caller, at.campaign.id, at.parse(holds.HoldPetition))
    return at.done(f"{HOLD_SENT} Their answer will show on your overview.")


@router.post(CAMPAIGN + "/petitions/{petition_id}/found")
def found_hold(at: AtCampaign, petition_id: PathId) -> Response:
    at.require(Who.GM)
    petition = holds.found_hold(at.caller, at.campaign.id, petition_id, at.parse(holds.Founding)).petition
    return at.done(desk_words.hold_founded(petition))
