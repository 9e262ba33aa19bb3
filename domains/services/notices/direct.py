"""Direct messages on Discord, as each member asks for them. They share the channels' queue."""

from typing import Annotated

from pydantic import Field

from domains.rules.base.wording import listed, plural
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.notices import queue
from domains.services.notices.bot_calls import TO_USER
from domains.services.notices.direct_wording import news_for
from domains.services.notices.queue import NoticeKind, own_channel
from domains.services.notices.waiting import end_direct_messages
from domains.services.notices.webhook import trouble_of
from domains.storage.queries import notices
from domains.storage.queries.matching import all_matching
from domains.storage.tables.discord import DiscordLinkRow
from domains.storage.tables.notices import WebhookRow

GREETING = "Margrave will write to you here. /notify changes that, or ends it."


class DirectChange(Request):
    """What is left out stays as it is. With everything off, no more are sent."""

    reports: bool | None = None
    """Your report at each close, one message for a time skip, and word of an undo."""
    letters: bool | None = None
    """Each letter, each answer to a petition and each proposal of a treaty."""
    reminder_hours: Annotated[int, Field(ge=0, le=720)] | None = None
    """How long before the deadline to remind you, if you still owe something. 0 is never."""
    greet: bool = False
    """Send a greeting, and go on if they had stopped."""


ALL = DirectChange(reports=True, letters=True, reminder_hours=24)
NONE = DirectChange(reports=False, letters=False, reminder_hours=0)


class DirectView(View):
    linked: bool
    """Your seat is linked to a Discord account. Without one, nothing can be sent."""
    reports: bool
    letters: bool
    reminder_hours: int
    stopped: bool
    """Discord does not let the bot write to you. Nothing is tried until you send `greet`."""
    last_error: str | None

    @property
    def on(self) -> bool:
        return self.reports or self.letters or self.reminder_hours > 0

    @property
    def standing(self) -> str:
        asked = ["your report"] * self.reports + ["letters, answers and proposals"] * self.letters
        if self.reminder_hours:
            asked.insert(0, f"a reminder {plural(self.reminder_hours, 'hour')} before the deadline")
        return f"You get direct messages with {listed(asked)}." if asked else "You get no direct messages."


def _stored(seat: Seat, *, lock: bool = False) -> WebhookRow | None:
    key = seat.campaign.id, own_channel(seat.member.id or "")
    return seat.db.get(WebhookRow, key, with_for_update=lock or None)


def _view(seat: Seat) -> DirectView:
    hook = _stored(seat)
    return DirectView(
        linked=seat.db.get(DiscordLinkRow, seat.member.id or "") is not None,
        reports=bool(hook and hook.closes),
        letters=bool(hook and hook.decisions),
        reminder_hours=hook.reminder_hours if hook else 0,
        stopped=bool(hook and hook.dead),
        last_error=trouble_of(seat, hook) if hook else None,
    )


get_direct_messages = campaign_query(Who.MEMBER)(_view)


@campaign_command(Who.MEMBER, only_words=True)
def set_direct_messages(seat: Seat, change: DirectChange) -> DirectView:
    hook, before = _stored(seat, lock=True), _view(seat)
    chosen = before.model_dump(include={"reports", "letters", "reminder_hours"})
    typed = change.model_dump(include=set(chosen), exclude_none=True)
    after = before.model_copy(update=seat.shown.edits(typed, chosen, now_is))
    if not after.on:
        end_direct_messages(seat, seat.member.id or "")
        return _view(seat)
    greet, hook = change.greet or hook is None or hook.dead, hook or _begin(seat)
    if after.letters and not before.letters:
        hook.told = " ".join(news_for(seat))
    hook.closes, hook.decisions, hook.reminder_hours = after.reports, after.letters, after.reminder_hours
    if greet:
        _start_afresh(seat, hook)
    return _view(seat)


def _begin(seat: Seat) -> WebhookRow:
    link = seat.db.get(DiscordLinkRow, seat.member.id or "")
    if link is None:
        raise Conflict("Your seat is not linked to Discord. Link it on the campaign's Discord page first.")
    hook = WebhookRow(
        campaign_id=seat.campaign.id,
        channel=own_channel(link.member_id),
        member_id=link.member_id,
        url=TO_USER + link.user_id,
        origin=seat.server.address,
    )
    seat.db.add(hook)
    return hook


def _start_afresh(seat: Seat, hook: WebhookRow) -> None:
    """The letters and answers that could not be sent follow, as far as they are still unread."""
    if hook.last_error:
        notices.hurry(seat.db, hook, seat.now)
    hook.dead, hook.last_error, hook.failing_since = False, None, None
    queue.discard(seat, hook.channel, text=GREETING)
    queue.queue(seat, hook.channel, NoticeKind.NEWS, GREETING)
    queue.queue(seat, hook.channel, NoticeKind.POST)


@campaign_query(Who.GM)
def list_unreached(seat: Seat) -> list[str]:
    """The names of the others whose direct messages have stopped."""
    stopped = {
        it.member_id for it in all_matching(seat.db, WebhookRow, campaign_id=seat.campaign.id, dead=True)
    }
    stopped.discard(seat.member.id)
    return [it.name for it in notices.linked(seat.db, seat.campaign.id) if it.member_id in stopped]


def stoppage(server: Server, campaign_id: str, member_id: str) -> str:
    """For the bot's replies, since no direct message can say it. Blank unless theirs have stopped."""
    with server.database.reading() as db:
        hook = db.get(WebhookRow, (campaign_id, own_channel(member_id)))
    return "Your direct messages have stopped. /notify says why." if hook and hook.dead else ""
