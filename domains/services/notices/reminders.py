"""One reminder for each deadline, naming the players who have not ordered."""

from datetime import timedelta

from sqlalchemy import select as select_columns
from sqlmodel import col, select

from domains.services.identity import MEMBERS, RULERS
from domains.services.notices.discord import message, when
from domains.services.notices.queue import headline, queue
from domains.services.seat import Seat
from domains.services.server import Server
from domains.services.sight import Sight
from domains.services.transactions import writing
from domains.storage.domains import ACTIVE, DOMAINS
from domains.storage.orders import ORDERS
from domains.storage.tables.campaigns import OPEN_MONTH, CampaignRow, MonthRow
from domains.storage.tables.notices import WebhookRow


def queue_reminders(server: Server) -> None:
    now, deadline = server.clock(), col(CampaignRow.deadline)
    query = (
        select(CampaignRow.id, deadline, WebhookRow.reminder_hours, MonthRow.opened_at)
        .join(WebhookRow, col(WebhookRow.campaign_id) == CampaignRow.id)
        .join(MonthRow, OPEN_MONTH)
        .where(deadline > now, deadline.is_distinct_from(WebhookRow.reminded_for))
        .where(~col(WebhookRow.dead), ~col(CampaignRow.locked), ~col(CampaignRow.archived))
    )
    with server.database.reading() as db:
        coming = db.exec(query).all()
    for campaign_id, due, hours, opened in coming:
        # In a short month the reminder waits for half of it to pass.
        if due and due - now <= min(timedelta(hours=hours), (due - opened) / 2):
            with writing(server.operator(), campaign_id) as seat:
                hook = seat.db.get(WebhookRow, campaign_id)
                if hook and seat.campaign.deadline == due != hook.reminded_for:
                    hook.reminded_for = due
                    if late := _not_ordered(seat):
                        text = f"Orders are due {when(due)}. These have none yet."
                        queue(seat, message(headline(seat, hook, text), late))


def _not_ordered(seat: Seat) -> list[str]:
    query = (
        select_columns(MEMBERS.c.name, DOMAINS.c.name)
        .join_from(DOMAINS, RULERS, RULERS.c.domain_id == DOMAINS.c.id)
        .join(MEMBERS, MEMBERS.c.id == RULERS.c.member_id)
        .outerjoin(ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
        .where(Sight.public(seat.campaign.id).seen_domains(), ACTIVE)
        .where(ORDERS.c.domain_id.is_(None))
        .order_by(MEMBERS.c.name, DOMAINS.c.name_key)
    )
    return [f"{player}, for {domain}" for player, domain in seat.db.connection().execute(query)]
