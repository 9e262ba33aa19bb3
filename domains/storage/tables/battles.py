"""Battles. An open one is replayed from its seed, and a finished one is read from its transcript."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable, StateTable


class BattleRow(RecordTable, table=True):
    __tablename__ = "battles"
    __table_args__ = (Index("ix_battles_seq", "campaign_id", "seq"),)

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    month: int
    #: The journal's latest line once the result was applied.
    seq: int = Field(sa_type=BigInteger)
    rulebook_id: str = Field(foreign_key="rulebooks.id")
    seed: str
    #: ``Record`` as JSON.
    body: str
    #: The ids of the players whose troops fought, with spaces between.
    witnesses: str
    #: ``Transcript`` as JSON. Only an old archive lacks it, and gets it on arrival.
    transcript: str = ""


class OpenBattleRow(StateTable, table=True):
    """A battle that is still being played at the table."""

    __tablename__ = "open_battles"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    month: int
    rulebook_id: str = Field(foreign_key="rulebooks.id")
    #: Hex. Secret until the battle is finished.
    seed: str = Field(repr=False)
    body: str
    witnesses: str
