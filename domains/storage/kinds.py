"""The tables of each kind, and what points to what."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Column, Table
from sqlmodel import SQLModel
from sqlmodel.main import default_registry

from domains.storage.tables import all_tables

_BATCH = 5_000


@cache
def models() -> dict[Table, type[SQLModel]]:
    """Every table with its class, each after the tables that it points to."""
    tables = all_tables().sorted_tables
    found = {mapper.local_table: mapper.class_ for mapper in default_registry.mappers}
    return {table: found[table] for table in tables}


def tables_of(*kinds: type[SQLModel]) -> list[Table]:
    return [table for table, model in models().items() if issubclass(model, kinds)]


@cache
def pointers_to(target: Table) -> list[tuple[Column[Any], Column[Any]]]:
    """Each column that by itself is a foreign key into ``target``, with the column that it points to."""
    keys = (each.elements for table in models() for each in table.foreign_key_constraints)
    return [(key.parent, key.column) for key, *more in keys if key.column.table is target and not more]


def batches(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """Few enough at a time for one statement."""
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
