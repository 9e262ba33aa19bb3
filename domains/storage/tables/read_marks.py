"""How far each member has read each petition and conversation."""

from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class ReadMarkRow(RecordTable, table=True):
    __tablename__ = "read_marks"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    #: A petition or a conversation.
    thread_id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: The last message that they have read.
    place: int
