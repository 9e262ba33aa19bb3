"""A text that people write gets a new serial number each time, by which search finds what is new."""

from typing import Any

from sqlalchemy import ColumnElement, Table, func, select
from sqlmodel import Session, SQLModel

from domains.storage.tables.base import table_of
from domains.storage.tables.search import SearchBlockRow

BLOCKS = table_of(SearchBlockRow)


def highest(column: ColumnElement[int], *where: ColumnElement[bool]) -> ColumnElement[int]:
    return func.coalesce(select(func.max(column)).where(*where).scalar_subquery(), 0)


def last_indexed(table: Table, campaign_id: Any) -> ColumnElement[int]:
    return highest(BLOCKS.c.last, BLOCKS.c.campaign_id == campaign_id, BLOCKS.c.source == table.name)


def next_serial(db: Session, model: type[SQLModel], campaign_id: str) -> int:
    """The campaign must be locked. The number counts others' secrets, so no player is shown it."""
    table = table_of(model)
    # The latest texts may have been removed since they were indexed.
    used = highest(table.c.serial, table.c.campaign_id == campaign_id), last_indexed(table, campaign_id)
    return int(max(db.connection().execute(select(*used)).one())) + 1
