"""A campaign's own event table. It has no key into the game's state and no ``seq``, so an undo keeps it."""

from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class EventTableRow(RecordTable, table=True):
    __tablename__ = "event_table"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    key: str = Field(primary_key=True)
    #: The rows are listed and drawn in this order.
    place: int
    #: A ``TableEvent`` as JSON.
    body: str
