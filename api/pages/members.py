"""Who is at the table, how they get in, and a look through their eyes."""

from dataclasses import replace
from urllib.parse import quote

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, At, AtCampaign, Mistakes, PathId, Tab, Who, safety
from api.pages.toolkit.forms import Forms
from domains.rules.realm.journal.wording.members import invitations_ended
from domains.services.accounts import links
from domains.services.core.schemas import Paging
from domains.services.domains.editing import NewDomain
from domains.services.members import membership, newcomers
from domains.services.members.membership import get_member

router = APIRouter(prefix=CAMPAIGN)
ADDS = [Tab("campaign", "Players", "/players", Who.GM, order=85)]

MEMBER = "/players/{member_id}"


def member_names(at: AtCampaign) -> dict[str, str]:
    """Those to whom a GM can give a domain or a character, by id. A player gives none away."""
    seated = membership.list_members(at.caller, at.campaign.id, Paging(limit=1000)).items if at.gm else []
    return {member.id: member.name for member in seated}


def _lapsed(member: links.SeatDetails) -> str:
    return f" {invitations_ended(member.name, member.invited).text}" if member.invited else ""


@router.get("/players")
def players(at: AtCampaign) -> Response:
    return _players(at)


def _players(at: AtCampaign, link: links.Link | None = None) -> Response:
    seats = links.list_seats(at.caller, at.campaign.id, at.parse(Paging))
    return at.render("members/list.html", seats=seats, link=link)


@router.post("/players")
def add_player(at: AtCampaign) -> Response:
    new = at.parse(membership.NewMember)
    domain = None if at.typed.part("domain").blank else at.parse(NewDomain, "domain")
    if at.text("later"):
        member = newcomers.add_newcomer(at.caller, at.campaign.id, new, domain)
        return at.done(f"{member.name} has a seat. Invite them when you are ready.")
    link = newcomers.add_and_invite(at.caller, at.campaign.id, new, domain)
    # The form is drawn empty, for the next player.
    at.forms = Forms(None)
    return _players(at, link)


@router.get(MEMBER)
def player(at: AtCampaign, member_id: PathId) -> Response:
    return at.render("members/member.html", member=links.get_seat(at.caller, at.campaign.id, member_id))


@router.post(MEMBER)
def change_player(at: AtCampaign, member_id: PathId) -> Response:
    change = at.parse(membership.MemberChange)
    if change.name is None:
        raise Mistakes({"name": "Fill this in."})
    before = links.get_seat(at.caller, at.campaign.id, member_id)
    member = membership.change_member(at.caller, at.campaign.id, member_id, change)
    stepped_down = member.id == at.campaign.you.id and member.role == "player"
    text = f"{member.name} is {'a GM' if member.role == 'gm' else 'a player'}."
    text += _lapsed(before) if member.role == "player" else ""
    return at.done(text, at.campaign_url if stepped_down else f"{at.campaign_url}/players")


@router.post(MEMBER + "/invite")
def invite(at: AtCampaign, member_id: PathId) -> Response:
    return at.render("members/invitation.html", link=links.invite(at.caller, at.campaign.id, member_id))


@router.post(MEMBER + "/withdraw")
def withdraw_invitation(at: AtCampaign, member_id: PathId) -> Response:
    links.withdraw_invitation(at.caller, at.campaign.id, member_id)
    return at.done("The invitation no longer works.")


@router.post(MEMBER + "/token")
def replace_token(at: AtCampaign, member_id: PathId) -> Response:
    # A player may replace their own token, and has made no invitations.
    lost = _lapsed(links.get_seat(at.caller, at.campaign.id, member_id)) if at.gm else ""
    member, link = links.replace_token_and_invite(at.caller, at.campaign.id, member_id)
    return at.render("members/token.html", member=member, link=link, own=link is None, lapsed=lost)


@router.post(MEMBER + "/remove")
def remove_player(at: AtCampaign, member_id: PathId) -> Response:
    member = links.get_seat(at.caller, at.campaign.id, member_id)
    membership.remove_member(at.caller, at.campaign.id, member.id)
    if member.id == at.campaign.you.id:
        return at.done(f"You have left {at.campaign.name}.", "/")
    return at.done(f"{member.name} has left the campaign.{_lapsed(member)}", f"{at.campaign_url}/players")


@router.post(MEMBER + "/view-as")
def view_as(at: AtCampaign, member_id: PathId) -> Response:
    member = get_member(replace(at.caller, view_as=None), at.campaign.id, member_id)
    response = at.done(to=at.campaign_url)
    # The path keeps the borrowed view out of the GM's other campaigns.
    safety.set_cookie(at.request, response, safety.VIEW_AS, member.id, None, at.campaign_url)
    return response


@router.post("/own-view")
def own_view(at: At, campaign_id: PathId) -> Response:
    """It asks nothing of the campaign, so that it works after the player has been removed."""
    url = f"/campaigns/{quote(campaign_id, safe='')}"
    response = at.done(to=url)
    safety.set_cookie(at.request, response, safety.VIEW_AS, "", 0, url)
    return response
