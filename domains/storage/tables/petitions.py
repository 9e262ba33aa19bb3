"""Petitions and their threads. They name domains and people as they were, and no undo removes one."""

from datetime import datetime

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class PetitionRow(RecordTable, table=True):
    __tablename__ = "petitions"
    __table_args__ = (Index(None, "campaign_id", "status"), Index(None, "campaign_id", "turn"))

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    writer_id: str = Field(foreign_key="members.id")
    writer: str
    #: None if it is for no domain.
    domain_id: str | None = None
    domain: str | None = None
    reign: int = Field(default=0, sa_type=BigInteger)
    status: str
    #: The serial of its latest message.
    turn: int
    #: The GM who has claimed it.
    claimer_id: str | None = None
    #: The name and hex of the hold that it asks to found, if it does.
    hold: str | None = None
    hold_hex: str | None = None


class PetitionMessageRow(RecordTable, table=True):
    __tablename__ = "petition_messages"
    __table_args__ = (Index(None, "campaign_id", "arrives"), Index(None, "campaign_id", "serial"))

    petition_id: str = Field(foreign_key="petitions.id", primary_key=True)
    #: Counts the thread's messages, from 1.
    place: int = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: Counts the campaign's messages. No reader is shown it.
    serial: int
    kind: str
    author_id: str | None = None
    author: str
    text: str
    month: int
    at: datetime

    #: An answer's line in the journal, by which an undo finds it. 0 for any other message.
    seq: int = Field(default=0, sa_type=BigInteger)
    undone: bool = False
    #: The month in whose report an answer stands.
    arrives: int | None = None
    #: It waits, or waited, for that month's close.
    dated: bool = False
    #: What was dated for that close.
    dated_id: str | None = None
    #: The line that tells of a GM's taking it back.
    taken_back: int | None = Field(default=None, sa_type=BigInteger)
    #: A dated answer has arrived, even if its close was then undone.
    delivered: bool = False
    #: An answer's outcomes, and their wording, as JSON.
    body: str = "[]"
    lines: str = "[]"
