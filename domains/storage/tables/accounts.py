"""Who may do what: people, their seats in campaigns, and their tokens."""

from datetime import datetime

from sqlmodel import Field

from domains.storage.tables.base import RecordTable, ServerTable


class PersonRow(ServerTable, table=True):
    """Somebody who signs in to the pages, and may be a member of several campaigns."""

    __tablename__ = "persons"

    id: str = Field(primary_key=True)
    name: str
    host: bool = False
    #: A line for each seat that was taken from them, until they have read it.
    lost_seat: str | None = None


class MemberRow(RecordTable, table=True):
    """A GM or player of one campaign. A removed member stays, because the journal names them."""

    __tablename__ = "members"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    person_id: str | None = Field(default=None, foreign_key="persons.id", index=True)
    name: str
    gm: bool = False
    removed: bool = False
    #: The latest month for which they said that they are ready.
    ready_month: int | None = None


class TokenRow(ServerTable, table=True):
    """A token acts for one member, or for a person in all their campaigns, or, with neither, as the host.

    With both, it acts for that member while that person holds the seat.
    """

    __tablename__ = "tokens"

    #: The token's SHA-256. The token itself is never stored.
    digest: str = Field(primary_key=True)
    member_id: str | None = Field(default=None, foreign_key="members.id", index=True)
    person_id: str | None = Field(default=None, foreign_key="persons.id", index=True)
    created_at: datetime
    #: The browser that holds it as a cookie. None for an API token.
    device: str | None = None
    #: What a person called their API token.
    label: str | None = None
    #: The key of the form that made it, so that a form sent twice leaves one token.
    request: str | None = None


class LinkRow(ServerTable, table=True):
    """A sign-in link: to a member's seat, for a person's next device, or, with neither, for the host."""

    __tablename__ = "links"

    #: The secret's SHA-256. The secret itself is never stored.
    digest: str = Field(primary_key=True)
    member_id: str | None = Field(default=None, index=True)
    person_id: str | None = None
    #: The GM who made an invitation, or the member who asked the Discord bot for their own.
    made_by: str | None = None
    #: The digest of the browser's token that made a device link, or of the Discord link that asked.
    device: str | None = None
    #: The key of the form that made an invitation, so that a double click is no second GM.
    request: str | None = None
    expires_at: datetime
    #: The person whom it let in, and the key of the form that they sent.
    used_by: str | None = None
    used_with: str | None = None


class ReplyRow(ServerTable, table=True):
    """The reply to a request that carried an ``Idempotency-Key``."""

    __tablename__ = "replies"

    #: A digest of the caller and their key.
    key: str = Field(primary_key=True)
    campaign_id: str | None = Field(default=None, index=True)
    #: A digest of what was asked, to catch one key used for two requests.
    request: str
    body: str
    at: datetime = Field(index=True)
