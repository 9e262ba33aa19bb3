"""How far each member has read each petition and conversation."""

from sqlalchemy import BigInteger
from sqlmodel import Field

from domains.storage.tables.base import RecordTable, ServerTable


class ReadMarkRow(RecordTable, table=True):
    __tablename__ = "read_marks"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    #: A petition or a conversation.
    thread_id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: The last message that they have read.
    place: int


class ReadFloorRow(ServerTable, table=True):
    """Up to this turn, a player has read all that is theirs in one reign's papers.

    It follows from the marks, and spares the count of what is unread from looking at the older threads. It
    stays true, since marks only advance and a thread that grows takes a later turn.
    """

    __tablename__ = "read_floors"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    #: The table of the threads.
    source: str = Field(primary_key=True)
    domain_id: str = Field(primary_key=True)
    reign: int = Field(primary_key=True, sa_type=BigInteger)
    turn: int
