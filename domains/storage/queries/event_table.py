"""Reading and writing a campaign's event table. What is parsed is kept by its text, and so is never stale."""

from collections.abc import Sequence
from functools import lru_cache

from sqlmodel import Session

from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from domains.storage.bulk import delete_rows, rows_among, upsert_rows
from domains.storage.tables.base import table_of
from domains.storage.tables.event_table import EventTableRow, body_of, row_of

EVENT_TABLE = table_of(EventTableRow)


def load_event_table(db: Session, campaign_id: str) -> EventTable | None:
    """None if the campaign has no copy yet."""
    rows = rows_among(db, EVENT_TABLE, ("body",), ("campaign_id",), [campaign_id], ("place", "key"))
    return _table(tuple(body for (body,) in rows)) if rows else None


def store_event_table(db: Session, campaign_id: str, rows: Sequence[TableEvent]) -> None:
    """Only the rows that differ are written."""
    columns = ("campaign_id", "key", "place", "body")
    old = {tuple(each) for each in rows_among(db, EVENT_TABLE, columns, ("campaign_id",), [campaign_id])}
    new = [(campaign_id, row.key, place, body_of(row)) for place, row in enumerate(rows)]
    delete_rows(db, EVENT_TABLE, columns[:2], sorted({each[:2] for each in old} - {each[:2] for each in new}))
    upsert_rows(db, EVENT_TABLE, columns, [each for each in new if each not in old])


@lru_cache(maxsize=32)
def _table(bodies: tuple[str, ...]) -> EventTable:
    return EventTable(map(row_of, bodies))
