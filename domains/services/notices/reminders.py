"""A worker's job: one reminder a month, as the deadline nears."""

from sqlmodel import col, select

from domains.services.core.server import Server
from domains.services.notices.queue import Channel, Kind, messenger, queue_once
from domains.services.notices.reminder_rules import in_season, is_near
from domains.storage.queries.locks import is_free
from domains.storage.tables.campaigns import OPEN_MONTH, CampaignRow, MonthRow
from domains.storage.tables.notices import WebhookRow


def queue_reminders(server: Server) -> None:
    now, deadline = server.clock(), col(CampaignRow.deadline)
    query = (
        select(WebhookRow, MonthRow.opened_at, deadline)
        .join(CampaignRow, col(WebhookRow.campaign_id) == CampaignRow.id)
        .join(MonthRow, OPEN_MONTH)
        .where(deadline > now, col(CampaignRow.month).is_distinct_from(WebhookRow.reminded_month))
        .where(~col(WebhookRow.dead), ~col(CampaignRow.locked), ~col(CampaignRow.archived))
        .where(~col(CampaignRow.frozen))
    )
    with server.database.reading() as db:
        coming = db.exec(query).all()
    for hook, opened, due in coming:
        near = due and in_season(now, opened, due, hook.reminder_hours)
        if near and is_free(server.database, hook.campaign_id):
            _remind(server, hook.campaign_id, Channel(hook.channel))


def _remind(server: Server, campaign_id: str, channel: Channel) -> None:
    with server.database.writing() as db:
        # A webhook that is being changed is met again in the next round.
        hook = db.get(WebhookRow, (campaign_id, channel.value), with_for_update={"skip_locked": True})
        seat = messenger(server, db, campaign_id)
        if hook and hook.reminded_month != seat.campaign.month and is_near(seat, hook.reminder_hours):
            hook.reminded_month = seat.campaign.month
            queue_once(seat, channel, Kind.REMINDER)
            db.commit()
