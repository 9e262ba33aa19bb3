"""A GM has the bot post in a channel. It takes the place of any webhook, so nothing is posted by both."""

from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.notices.bot_calls import IN_CHANNEL, Failed, calls
from domains.services.notices.posting import TRYING_AGAIN
from domains.services.notices.queue import Channel
from domains.services.notices.readers import Room
from domains.services.notices.webhook import WebhookChange, WebhookView, connect
from domains.storage.queries import notices


def choose_channel(
    caller: Caller, campaign_id: str, channel: Channel, channel_id: str, change: WebhookChange
) -> WebhookView:
    """No transaction is open while Discord is asked about the channel."""
    linked, server = _linked(caller, campaign_id), caller.server
    try:
        with calls(server, server.public_url or server.address) as bot:
            room = Room(bot, channel_id)
            room.require_writable()
            if channel is Channel.GM:
                room.require_private(linked)
            else:
                room.require_shared()
    except Failed as failed:
        why = (failed.attempt.error or "").removesuffix(TRYING_AGAIN).strip()
        raise Conflict(f"{why} Nothing was changed.") from None
    return _choose(caller, campaign_id, channel, IN_CHANNEL + channel_id, room.name, change)


@campaign_query(Who.GM)
def _linked(seat: Seat) -> list[notices.Linked]:
    seat.require_in_play()
    return notices.linked(seat.db, seat.campaign.id)


@campaign_command(Who.GM)
def _choose(seat: Seat, channel: Channel, address: str, name: str, change: WebhookChange) -> WebhookView:
    return connect(seat, channel, change, seat.server.address, address, name)
