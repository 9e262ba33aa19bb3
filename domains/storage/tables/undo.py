"""What undo goes back to, and time skips."""

from datetime import datetime

from sqlalchemy import BigInteger
from sqlmodel import Field

from domains.storage.tables.base import RecordTable, ServerTable


class SnapshotRow(ServerTable, table=True):
    """The campaign just before one close. It may hold secret seeds, so no archive carries it."""

    __tablename__ = "snapshots"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    month: int = Field(primary_key=True)
    #: The journal's last line before the close, and the close's own last line.
    seq_before: int = Field(sa_type=BigInteger)
    seq_after: int = Field(sa_type=BigInteger)
    #: Compressed JSON. It is dropped once the close is too long ago to undo.
    body: bytes | None = Field(default=None, repr=False)


class SkipRow(RecordTable, table=True):
    __tablename__ = "skips"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: Counts the campaign's skips, from 1.
    number: int
    first_month: int
    #: While it runs, the last month that it is to close. After that, the last that it closed.
    last_month: int
    months: int
    stop_at_trouble: bool
    state: str = Field(index=True)
    #: Why it ended early.
    cause: str = ""
    started_by: str
    started_at: datetime
    #: When it last closed a month. A worker takes over a skip that has stood still.
    stirred_at: datetime
    stop_at_dilemma: bool = False
    stop_at_attack: bool = False
