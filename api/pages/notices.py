"""Discord, and the calendar of deadlines."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from api.calls import PathId, origin_of
from api.downloads import attachment
from api.pages.toolkit import CAMPAIGN, AtCampaign, DeskForm, Group, Tab
from domains.rules.base.wording import plural
from domains.services.core.transactions import Who
from domains.services.desk.items import DeskItem
from domains.services.notices import direct, feed, webhook
from domains.services.notices.queue import Channel


class Which(BaseModel):
    channel: Channel = Channel.TABLE


def _stopped(at: AtCampaign, item: DeskItem) -> dict[str, object]:
    return {"hook": webhook.get_webhook(at.caller, at.campaign.id, Channel(item.subject_id))}


router = APIRouter()
ADDS = [
    Tab(
        "campaign",
        "Reminders",
        "/reminders",
        Who.MEMBER,
        order=91,
        group=Group.SETTINGS,
        gm_label="Reminders and Discord",
    ),
    DeskForm("webhook", "notices/desk.html", _stopped, "Mend it"),
]


def _page(at: AtCampaign, address: feed.FeedAddress | None = None) -> Response:
    hooks = webhook.list_webhooks(at.caller, at.campaign.id) if at.gm else []
    mark = "" if address else feed.feed_mark(at.caller, at.campaign.id)
    own = direct.get_direct_messages(at.caller, at.campaign.id)
    unreached = direct.list_unreached(at.caller, at.campaign.id) if at.gm else []
    return at.render(
        "notices/page.html",
        hooks=hooks,
        address=address,
        feed_mark=mark,
        direct=own,
        unreached=unreached,
        has_bot=at.caller.server.discord is not None,
    )


@router.get(CAMPAIGN + "/reminders")
def reminders(at: AtCampaign) -> Response:
    return _page(at)


@router.post(CAMPAIGN + "/reminders/discord")
def connect_discord(at: AtCampaign) -> Response:
    change = at.parse(webhook.WebhookChange)
    hook = webhook.set_webhook(at.caller, at.campaign.id, at.parse(Which).channel, change, at.origin)
    if not (change.url or change.greet):
        return at.done("Saved.")
    earlier = f", after {plural(hook.waiting - 1, 'message')} that waited" if hook.waiting > 1 else ""
    return at.done(f"Saved. A greeting is on its way to the channel{earlier}.")


@router.post(CAMPAIGN + "/reminders/discord/remove")
def disconnect_discord(at: AtCampaign) -> Response:
    dropped = webhook.remove_webhook(at.caller, at.campaign.id, at.parse(Which).channel)
    return at.done(webhook.disconnected(dropped))


@router.post(CAMPAIGN + "/reminders/direct")
def ask_for_direct_messages(at: AtCampaign) -> Response:
    return at.done(
        direct.set_direct_messages(at.caller, at.campaign.id, at.parse(direct.DirectChange)).standing
    )


@router.post(CAMPAIGN + "/reminders/feed")
def make_feed(at: AtCampaign) -> Response:
    return _page(at, feed.new_feed(at.caller, at.campaign.id, at.origin))


@router.get("/feeds/{secret}.ics")
def calendar_feed(request: Request, secret: PathId) -> Response:
    return attachment(feed.read_feed(request.app.state.server, secret, origin_of(request)))
