"""What the GMs have done with a month's gazette, and when each member last looked in."""

from datetime import datetime

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class GazetteRow(RecordTable, table=True):
    """Only a gazette that was held or edited has one. It is of one close, and an undo of that marks it."""

    __tablename__ = "gazettes"
    __table_args__ = (Index(None, "campaign_id", "held"), Index(None, "campaign_id", "serial"))

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    month: int = Field(primary_key=True)
    #: A line that the close wrote.
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    undone: bool = False
    held: bool = False
    #: A GM's words. Without a headline, the generated piece stands.
    headline: str = ""
    text: str = ""
    editor: str = ""
    #: The public domains that those words name, and the notes that they may draw on. Spaces part them.
    domain_ids: str = ""
    note_ids: str = ""
    #: Counts the campaign's edits, for search.
    serial: int = 0


class VisitRow(RecordTable, table=True):
    __tablename__ = "visits"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: When they last looked in, and the journal's last line by then.
    here_at: datetime
    here_line: int = Field(sa_type=BigInteger)
    #: The same for the visit before this one. None during their first.
    since_at: datetime | None = None
    since_line: int | None = Field(default=None, sa_type=BigInteger)
