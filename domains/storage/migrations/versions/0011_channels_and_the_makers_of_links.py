"""A channel for the GMs, messages that are finished when they are sent, and the makers of links."""

import json
import re

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

#: A stored message began with the campaign's name, and ended with a deadline and a link.
_CONTENT = re.compile(r".*?\*\*: (.*?)( Orders are due <t:.*)?$")
#: The table hears of a decision only if it is that the orders are locked.
_KINDS = {"Orders are due": "reminder", "A decision waits": "lock"}


def upgrade() -> None:
    op.add_column("links", sa.Column("device", sa.String(), nullable=True))
    op.add_column("links", sa.Column("request", sa.String(), nullable=True))
    op.add_column("persons", sa.Column("lost_seat", sa.String(), nullable=True))
    _webhooks()
    _notices()


def _webhooks() -> None:
    op.add_column("webhooks", sa.Column("channel", sa.String(), nullable=True))
    op.add_column("webhooks", sa.Column("thread_id", sa.String(), nullable=True))
    op.add_column("webhooks", sa.Column("reminded_month", sa.Integer(), nullable=True))
    op.add_column("webhooks", sa.Column("failing_since", sa.DateTime(timezone=True), nullable=True))
    op.execute(
        "UPDATE webhooks SET channel = 'table', reminded_month = "
        "(SELECT month FROM campaigns WHERE id = webhooks.campaign_id AND deadline = webhooks.reminded_for)"
    )
    with op.batch_alter_table("webhooks") as webhooks:
        webhooks.drop_column("reminded_for")
        webhooks.alter_column("channel", nullable=False)
        webhooks.drop_constraint(op.f("pk_webhooks"), type_="primary")
        webhooks.create_primary_key(op.f("pk_webhooks"), ["campaign_id", "channel"])


def _notices() -> None:
    words = "channel", "kind", "text", "listing"
    for name in words:
        op.add_column("notices", sa.Column(name, sa.String(), nullable=True))
    for name in ("month", "first_month", "last_month", "last_seq"):
        op.add_column("notices", sa.Column(name, sa.Integer(), nullable=True))
    connection = op.get_bind()
    reword = sa.text(
        "UPDATE notices SET channel = 'table', kind = :kind, text = :text, listing = :listing, "
        "month = (SELECT month FROM campaigns WHERE id = notices.campaign_id) WHERE id = :id"
    )
    for notice_id, stored in connection.execute(sa.text("SELECT id, body FROM notices")).all():
        try:
            body = json.loads(stored)
            text = _CONTENT.sub(r"\1", body["content"].partition("\n")[0], count=1)
            listing = "".join(embed["description"] for embed in body.get("embeds", ()))
        except (ValueError, KeyError, TypeError):
            # A damaged message could never be posted.
            connection.execute(sa.text("DELETE FROM notices WHERE id = :id"), {"id": notice_id})
            continue
        connection.execute(
            reword,
            {
                "id": notice_id,
                "kind": next((kind for start, kind in _KINDS.items() if text.startswith(start)), "news"),
                "text": text,
                "listing": listing,
            },
        )
    op.execute(
        "UPDATE notices SET month = 0 WHERE kind = 'reminder' AND id NOT IN "
        "(SELECT max(id) FROM notices WHERE kind = 'reminder' GROUP BY campaign_id)"
    )
    with op.batch_alter_table("notices") as notices:
        notices.drop_column("body")
        for name in (*words, "month"):
            notices.alter_column(name, nullable=False)
