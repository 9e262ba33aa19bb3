"""A worker's job: one reminder a month, as the deadline nears."""

from datetime import datetime, timedelta

from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.notices.queue import NoticeKind, messenger, queue_once
from domains.storage.queries import notices
from domains.storage.queries.locks import is_free
from domains.storage.tables.notices import NoticeRow, WebhookRow


def queue_reminders(server: Server) -> None:
    now = server.clock()
    with server.database.reading() as db:
        coming = notices.unreminded(db, now)
    for hook, opened, due in coming:
        if _in_season(now, opened, due, hook.reminder_hours) and is_free(server.database, hook.campaign_id):
            _remind(server, hook.campaign_id, hook.channel)


def _remind(server: Server, campaign_id: str, channel: str) -> None:
    with server.database.writing() as db:
        # A webhook that is being changed is met again in the next round.
        hook = db.get(WebhookRow, (campaign_id, channel), with_for_update={"skip_locked": True})
        seat = messenger(server, db, campaign_id)
        if hook and hook.reminded_month != seat.campaign.month and is_near(seat, hook.reminder_hours):
            hook.reminded_month = seat.campaign.month
            queue_once(seat, channel, NoticeKind.REMINDER)
            db.commit()


def is_still_owed(seat: Seat, hook: WebhookRow, reminder: NoticeRow) -> bool:
    """Ask when it is sent. One that a pause has overtaken is queued again later."""
    if reminder.month != seat.campaign.month:
        return False
    near = is_near(seat, hook.reminder_hours)
    hook.reminded_month = reminder.month if near else None
    return near


def _in_season(now: datetime, opened: datetime, deadline: datetime, hours: int) -> bool:
    """In a short month the reminder waits for half of it to pass."""
    return timedelta() < deadline - now <= min(timedelta(hours=hours), (deadline - opened) / 2)


def is_near(seat: Seat, hours: int) -> bool:
    campaign = seat.campaign
    if campaign.deadline is None or campaign.locked or campaign.frozen or campaign.archived:
        return False
    return _in_season(seat.now, seat.month_row.opened_at, campaign.deadline, hours)
