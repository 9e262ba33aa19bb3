"""Lore. No table here has a key into the game's state or a ``seq``, so an undo leaves them all alone."""

from datetime import datetime

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class LorePageRow(RecordTable, table=True):
    """A free page, or a domain or character that has been written of or renamed."""

    __tablename__ = "lore_pages"
    __table_args__ = (Index("ix_lore_pages_name", "campaign_id", "name_key"),)

    #: A domain's or a character's page has its id.
    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    kind: str
    #: While a domain or a character exists, its own name and secrecy count instead.
    name: str
    name_key: str
    hidden: bool


class LoreTextRow(RecordTable, table=True):
    __tablename__ = "lore_texts"
    __table_args__ = (Index("ix_lore_texts_serial", "campaign_id", "serial"),)

    page_id: str = Field(foreign_key="lore_pages.id", primary_key=True)
    readers: str = Field(primary_key=True)
    #: Of a domain's text for its rulers. Any other has 0.
    reign: int = Field(primary_key=True, sa_type=BigInteger)
    campaign_id: str = Field(foreign_key="campaigns.id")
    serial: int
    author: str
    at: datetime
    #: The key of each name that it links to, with a line break before and after.
    links: str
    #: Its words without markup, for lists and for search.
    plain: str
    text: str


class LoreNameRow(RecordTable, table=True):
    """A name that a page has borne. It still leads there, for those who knew the page by it."""

    __tablename__ = "lore_names"
    __table_args__ = (Index("ix_lore_names_name", "campaign_id", "name_key"),)

    page_id: str = Field(foreign_key="lore_pages.id", primary_key=True)
    name_key: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: The players who knew it, with spaces between. None for everybody.
    knower_ids: str | None = None
