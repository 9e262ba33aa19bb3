"""A campaign's state as one compressed document, and putting it back."""

import secrets
import zlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Column, Connection, Table, UniqueConstraint, bindparam, delete, insert, select, update
from sqlmodel import Session

from domains.storage.bulk import rows_as_json
from domains.storage.cells import Cells, read_rows
from domains.storage.kinds import batches, pointers_to, tables_of
from domains.storage.tables.base import StateTable

#: Rows by table.
State = dict[Table, list[Cells]]


class Setting(BaseModel):
    """What a snapshot keeps besides the state tables."""

    taken_at: datetime
    rulebook_id: str
    next_rulebook_id: str
    #: The members who were ready.
    ready: list[str]
    #: Stored replies from before the close, whose time alone would not show that.
    replies: list[str]


class _Contents(BaseModel):
    setting: Setting
    #: Each table's columns. Its rows are on a line of their own, in this order.
    columns: dict[str, list[str]]


def pack(db: Session, campaign_id: str, setting: Setting) -> bytes:
    tables = rows_as_json(db, tuple(tables_of(StateTable)), "campaign_id", [campaign_id])
    contents = _Contents(setting=setting, columns={table.name: table.c.keys() for table in tables})
    return zlib.compress("\n".join([contents.model_dump_json(), *tables.values()]).encode(), 1)


def unpack(body: bytes) -> tuple[Setting, State]:
    """In the shape of today's tables. One that is not named had no rows."""
    first, *lines = zlib.decompress(body).split(b"\n")
    contents = _Contents.model_validate_json(first)
    stored = dict(zip(contents.columns, lines, strict=True))
    state: State = {table: [] for table in tables_of(StateTable)}
    for table in state:
        if table.name in stored:
            state[table] = read_rows(table, contents.columns[table.name], stored[table.name])
    return contents.setting, state


def put_back(db: Session, campaign_id: str, state: State) -> None:
    """Rows that others point to are changed in place, so that whatever outlives an undo keeps its links."""
    connection = db.connection()
    for table in reversed(state):
        if not pointers_to(table):
            connection.execute(delete(table).where(table.c.campaign_id == campaign_id))
    newcomers = {table: _rewrite(connection, campaign_id, table, rows) for table, rows in state.items()}
    for table in reversed(state):
        remove_rows(connection, table, newcomers[table])


def _rewrite(connection: Connection, campaign_id: str, table: Table, rows: list[Cells]) -> list[Cells]:
    """Make these rows stand. Returns the table's other rows, which are yet to be removed."""
    found = connection.execute(select(table).filter_by(campaign_id=campaign_id)).mappings()
    present = {_key(table, dict(row)): dict(row) for row in found}
    wanted = {_key(table, row): row for row in rows}
    differing = [key for key, row in present.items() if row != wanted.get(key)]
    # Two domains may have swapped names, or a newcomer may have taken one.
    for name in _unique_texts(table):
        _update(connection, table, [present[key] | {name: secrets.token_hex(16)} for key in differing])
    if missing := [row for key, row in wanted.items() if key not in present]:
        connection.execute(insert(table), missing)
    _update(connection, table, [wanted[key] for key in differing if key in wanted])
    return [present[key] for key in differing if key not in wanted]


def _key(table: Table, row: Cells) -> tuple[object, ...]:
    return tuple(row[column.name] for column in table.primary_key)


def _unique_texts(table: Table) -> list[str]:
    unique = (column for each in table.constraints if isinstance(each, UniqueConstraint) for column in each)
    return [column.name for column in unique if not column.foreign_keys and not column.primary_key]


def _by_key(table: Table) -> list[Any]:
    return [column == bindparam(f"key_{column.name}") for column in table.primary_key]


def _keys(table: Table, row: Cells) -> Cells:
    return {f"key_{column.name}": row[column.name] for column in table.primary_key}


def _update(connection: Connection, table: Table, rows: list[Cells]) -> None:
    if rows:
        connection.execute(update(table).where(*_by_key(table)), [row | _keys(table, row) for row in rows])


def remove_rows(connection: Connection, table: Table, rows: Sequence[Cells]) -> None:
    """Whatever points to them loses its pointer if it can do without, and otherwise goes with them."""
    if not rows:
        return
    for pointer, target in pointers_to(table):
        for values in batches([row[target.name] for row in rows]):
            release(connection, pointer, values)
    connection.execute(delete(table).where(*_by_key(table)), [_keys(table, row) for row in rows])


def release(connection: Connection, pointer: Column[Any], values: Sequence[object]) -> None:
    table = pointer.table
    if pointer.nullable:
        connection.execute(update(table).where(pointer.in_(values)).values({pointer.name: None}))
    else:
        dependants = connection.execute(select(table).where(pointer.in_(values))).mappings()
        remove_rows(connection, table, [dict(row) for row in dependants])
