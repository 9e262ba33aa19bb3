from fastapi import APIRouter

from api.calls import Calling, Paged, PathId, PathMonth
from domains.services.core.schemas import Page
from domains.services.members import membership
from domains.services.members.membership import MemberView, MemberWithToken

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Players"])


@router.post("/players", status_code=201)
def add_player(caller: Calling, campaign_id: PathId, new: membership.NewMember) -> MemberWithToken:
    """GM. Add a player or another GM. The reply holds their token."""
    return membership.add_member(caller, campaign_id, new)


@router.get("/players")
def list_players(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[MemberView]:
    """Member. The players and GMs, and who is ready."""
    return membership.list_members(caller, campaign_id, paging)


@router.patch("/players/{player_id}")
def change_player(
    caller: Calling, campaign_id: PathId, player_id: PathId, change: membership.MemberChange
) -> MemberView:
    """GM. Rename a member, or change their role."""
    return membership.change_member(caller, campaign_id, player_id, change)


@router.delete("/players/{player_id}", status_code=204)
def remove_player(caller: Calling, campaign_id: PathId, player_id: PathId) -> None:
    """GM. Their token stops working, their orders are withdrawn, and their domains pass to the GMs."""
    membership.remove_member(caller, campaign_id, player_id)


@router.post("/players/{player_id}/token")
def replace_token(caller: Calling, campaign_id: PathId, player_id: PathId) -> MemberWithToken:
    """GM, or the member. A new token; the old ones, and their sign-ins to this campaign, stop working."""
    return membership.replace_token(caller, campaign_id, player_id)


@router.put("/months/{month}/ready")
def set_ready(
    caller: Calling, campaign_id: PathId, month: PathMonth, readiness: membership.Readiness
) -> MemberView:
    """Member. Say that you are done for the month. An order counts whether or not you do."""
    return membership.set_ready(caller, campaign_id, month, readiness)
