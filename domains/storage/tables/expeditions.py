"""Expeditions. An undo takes back what one did, and keeps what the GM wrote."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class ExpeditionRow(RecordTable, table=True):
    __tablename__ = "expeditions"
    __table_args__ = (Index(None, "campaign_id", "serial"),)

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    serial: int
    title: str
    report: str
    gm_text: str


class ExpeditionAccountRow(RecordTable, table=True):
    """What an expedition did. A correction adds another, and the latest that is not undone stands."""

    __tablename__ = "expedition_accounts"
    __table_args__ = (Index(None, "campaign_id", "seq"),)

    expedition_id: str = Field(foreign_key="expeditions.id", primary_key=True)
    #: Counts the expedition's accounts, from 1.
    place: int = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: The journal's latest line once it was given.
    seq: int = Field(sa_type=BigInteger)
    undone: bool = False
    #: It says that the expedition never took place.
    withdrawn: bool = False
    #: That of the expedition.
    month: int
    #: The players who may read of it, with spaces between. None for everybody.
    reader_ids: str | None = None
    #: ``Account`` as JSON.
    body: str
