"""What leaves the server unasked: Discord messages, and calendar feeds."""

import secrets
from datetime import datetime

from sqlmodel import Field

from domains.storage.tables.base import ServerTable


class WebhookRow(ServerTable, table=True):
    """Where a queue's messages go. It has one address, so none goes by both a webhook and the bot."""

    __tablename__ = "webhooks"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    #: Who reads it: the whole ``table``, the ``gm``, or one member, as ``member:`` and their id.
    channel: str = Field(primary_key=True)
    #: That member.
    member_id: str | None = Field(default=None, foreign_key="members.id")
    #: Whoever has a webhook's can post in the channel, so no reply, log or archive holds it.
    #: The bot's are ``channel:`` or ``user:``, and an id of Discord's.
    url: str = Field(repr=False)
    #: What the bot's channel was called when it was chosen.
    name: str | None = None
    #: The post that was started for the campaign in a forum, or a user's channel with the bot.
    thread_id: str | None = None
    #: Where the GM reached the server, for links when no public address is set.
    origin: str
    closes: bool = True
    decisions: bool = True
    #: How long before a deadline to remind. 0 is never.
    reminder_hours: int = 24
    #: The month whose reminder has been queued.
    reminded_month: int | None = None
    #: The things on the desk, or a member's letters and answers, of which it has heard, with spaces between.
    told: str = ""
    #: Trying again is of no use until a GM has acted.
    dead: bool = False
    last_error: str | None = None
    #: When the first of the present run of failures happened.
    failing_since: datetime | None = None


class NoticeRow(ServerTable, table=True):
    """A message that waits to be sent. Those of one channel go in order of id."""

    __tablename__ = "notices"

    id: int | None = Field(default=None, primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    channel: str
    kind: str
    #: The month that was open when it was queued.
    month: int
    #: This and the listing are Discord's markup.
    text: str
    listing: str = ""
    #: The months whose news it lists, as far as the journal's line ``last_seq``.
    first_month: int | None = None
    last_month: int | None = None
    last_seq: int | None = None
    attempts: int = 0
    #: By this Discord knows a message that the bot sends again. An id may be used twice.
    nonce: str | None = Field(default_factory=lambda: secrets.token_hex(8))
    send_at: datetime


class FeedRow(ServerTable, table=True):
    """A member's address for the calendar of deadlines. It opens nothing else."""

    __tablename__ = "feeds"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    digest: str = Field(unique=True)
