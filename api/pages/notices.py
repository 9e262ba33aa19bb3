"""Discord, and the calendar of deadlines."""

from fastapi import APIRouter, Request, Response

from api.calls import PathId, origin_of
from api.downloads import attachment
from api.pages.kit import CAMPAIGN, AtCampaign, Group, Tab
from domains.services.notices import feed, webhook
from domains.services.transactions import Who

router = APIRouter()
ADDS = [Tab("campaign", "Reminders", "/reminders", Who.MEMBER, order=82, group=Group.YOU)]


def _page(at: AtCampaign, feed_url: str | None = None) -> Response:
    hook = webhook.get_webhook(at.caller, at.campaign.id) if at.gm else None
    mark = "" if feed_url else feed.feed_mark(at.caller, at.campaign.id)
    return at.render("notices/page.html", hook=hook, feed_url=feed_url, feed_mark=mark)


@router.get(CAMPAIGN + "/reminders")
def reminders(at: AtCampaign) -> Response:
    return _page(at)


@router.post(CAMPAIGN + "/reminders/discord")
def connect_discord(at: AtCampaign) -> Response:
    change = at.parse(webhook.WebhookChange)
    webhook.set_webhook(at.caller, at.campaign.id, change, at.origin)
    return at.done("Saved. A greeting is on its way to the channel." if change.url else "Saved.")


@router.post(CAMPAIGN + "/reminders/discord/remove")
def disconnect_discord(at: AtCampaign) -> Response:
    webhook.remove_webhook(at.caller, at.campaign.id)
    return at.done("Discord is disconnected.")


@router.post(CAMPAIGN + "/reminders/feed")
def make_feed(at: AtCampaign) -> Response:
    return _page(at, feed.new_feed(at.caller, at.campaign.id, at.origin, at.text("replacing")).url)


@router.get("/feeds/{secret}.ics")
def calendar_feed(request: Request, secret: PathId) -> Response:
    return attachment(feed.read_feed(request.app.state.server, secret, origin_of(request)))
