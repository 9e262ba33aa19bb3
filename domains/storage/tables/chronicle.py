"""Chronicle notes. The text is a line of the journal, so the journal's audiences decide who reads it."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class NoteRow(RecordTable, table=True):
    __tablename__ = "notes"
    __table_args__ = (Index(None, "campaign_id", "seq"),)

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: The number of its line in the journal.
    seq: int = Field(sa_type=BigInteger)
    #: None for the operator.
    author_id: str | None = None
