"""Conversations between two domains. They name both as they were, and no undo removes one."""

from datetime import datetime

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class ConversationRow(RecordTable, table=True):
    """The *sender* wrote its first letter, to the *addressee*."""

    __tablename__ = "conversations"
    __table_args__ = (Index(None, "campaign_id", "turn"), Index(None, "campaign_id", "awaited_id"))

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    subject: str
    sender_id: str
    sender: str
    sender_reign: int = Field(sa_type=BigInteger)
    sender_hidden: bool
    addressee_id: str
    addressee: str
    addressee_reign: int = Field(sa_type=BigInteger)
    addressee_hidden: bool
    #: How many letters it has.
    length: int
    #: The serial of its latest letter.
    turn: int
    #: The domain that the latest letter went to, until a player there reads it or a GM sets it aside.
    awaited_id: str | None = None


class LetterRow(RecordTable, table=True):
    __tablename__ = "letters"
    __table_args__ = (Index(None, "campaign_id", "serial"),)

    conversation_id: str = Field(foreign_key="conversations.id", primary_key=True)
    #: Counts the conversation's letters, from 1.
    place: int = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: Counts the campaign's letters. No reader is shown it.
    serial: int
    #: The domain that it is from.
    domain_id: str
    #: The member who wrote it. The other domain is never told.
    author: str
    text: str
    month: int
    at: datetime
