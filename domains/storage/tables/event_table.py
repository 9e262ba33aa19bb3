"""A campaign's own event table. It has no key into the game's state and no ``seq``, so an undo keeps it."""

from functools import lru_cache

from sqlmodel import Field

from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import MOST_ROWS
from domains.storage.tables.base import RecordTable


class EventTableRow(RecordTable, table=True):
    __tablename__ = "event_table"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    key: str = Field(primary_key=True)
    #: The rows are listed and drawn in this order.
    place: int
    #: A ``TableEvent`` as JSON.
    body: str


def body_of(row: TableEvent) -> str:
    return row.model_dump_json(exclude_defaults=True)


@lru_cache(maxsize=4 * MOST_ROWS)
def row_of(body: str) -> TableEvent:
    return TableEvent.model_validate_json(body)
