"""Reigns, which decide who reads a domain's private papers: its letters, petitions and rulers' lore.

A paper names its domain and the reign in which it was written. A domain's first reign is 0.
"""

from sqlalchemy import BigInteger
from sqlmodel import Field

from domains.storage.tables.base import RecordTable, StateTable


class ReignRow(StateTable, table=True):
    """The present reign of a domain that has fallen."""

    __tablename__ = "reigns"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: The journal's last line when it began. No undo gives that number out again.
    reign: int = Field(sa_type=BigInteger)


class PastRulerRow(RecordTable, table=True):
    """Somebody who ruled when a reign ended, and keeps its papers."""

    __tablename__ = "past_rulers"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    domain_id: str = Field(primary_key=True)
    reign: int = Field(primary_key=True, sa_type=BigInteger)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
