"""A campaign's Discord channels, as its GMs set them: the table's, and perhaps one of their own."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated

from pydantic import Field, StringConstraints

from domains.rules.base.wording import capitalised, listed, plural
from domains.rules.realm.journal.wording.notices import channel_name, webhook_changed, webhook_removed
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.server import token_digest
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.notices import queue
from domains.services.notices.bot_calls import by_bot
from domains.services.notices.discord import campaign_link, check_address, posting_address
from domains.services.notices.queue import Channel, NoticeKind
from domains.storage.queries import notices
from domains.storage.queries.matching import all_matching, first_matching
from domains.storage.tables.notices import NoticeRow, WebhookRow

#: A shorter run of failures is not worth a GM's attention.
STOPPED_AFTER = timedelta(minutes=15)

_GREETINGS = {
    Channel.TABLE: "Margrave will post this campaign's news here.",
    Channel.GM: "Margrave will tell this campaign's GMs here when something waits for them.",
}
GREETED = "A greeting is on its way to the channel."
_UNSENT = (
    "Nothing is sending the bot's messages. "
    "The host must give a working MARGRAVE_DISCORD_TOKEN to the server and to each worker."
)
_LABELS = {"closes": "posting the news", "decisions": "posting what waits for the GM"}


class WebhookChange(Request):
    """What is left out stays as it is."""

    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] | None = None
    """The webhook's address. It is never shown again."""
    closes: bool | None = None
    """Post each month's public news, and each undo and time skip, and a deadline that a downtime moves.

    At first only the table's channel does.
    """
    decisions: bool | None = None
    """Post that the orders are locked. The GMs' channel hears of all that waits on the desk."""
    reminder_hours: Annotated[int, Field(ge=0, le=720)] | None = None
    """How long before the deadline to name those who have not ordered. 0 is never."""
    greet: bool = False
    """Try the messages that wait at once, and then post a greeting."""


class WebhookView(View):
    channel: Channel
    connected: bool
    bot_channel: str | None
    """Where the bot posts, such as `#news`, if a GM chose that with `/channel` in place of a webhook."""
    stopped: bool
    """Nothing arrives: Discord has withdrawn the address, or every try has failed for 15 minutes."""
    address_mark: str
    """Tells this address from others, and opens nothing. Empty if there is none."""
    closes: bool
    decisions: bool
    reminder_hours: int
    links: bool
    """Messages link to the campaign. They do not if its only address is the server's own machine."""
    waiting: int
    """Messages that are not yet delivered."""
    last_error: str | None

    @property
    def standing(self) -> str:
        where = capitalised(channel_name(self.channel))
        if not self.address_mark:
            return f"{where} is not chosen."
        posts = ["each month's gazette"] * self.closes
        posts += [
            "what waits on the desk" if self.channel is Channel.GM else "a lock of the orders"
        ] * self.decisions
        if self.reminder_hours:
            posts.append(f"a reminder {plural(self.reminder_hours, 'hour')} before the deadline")
        gets = listed(posts) if posts else "nothing"
        return f"{where} is {self.bot_channel or 'that of a webhook'}, and gets {gets}."


def _stored(seat: Seat, channel: Channel, *, lock: bool = False) -> WebhookRow | None:
    return seat.db.get(WebhookRow, (seat.campaign.id, channel.value), with_for_update=lock or None)


def _unconnected(seat: Seat, channel: Channel) -> WebhookRow:
    hook = WebhookRow(campaign_id=seat.campaign.id, channel=channel.value, url="", origin="")
    return hook.sqlmodel_update({"closes": False, "reminder_hours": 0} if channel is Channel.GM else {})


def _mark(hook: WebhookRow | None) -> str:
    return token_digest(hook.url)[:12] if hook and hook.url else ""


def _unsent(seat: Seat, hook: WebhookRow) -> bool:
    """No process has taken up the bot's oldest message, so none has the token."""
    if hook.dead or not by_bot(hook.url):
        return False
    oldest = first_matching(seat.db, NoticeRow, campaign_id=hook.campaign_id, channel=hook.channel)
    return oldest is not None and seat.now - oldest.send_at >= STOPPED_AFTER


def trouble_of(seat: Seat, hook: WebhookRow) -> str | None:
    return hook.last_error or (_UNSENT if _unsent(seat, hook) else None)


def _view(seat: Seat, channel: Channel) -> WebhookView:
    hook = _stored(seat, channel) or _unconnected(seat, channel)
    return WebhookView(
        channel=channel,
        connected=bool(hook.url) and not hook.dead,
        stopped=hook.dead
        or seat.now - (hook.failing_since or seat.now) >= STOPPED_AFTER
        or _unsent(seat, hook),
        bot_channel=hook.name,
        address_mark=_mark(hook),
        closes=hook.closes,
        decisions=hook.decisions,
        reminder_hours=hook.reminder_hours,
        links=campaign_link(seat.server.public_url or hook.origin, seat.campaign.id) is not None,
        waiting=queue.waiting(seat, channel),
        last_error=trouble_of(seat, hook),
    )


get_webhook = campaign_query(Who.GM)(_view)


@campaign_query(Who.GM)
def list_webhooks(seat: Seat) -> list[WebhookView]:
    """One for each channel, whether or not it is connected."""
    return [_view(seat, channel) for channel in Channel]


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """Each channel to which posting has stopped."""
    for hook in all_matching(seat.db, WebhookRow, campaign_id=seat.campaign.id, member_id=None):
        if (view := _view(seat, Channel(hook.channel))).stopped:
            since, text = hook.failing_since or seat.month_row.opened_at, _stoppage(view)
            yield DeskItem(kind="webhook", subject_id=hook.channel, text=text, since=since, path="/reminders")


def _stoppage(view: WebhookView) -> str:
    where = channel_name(view.channel)
    if view.connected and not view.waiting:
        return f"The latest message to Discord did not reach {where}."
    waiting = f", with {plural(view.waiting, 'message')} waiting" if view.waiting else ""
    return f"Posting to Discord has stopped in {where}{waiting}. {view.last_error}"


@campaign_command(Who.GM)
def set_webhook(seat: Seat, channel: Channel, change: WebhookChange, origin: str) -> WebhookView:
    if change.url:
        check_address(change.url, seat.server.webhook_origins)
    return connect(seat, channel, change, origin, change.url)


def connect(
    seat: Seat, channel: Channel, change: WebhookChange, origin: str, url: str | None, name: str | None = None
) -> WebhookView:
    """A new address gets a greeting, so that the GM sees at once that it works. The bot's has a name."""
    hook = _stored(seat, channel, lock=True) or _unconnected(seat, channel)
    if not (url or hook.url):
        raise Conflict(
            f"No webhook is connected to {channel_name(channel)}. Give its address, or use /channel."
        )
    if url:
        _require_channels_apart(seat, channel, url)
    if seat.shown.differs("address_mark", _mark(hook)) and url and url != hook.url and hook.url:
        _require_address_shown(seat, hook, "Send it again to put yours in its place.")
    chosen = hook.model_dump(include={"closes", "decisions", "reminder_hours"})
    typed = change.model_dump(include=set(chosen), exclude_none=True)
    edits = seat.shown.edits(typed, chosen, lambda name, now: now_is(_LABELS.get(name, name), now))
    hook.sqlmodel_update(edits | ({"name": name} if url else {}))
    if url or change.greet:
        _start_afresh(seat, hook, url or hook.url, origin)
    seat.clerk.note(None, webhook_changed(channel.value))
    return _view(seat, channel)


def _require_channels_apart(seat: Seat, channel: Channel, url: str) -> None:
    for other in set(Channel) - {channel}:
        if (hook := _stored(seat, other)) and posting_address(hook.url) == posting_address(url):
            raise Conflict(
                f"That is the address of {channel_name(other)}. The GMs need a channel that no player reads."
            )


def _start_afresh(seat: Seat, hook: WebhookRow, url: str, origin: str) -> None:
    channel = Channel(hook.channel)
    # A message that is on its way to a sound address would arrive twice.
    if url != hook.url or hook.last_error:
        notices.hurry(seat.db, hook, seat.now)
    if url != hook.url:
        hook.thread_id, hook.told = None, ""
    if url != hook.url or campaign_link(origin, hook.campaign_id):
        hook.origin = origin
    hook.url, hook.dead, hook.last_error, hook.failing_since = url, False, None, None
    seat.db.add(hook)
    queue.discard(seat, channel, text=_GREETINGS[channel])
    queue.queue(seat, channel, NoticeKind.NEWS, _GREETINGS[channel])


def _require_address_shown(seat: Seat, hook: WebhookRow, advice: str) -> None:
    told = "Somebody has connected another address since you were shown this, so nothing was changed."
    seat.shown.require("address_mark", _mark(hook), f"{told} {advice}")


@campaign_command(Who.GM)
def remove_webhook(seat: Seat, channel: Channel) -> int:
    """Returns how many messages were dropped with it."""
    hook = _stored(seat, channel, lock=True)
    if hook is None:
        seat.shown.get("address_mark")
        return 0
    _require_address_shown(seat, hook, "Disconnect again if that one is to go.")
    dropped = queue.waiting(seat, channel)
    queue.discard(seat, channel)
    seat.db.delete(hook)
    seat.clerk.note(None, webhook_removed(channel.value))
    return dropped


def disconnected(dropped: int) -> str:
    unsent = f" {plural(dropped, 'message')} will not be sent." if dropped else ""
    return f"Discord is disconnected.{unsent}"
