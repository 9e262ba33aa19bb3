"""A worker takes the backups, and another process may have to tell the host that they fail."""

from datetime import datetime

from sqlmodel import Field

from domains.storage.tables.base import ServerTable


class BackupFailureRow(ServerTable, table=True):
    """The latest attempt at a backup, if it failed."""

    __tablename__ = "backup_failures"

    #: The occasion: the daily backup, or the command.
    id: str = Field(primary_key=True)
    at: datetime
    #: It may name files and hosts, so it is for the host only.
    cause: str
