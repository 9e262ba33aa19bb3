"""Reading and writing many rows at once.

Rows are tuples of plain values that go straight to the driver. SQLAlchemy's own preparation of each row
takes twice as long as SQLite needs to store it.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from operator import add
from typing import Any, cast

from pydantic_core import to_json
from sqlalchemy import ClauseElement, ColumnElement, CursorResult, Dialect, Executable, Table, literal_column
from sqlmodel import Session, UTCDateTime

Rows = Sequence[tuple[Any, ...]]
Names = tuple[str, ...]
#: In a statement, it stands for the test that a column has one of the values.
_GIVEN = "IS GIVEN"


def stored_time(db: Session, moment: datetime) -> object:
    """A time as a row needs it."""
    prepare = _time_preparer(db.get_bind().dialect)
    return prepare(moment) if prepare else moment


def plain_rows(db: Session, query: Executable) -> Rows:
    """As the driver gives them: whole numbers and text are alike on both databases, but a flag may be 1."""
    return _fetched(db.connection().execute(query))


def is_given(column: ColumnElement[str]) -> ColumnElement[bool]:
    """For a query of ``rows_given``: that the column has one of the values."""
    return column.is_(literal_column("GIVEN"))


def rows_given(db: Session, query: ClauseElement, values: Sequence[str]) -> Rows:
    """The plain rows of a query that uses ``is_given``. It must be a constant, since its SQL is kept."""
    return _fetched(_for_values(db, _compiled(db.get_bind().dialect, query), values))


def rows_among(
    db: Session, table: Table, columns: Names, keys: Names, values: Sequence[str], order: Names = ()
) -> Rows:
    """The plain rows in which any of the columns ``keys`` has one of these values, however many they are."""
    return _fetched(_for_values(db, _select(db.get_bind().dialect, table, columns, keys, order), values))


def rows_as_json(
    db: Session, tables: tuple[Table, ...], key: str, values: Sequence[str], first: int = 0
) -> dict[Table, str]:
    """A list of lists, from the ``first`` column on, for each table that has such rows, in one query."""
    (found,) = _fetched(_for_values(db, _as_json(db.get_bind().dialect, tables, key, first), values))
    return {table: rows for table, rows in zip(tables, found, strict=True) if rows not in (None, "[]")}


def delete_among(db: Session, table: Table, key: str, values: Sequence[str]) -> None:
    if values:
        _for_values(db, f"DELETE FROM {table.name} WHERE {key} {_GIVEN}", values)


def delete_rows(db: Session, table: Table, keys: Names, rows: Rows) -> None:
    alike = " AND ".join(f"{key} = {_mark(db.get_bind().dialect)}" for key in keys)
    _run(db, f"DELETE FROM {table.name} WHERE {alike}", rows)


def insert_rows(db: Session, table: Table, columns: Names, rows: Rows) -> None:
    _run(db, _insert(db.get_bind().dialect, table, columns), rows)


def insert_cells(db: Session, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """For rows that hold Python's own times and flags. They all have the same columns."""
    dialect, columns = db.get_bind().dialect, {}
    for name in rows[0] if rows else ():
        values = [row[name] for row in rows]
        prepare = table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        columns[name] = list(map(cache(prepare), values)) if prepare else values
    insert_rows(db, table, tuple(columns), list(zip(*columns.values(), strict=True)))


def upsert_rows(db: Session, table: Table, columns: Names, rows: Rows) -> None:
    """Insert the rows, replacing any that have the same primary key."""
    _run(db, _upsert(db.get_bind().dialect, table, columns), rows)


def update_rows(db: Session, table: Table, columns: Names, rows: Rows) -> None:
    """The last column says which row each tuple is for."""
    dialect = db.get_bind().dialect
    *changes, key = (f"{name} = {_mark(dialect)}" for name in _quoted(dialect, columns))
    _run(db, f"UPDATE {table.name} SET {', '.join(changes)} WHERE {key}", rows)


def _run(db: Session, statement: str, rows: Rows) -> None:
    if rows:
        db.connection().exec_driver_sql(statement, list(rows))


def _for_values(db: Session, statement: str, values: Sequence[str]) -> CursorResult[Any]:
    sqlite, one = db.get_bind().dialect.name == "sqlite", len(values) == 1
    given = values[0] if one else to_json(values).decode() if sqlite else list(values)
    return db.connection().exec_driver_sql(_matching(statement, sqlite, one), {"given": given})


@cache
def _matching(statement: str, sqlite: bool, one: bool) -> str:
    if sqlite:
        return statement.replace(_GIVEN, "= :given" if one else "IN (SELECT value FROM json_each(:given))")
    return statement.replace(_GIVEN, "= %(given)s" if one else "= ANY(%(given)s)")


def _fetched(result: CursorResult[Any]) -> Rows:
    with result:
        return cast(Rows, result.cursor.fetchall())


@cache
def _time_preparer(dialect: Dialect) -> Callable[[datetime], object] | None:
    return UTCDateTime().dialect_impl(dialect).bind_processor(dialect)


@cache
def _compiled(dialect: Dialect, query: ClauseElement) -> str:
    return str(query.compile(dialect=dialect, compile_kwargs={"literal_binds": True}))


@cache
def _select(dialect: Dialect, table: Table, columns: Names, keys: Names, order: Names) -> str:
    among = " OR ".join(f"{key} {_GIVEN}" for key in keys)
    ordered = f" ORDER BY {', '.join(order)}" if order else ""
    return f"SELECT {', '.join(_quoted(dialect, columns))} FROM {table.name} WHERE {among}{ordered}"


@cache
def _as_json(dialect: Dialect, tables: tuple[Table, ...], key: str, first: int) -> str:
    def rows(table: Table) -> str:
        cells = _quoted(dialect, table.c.keys()[first:])
        if dialect.name != "sqlite":
            return f"array_to_json(array_agg(json_build_array({', '.join(cells)})))::text"
        # SQLite's times are in UTC, and do not say so.
        zones = (" || 'Z'" if isinstance(column.type, UTCDateTime) else "" for column in table.c[first:])
        return f"json_group_array(json_array({', '.join(map(add, cells, zones))}))"

    ours = f"{key} {_GIVEN}"
    return "SELECT " + ", ".join(f"(SELECT {rows(each)} FROM {each.name} WHERE {ours})" for each in tables)


@cache
def _insert(dialect: Dialect, table: Table, columns: Names) -> str:
    marks = ", ".join(_mark(dialect) for _ in columns)
    return f"INSERT INTO {table.name} ({', '.join(_quoted(dialect, columns))}) VALUES ({marks})"


@cache
def _upsert(dialect: Dialect, table: Table, columns: Names) -> str:
    key = table.primary_key.columns.keys()
    # No row moves to another campaign, and setting that column would rewrite its index.
    others = _quoted(dialect, [name for name in columns if name not in (*key, "campaign_id")])
    changes = ", ".join(f"{name} = excluded.{name}" for name in others)
    return f"{_insert(dialect, table, columns)} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"


def _mark(dialect: Dialect) -> str:
    return "?" if dialect.paramstyle == "qmark" else "%s"


def _quoted(dialect: Dialect, columns: Sequence[str]) -> list[str]:
    return [dialect.identifier_preparer.quote(name) for name in columns]
