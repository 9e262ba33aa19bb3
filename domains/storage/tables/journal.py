"""What happened. Neither table has a key into ``domains``: the journal outlives a domain that is undone."""

from datetime import datetime

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field

from domains.storage.tables.base import RecordTable

_PUBLIC = text("audience = 'public'")


class LineRow(RecordTable, table=True):
    """One event. The lines that have an amount are the ledger, so the two can never disagree."""

    __tablename__ = "journal"
    __table_args__ = (
        Index("ix_journal_month", "campaign_id", "month", "seq"),
        Index("ix_journal_domain", "domain_id", "month"),
        Index(
            "ix_journal_public", "campaign_id", "month", "seq", sqlite_where=_PUBLIC, postgresql_where=_PUBLIC
        ),
    )

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    month: int
    at: datetime
    actor: str
    domain_id: str | None = None
    other_id: str | None = None
    kind: str
    audience: str
    text: str
    reason: str
    amount: int | None = Field(default=None, sa_type=BigInteger)
    #: JSON: a list of [label, sides, value].
    rolls: str | None = None
    undone: bool = False
    #: The event's type, and its facts as a JSON object. A line from before revision 0014 has only its text.
    type: str | None = None
    facts: str | None = None


class HistoryRow(RecordTable, table=True):
    """A domain before and after one close."""

    __tablename__ = "history"
    __table_args__ = (Index("ix_history_domain", "domain_id", "month"),)

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    month: int = Field(primary_key=True)
    #: The domain's place that month in order of name.
    place: int = Field(primary_key=True)
    domain_id: str
    focus: str | None = None
    extra_focus: str | None = None
    siz_start: int
    siz_end: int
    treasury_start: int = Field(sa_type=BigInteger)
    treasury_end: int = Field(sa_type=BigInteger)
    growth_roll: int | None = None
    unrest_roll: int | None = None
    rebels: int = Field(sa_type=BigInteger)
    income: int = Field(sa_type=BigInteger)
    spending: int = Field(sa_type=BigInteger)
    populace: int = Field(sa_type=BigInteger)
    troops: int = Field(sa_type=BigInteger)
    status: str
