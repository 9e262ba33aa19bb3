"""The search index. It is made from other tables, and whatever it lacks is read from them."""

from sqlalchemy import BigInteger
from sqlmodel import Field

from domains.storage.tables.base import ServerTable


class SearchBlockRow(ServerTable, table=True):
    """A ``Block`` of the texts that follow the one before it. It never changes."""

    __tablename__ = "search_blocks"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    #: The table whose texts these are.
    source: str = Field(primary_key=True)
    last: int = Field(primary_key=True, sa_type=BigInteger)
    words: str
    places: str
    marks: str
