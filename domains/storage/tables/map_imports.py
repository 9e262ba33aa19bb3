from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class MapWordRow(RecordTable, table=True):
    """What a GM has said that a word of a map's file means, for the next import."""

    __tablename__ = "map_words"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    word: str = Field(primary_key=True)
    meaning: str
