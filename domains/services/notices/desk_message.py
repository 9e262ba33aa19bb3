"""The message that tells the GMs' channel what waits. It is worded from the desk when it is sent."""

from urllib.parse import urlencode

from domains.services.core.seat import Seat
from domains.services.desk.reading import decisions
from domains.services.notices.discord import Message, campaign_link, listing
from domains.services.notices.queue import Channel
from domains.storage.queries.members import Member
from domains.storage.tables.notices import WebhookRow


def desk_message(messenger: Seat, hook: WebhookRow) -> tuple[Message | None, str]:
    """What the channel has not yet been told, if anything, and the webhook's ``told`` once it has."""
    if hook.channel != Channel.GM:
        return None, hook.told
    seat = Seat(messenger.server, messenger.db, messenger.campaign, Member(None, "", gm=True))
    # A thing that begins to wait anew, such as a petition whose writer has replied, is news again.
    items = {
        f"{item.id}@{item.since.timestamp()}": item
        for item in decisions(seat)
        if (item.kind, item.subject_id) != ("webhook", hook.channel)
    }
    told = set(hook.told.split())
    new = [item for mark, item in items.items() if mark not in told]
    if not new:
        return None, " ".join(items)
    text = "Something waits for you." if len(new) == 1 else f"{len(new):,} things wait for you."
    if earlier := len(items) - len(new):
        text += f" The desk has {earlier:,} more from before."
    desk = campaign_link(seat.server.public_url or hook.origin, hook.campaign_id)
    links = [f"{desk}?{urlencode({'item': item.id})}" for item in new] if desk else []
    message = Message(seat.campaign.name, text, listing([it.text for it in new], len(new), links))
    return message, " ".join(items)
