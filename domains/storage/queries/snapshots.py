"""A campaign's state as one compressed document, and putting it back."""

import secrets
import zlib
from collections.abc import Sequence
from datetime import datetime
from operator import itemgetter
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Column, Connection, Table, UniqueConstraint, bindparam, delete, select, update
from sqlmodel import Session

from domains.storage.bulk import insert_cells, rows_as_json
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
    connection, newcomers = db.connection(), State()
    for table in reversed(state):
        if not pointers_to(table):
            connection.execute(delete(table).where(table.c.campaign_id == campaign_id))
    for table, rows in state.items():
        if pointers_to(table):
            newcomers[table] = _rewrite(db, campaign_id, table, rows)
        else:
            insert_cells(db, table, rows)
    for table in reversed(newcomers):
        remove_rows(connection, table, newcomers[table])


def _rewrite(db: Session, campaign_id: str, table: Table, rows: list[Cells]) -> list[Cells]:
    """Make these rows stand. Returns the table's other rows, which are yet to be removed."""
    names, key_of = table.c.keys(), itemgetter(*table.primary_key.columns.keys())
    found = db.connection().execute(select(table).filter_by(campaign_id=campaign_id))
    present = {key_of(row): row for row in (dict(zip(names, cells, strict=True)) for cells in found)}
    wanted = {key_of(row): row for row in rows}
    # Two domains may have swapped names, or a newcomer may have taken one.
    for name in _unique_texts(table):
        moving = [row for key, row in present.items() if key not in wanted or row[name] != wanted[key][name]]
        for row in moving:
            row[name] = secrets.token_hex(16)
        _update(db, table, [name], moving)
    insert_cells(db, table, [row for key, row in wanted.items() if key not in present])
    changed = [(present[key], row) for key, row in wanted.items() if present.get(key, row) != row]
    differing = [name for name in names if any(old[name] != new[name] for old, new in changed)]
    _update(db, table, differing, [new for _, new in changed])
    return [row for key, row in present.items() if key not in wanted]


def _unique_texts(table: Table) -> list[str]:
    unique = (column for each in table.constraints if isinstance(each, UniqueConstraint) for column in each)
    return [column.name for column in unique if not column.foreign_keys and not column.primary_key]


def _by_key(table: Table) -> list[Any]:
    return [column == bindparam(f"key_{column.name}") for column in table.primary_key]


def _keys(table: Table, row: Cells) -> Cells:
    return {f"key_{column.name}": row[column.name] for column in table.primary_key}


def _update(db: Session, table: Table, names: list[str], rows: list[Cells]) -> None:
    """Only these columns, since writing a key would search every table that points to it."""
    if rows:
        changes = [{name: row[name] for name in names} | _keys(table, row) for row in rows]
        db.connection().execute(update(table).where(*_by_key(table)), changes)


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
