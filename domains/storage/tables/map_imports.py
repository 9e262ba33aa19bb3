"""What one import of a map leaves for the next."""

from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class MapWordRow(RecordTable, table=True):
    """What a GM has said that a word of a map's file means, for the next import."""

    __tablename__ = "map_words"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    word: str = Field(primary_key=True)
    meaning: str


class RemovedSiteRow(RecordTable, table=True):
    """A site of a map's file that a GM has removed, so that no import makes it again."""

    __tablename__ = "removed_sites"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    imported_as: str = Field(primary_key=True)
