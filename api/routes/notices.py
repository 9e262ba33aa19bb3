from typing import Annotated

from fastapi import APIRouter, Query, Request

from api.calls import Calling, PathId, origin_of
from domains.services.notices import direct, feed, webhook
from domains.services.notices.queue import Channel

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Discord and calendars"])

Which = Annotated[Channel, Query(description="The whole table's channel, or one that only GMs read.")]


@router.get("/webhook")
def get_webhook(caller: Calling, campaign_id: PathId, channel: Which = Channel.TABLE) -> webhook.WebhookView:
    """GM. What is posted to Discord, and whether it arrives."""
    return webhook.get_webhook(caller, campaign_id, channel)


@router.put("/webhook")
def set_webhook(
    request: Request,
    caller: Calling,
    campaign_id: PathId,
    change: webhook.WebhookChange,
    channel: Which = Channel.TABLE,
) -> webhook.WebhookView:
    """GM. Connect a Discord channel, or change what is posted to it."""
    return webhook.set_webhook(caller, campaign_id, channel, change, origin_of(request))


@router.delete("/webhook", status_code=204)
def remove_webhook(caller: Calling, campaign_id: PathId, channel: Which = Channel.TABLE) -> None:
    """GM. Forget the address, and drop the messages that wait."""
    webhook.remove_webhook(caller, campaign_id, channel)


@router.get("/direct-messages")
def get_direct_messages(caller: Calling, campaign_id: PathId) -> direct.DirectView:
    """Member. What the Discord bot sends you, and whether it arrives."""
    return direct.get_direct_messages(caller, campaign_id)


@router.put("/direct-messages")
def set_direct_messages(
    caller: Calling, campaign_id: PathId, change: direct.DirectChange
) -> direct.DirectView:
    """Member. Choose what the Discord bot sends you. Your seat must be linked."""
    return direct.set_direct_messages(caller, campaign_id, change)


@router.post("/feed", status_code=201)
def create_feed(request: Request, caller: Calling, campaign_id: PathId) -> feed.FeedAddress:
    """Member. An address for the calendar of deadlines, in place of your earlier one."""
    return feed.new_feed(caller, campaign_id, origin_of(request))
