"""The Discord bot: the host's view of it, and the links between seats and Discord accounts."""

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, At, AtCampaign, Group, Panel, PathId, Slot, Tab
from domains.services.accounts.people import Account
from domains.services.discord import connection, invitations, links
from domains.services.discord.connection import State


def _has_a_bot(at: AtCampaign) -> bool:
    return connection.bot_state(at.caller, at.campaign.id) is not State.OFF


def _for_the_host(at: At, account: Account) -> dict[str, object] | None:
    return {"bot": connection.bot_status(at.caller)} if account.host else None


router = APIRouter(prefix=CAMPAIGN)
ADDS = [
    Tab("campaign", "Discord", "/discord", order=92, group=Group.SETTINGS, listed=_has_a_bot),
    Panel(Slot.HOME, "discord/host.html", _for_the_host),
]


def _page(at: AtCampaign, code: invitations.Code | None = None) -> Response:
    state, seats = (
        connection.bot_state(at.caller, at.campaign.id),
        links.list_links(at.caller, at.campaign.id),
    )
    return at.render("discord/page.html", state=state, seats=seats, code=code)


@router.get("/discord")
def discord(at: AtCampaign) -> Response:
    return _page(at)


@router.post("/discord/code")
def make_code(at: AtCampaign) -> Response:
    return _page(at, invitations.new_code(at.caller, at.campaign.id))


@router.post("/discord/links/{member_id}/end")
def end_link(at: AtCampaign, member_id: PathId) -> Response:
    return at.done(links.unlink(at.caller, at.campaign.id, member_id), f"{at.campaign_url}/discord")
