"""The Discord bot, and the links between seats and Discord accounts."""

from fastapi import APIRouter

from api.calls import Calling, Paged, PathId
from domains.services.core.schemas import Page, page_of
from domains.services.discord import connection, invitations, links

router = APIRouter(tags=["Discord"])


@router.get("/discord")
def get_discord_bot(caller: Calling) -> connection.BotStatus:
    """For the host: whether the bot is connected or why not, and the address that adds it to a server."""
    return connection.bot_status(caller)


@router.post("/campaigns/{campaign_id}/discord/code", status_code=201)
def make_discord_code(caller: Calling, campaign_id: PathId) -> invitations.Code:
    """A code for `/link code:` in Discord, in place of your earlier one. It works once, for 15 minutes."""
    return invitations.new_code(caller, campaign_id)


@router.get("/campaigns/{campaign_id}/discord/links")
def list_discord_links(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[links.DiscordSeat]:
    """Each seat with its Discord account. A player gets only their own."""
    return page_of(links.list_links(caller, campaign_id)[paging.cursor :], paging)


@router.delete("/campaigns/{campaign_id}/discord/links/{player_id}", status_code=204)
def end_discord_link(caller: Calling, campaign_id: PathId, player_id: PathId) -> None:
    """End a seat's link, and any invitation that waits. A GM does it, or the member."""
    links.unlink(caller, campaign_id, player_id)
