"""Reading and writing many rows at once.

Rows are tuples of plain values that go straight to the driver. SQLAlchemy's own preparation of each row
takes twice as long as SQLite needs to store it.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Dialect, Executable, Table
from sqlmodel import Session, UTCDateTime

Rows = Sequence[tuple[object, ...]]


def stored_time(db: Session, moment: datetime) -> object:
    """A time as a row needs it."""
    dialect = db.get_bind().dialect
    prepare = UTCDateTime().dialect_impl(dialect).bind_processor(dialect)
    return prepare(moment) if prepare else moment


def plain_rows(db: Session, query: Executable) -> Sequence[Sequence[Any]]:
    """As the driver gives them, so only for whole numbers and text, which both databases give alike."""
    with db.connection().execute(query) as result:
        return result.cursor.fetchall()


def insert_rows(db: Session, table: Table, columns: tuple[str, ...], rows: Rows) -> None:
    _run(db, _insert(db.get_bind().dialect, table, columns), rows)


def upsert_rows(db: Session, table: Table, columns: tuple[str, ...], rows: Rows) -> None:
    """Insert the rows, replacing any that have the same primary key."""
    _run(db, _upsert(db.get_bind().dialect, table, columns), rows)


def update_rows(db: Session, table: Table, columns: tuple[str, ...], rows: Rows) -> None:
    """The last column says which row each tuple is for."""
    dialect = db.get_bind().dialect
    *changes, key = (f"{name} = {_mark(dialect)}" for name in _quoted(dialect, columns))
    _run(db, f"UPDATE {table.name} SET {', '.join(changes)} WHERE {key}", rows)


def _run(db: Session, statement: str, rows: Rows) -> None:
    if rows:
        db.connection().exec_driver_sql(statement, list(rows))


@cache
def _insert(dialect: Dialect, table: Table, columns: tuple[str, ...]) -> str:
    marks = ", ".join(_mark(dialect) for _ in columns)
    return f"INSERT INTO {table.name} ({', '.join(_quoted(dialect, columns))}) VALUES ({marks})"


@cache
def _upsert(dialect: Dialect, table: Table, columns: tuple[str, ...]) -> str:
    key = table.primary_key.columns.keys()
    others = _quoted(dialect, [name for name in columns if name not in key])
    changes = ", ".join(f"{name} = excluded.{name}" for name in others)
    return f"{_insert(dialect, table, columns)} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"


def _mark(dialect: Dialect) -> str:
    return "?" if dialect.paramstyle == "qmark" else "%s"


def _quoted(dialect: Dialect, columns: Sequence[str]) -> list[str]:
    return [dialect.identifier_preparer.quote(name) for name in columns]
