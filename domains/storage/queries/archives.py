"""The tables that an archive carries. Services know each by its name."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import select
from sqlmodel import Session, SQLModel

from domains.storage.bulk import insert_cells
from domains.storage.cells import Cells, read_rows
from domains.storage.kinds import batches, models, tables_of
from domains.storage.tables.base import RecordTable, StateTable, table_of
from domains.storage.tables.campaigns import CampaignRow, RulebookRow

RULEBOOKS = table_of(RulebookRow)
ROWS_AT_ONCE = 2_000
_TABLES = SQLModel.metadata.tables

#: A table and one of its columns.
Place = tuple[str, str]
RULEBOOK_IDS: Place = RULEBOOKS.name, "id"


@cache
def carried_columns() -> dict[str, list[str]]:
    """The tables and their columns, each table after those that it points to.

    A pointer out of the archive, to a person or to the campaign's own row, is left behind.
    """
    tables = tables_of(StateTable, RecordTable)
    inside = {*tables, RULEBOOKS}
    return {
        table.name: [
            column.name
            for column in table.c
            if column.name != "campaign_id" and all(key.column.table in inside for key in column.foreign_keys)
        ]
        for table in tables
    }


@cache
def pointers_from(table: str) -> dict[str, Place]:
    """Each carried column that by itself is a foreign key, with what it points to."""
    keys = (each.elements[0] for each in _TABLES[table].foreign_key_constraints if len(each.elements) == 1)
    places = {key.parent.name: (key.column.table.name, key.column.name) for key in keys}
    return {name: place for name, place in places.items() if name in carried_columns()[table]}


def has_simple_key(table: str) -> bool:
    return len(_TABLES[table].primary_key) == 1


def parse_rows(table: str, columns: Sequence[str], written: bytes) -> list[Cells]:
    return read_rows(_TABLES[table], columns, written)


def misfits(table: str, columns: Sequence[str]) -> tuple[list[str], list[str]]:
    """The required columns that are not among these, and those among them that must be left behind."""
    fields, wanted = models()[_TABLES[table]].model_fields, carried_columns()[table]
    lacking = [name for name in wanted if name not in columns and fields[name].is_required()]
    return lacking, [name for name in columns if name in fields and name not in wanted]


def rulebooks_named(db: Session, campaign: CampaignRow) -> set[str]:
    named = {campaign.rulebook_id, campaign.next_rulebook_id}
    for table in carried_columns():
        for name, place in pointers_from(table).items():
            if place == RULEBOOK_IDS:
                pointer = _TABLES[table].c[name]
                ours = select(pointer).filter_by(campaign_id=campaign.id).where(pointer.is_not(None))
                named.update(db.connection().scalars(ours.distinct()))
    return named


def carried_rows(db: Session, campaign_id: str, name: str) -> Iterator[Sequence[Sequence[Any]]]:
    """In batches, in order of key."""
    table = _TABLES[name]
    query = select(*table.c[tuple(carried_columns()[name])]).where(table.c.campaign_id == campaign_id)
    query = query.order_by(*table.primary_key).execution_options(yield_per=ROWS_AT_ONCE)
    return db.connection().execute(query).partitions()


def any_id_known(db: Session, ids: Sequence[str]) -> bool:
    # The journal still names a domain that was undone, so pointers without a foreign key count too.
    columns = [
        column
        for table in (table_of(CampaignRow), *tables_of(StateTable, RecordTable))
        for column in table.c
        if (column.name == "id" or column.name.endswith("_id")) and not column.foreign_keys
        if column.name not in ("campaign_id", "rulebook_id")
    ]
    queries = (select(column).where(column.in_(some)).limit(1) for column in columns for some in batches(ids))
    return any(db.connection().scalar(query) for query in queries)


def insert_carried(db: Session, table: str, rows: list[Cells]) -> None:
    insert_cells(db, _TABLES[table], rows)
