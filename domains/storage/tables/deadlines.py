"""When Margrave was running, so that a deadline can tell whether players were shut out."""

from datetime import datetime

from sqlmodel import Field

from domains.storage.tables.base import ServerTable


class UptimeRow(ServerTable, table=True):
    """A stretch of time in which some process ran and could write to the database."""

    __tablename__ = "uptime"

    id: str = Field(primary_key=True)
    #: When the downtime began that this stretch ended. None if it follows on from another.
    down_since: datetime | None = None
    began_at: datetime
    seen_at: datetime
