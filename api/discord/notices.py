"""Choosing the channels in which the bot posts, and asking for direct messages."""

from typing import Annotated, Literal

from api.discord.toolkit import At, Button, Option, Reply, Style, action, command, plain
from domains.services.notices import direct, webhook
from domains.services.notices.bot_channel import choose_channel
from domains.services.notices.queue import Channel

Hours = Annotated[int | None, Option("Hours before the deadline to remind. 0 is never", least=0, most=720)]
_WHOSE = {Channel.TABLE: "the table", Channel.GM: "the GMs"}


@command("channel", "GM: choose the channels for the gazette and reminders, and for the GMs")
def channel(
    at: At,
    use: Annotated[Literal["table", "gm"] | None, Option("Post here for the table, or for the GMs")] = None,
    gazette: Annotated[bool | None, Option("Post each month's gazette")] = None,
    reminder_hours: Hours = None,
) -> Reply:
    change = webhook.WebhookChange(closes=gazette, reminder_hours=reminder_hours)
    if use:
        choose_channel(at.caller, at.campaign.id, Channel(use), at.place.channel_id or "", change)
    elif change != webhook.WebhookChange():
        webhook.set_webhook(at.caller, at.campaign.id, Channel.TABLE, change, at.server.address)
    return _channels(at, webhook.GREETED if use else "")


@action
def try_channel(at: At, which: Channel) -> Reply:
    webhook.set_webhook(
        at.caller, at.campaign.id, which, webhook.WebhookChange(greet=True), at.server.address
    )
    return _channels(at, webhook.GREETED)


@action
def end_channel(at: At, which: Channel) -> Reply:
    return _channels(at, webhook.disconnected(webhook.remove_webhook(at.caller, at.campaign.id, which)))


def _channels(at: At, done: str) -> Reply:
    told, buttons = [done], []
    for it in webhook.list_webhooks(at.caller, at.campaign.id):
        whose, shown, which = _WHOSE[it.channel], {"address_mark": it.address_mark}, {"which": it.channel}
        told += [it.standing, it.last_error or ""]
        buttons.append(
            Button(f"Post here for {whose}", channel, {"use": it.channel}, shown, lasting=True, new_row=True)
        )
        if it.last_error:
            buttons.append(Button(f"Try again for {whose}", try_channel, which, shown, lasting=True))
        if it.bot_channel:
            buttons.append(
                Button(f"Stop posting for {whose}", end_channel, which, shown, Style.DANGER, lasting=True)
            )
    return Reply("\n".join(map(plain, filter(None, told))), buttons)


@command("notify", "Get your report, a reminder, letters and answers as direct messages")
def notify(
    at: At,
    reports: Annotated[bool | None, Option("Your report at each close")] = None,
    letters: Annotated[bool | None, Option("Letters, answers to petitions and proposals of treaties")] = None,
    reminder_hours: Hours = None,
    greet: bool = False,
) -> Reply:
    change = direct.DirectChange(reports=reports, letters=letters, reminder_hours=reminder_hours, greet=greet)
    if change == direct.DirectChange():
        it = direct.get_direct_messages(at.caller, at.campaign.id)
    else:
        it = direct.set_direct_messages(at.caller, at.campaign.id, change)
    buttons = []
    if not (it.reports and it.letters and it.reminder_hours):
        everything = direct.ALL.model_dump() | (
            {"reminder_hours": it.reminder_hours} if it.reminder_hours else {}
        )
        buttons.append(Button("Send me everything", notify, everything, style=Style.MAIN, lasting=True))
    if it.on:
        greeting = "Try again" if it.last_error else "Send a greeting"
        buttons.append(Button(greeting, notify, {"greet": True}, lasting=True))
        buttons.append(Button("Send me nothing", notify, direct.NONE.model_dump(), lasting=True))
    return Reply("\n".join(map(plain, filter(None, [it.standing, it.last_error]))), buttons)
