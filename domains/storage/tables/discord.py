"""The Discord bot: who is linked to which seat, what its buttons do, and which process runs it."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from domains.storage.tables.base import ServerTable


class DiscordLinkRow(ServerTable, table=True):
    """A Discord user who acts for a member."""

    __tablename__ = "discord_links"
    __table_args__ = (UniqueConstraint("user_id", "campaign_id"),)

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    user_id: str
    #: As it was when they were linked.
    user_name: str
    #: Of a token of the member's that nobody was shown. The bot calls the services with it.
    digest: str = Field(repr=False)
    #: The Discord server in which they were linked, or last chose this campaign.
    guild_id: str | None = None
    #: The channel for which they chose this campaign among their others.
    channel_id: str | None = None
    linked_at: datetime


class DiscordInvitationRow(ServerTable, table=True):
    """A GM's invitation of one Discord user to a seat or, with no user, a member's own code."""

    __tablename__ = "discord_invitations"

    #: A code's SHA-256. An invitation's is random.
    digest: str = Field(primary_key=True)
    member_id: str = Field(foreign_key="members.id", index=True)
    user_id: str | None = Field(default=None, index=True)
    user_name: str | None = None
    #: A member's id.
    made_by: str | None = None
    expires_at: datetime


class DiscordControlRow(ServerTable, table=True):
    """What a button, a list or a form does. Discord itself keeps only 100 characters for each."""

    __tablename__ = "discord_controls"

    #: A digest of the body.
    id: str = Field(primary_key=True)
    #: JSON.
    body: str
    at: datetime = Field(index=True)


class DiscordBotRow(ServerTable, table=True):
    """One row: the process whose turn it is to connect, and how it fares."""

    __tablename__ = "discord_bot"

    id: str = Field(primary_key=True)
    #: None once it has stopped.
    holder: str | None = None
    seen_at: datetime
    state: str
    application_id: str | None = None
    name: str | None = None
