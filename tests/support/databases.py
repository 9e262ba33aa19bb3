"""Which databases a long walk runs on, and how it takes its steps back."""

import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from domains.storage.tables import all_tables

_POSTGRES = [pytest.param("postgres", marks=pytest.mark.postgres)]

#: For a walk whose services other tests try on both databases. MARGRAVE_TEST_BOTH=1 adds PostgreSQL.
on_both_if_asked = pytest.mark.parametrize(
    "backend", ["sqlite", *(_POSTGRES if os.environ.get("MARGRAVE_TEST_BOTH") else [])]
)


def all_rows(database):
    """By table, each after the tables that it points to."""
    with database.engine.connect() as connection:
        return {
            table: list(map(dict, connection.execute(select(table).order_by(*table.primary_key)).mappings()))
            for table in all_tables().sorted_tables
        }


def put_back(database, rows):
    with database.writing() as db:
        for table in reversed(rows):
            db.connection().execute(table.delete())
        for table in filter(rows.get, rows):
            db.connection().execute(table.insert(), rows[table])
        db.commit()


class SqliteMoment:
    """A walk takes thousands, and SQLite copies itself far faster than its rows."""

    def __init__(self, database):
        self._path, self._copy = database.file, sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self._path)) as live:
            live.backup(self._copy)

    def restore(self):
        with closing(sqlite3.connect(self._path)) as live:
            live.execute("PRAGMA synchronous=OFF")
            self._copy.backup(live)

    def rows(self):
        names = self._copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: self._copy.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in names}


class PostgresMoment:
    def __init__(self, database):
        self._database, self._rows = database, all_rows(database)

    def restore(self):
        """Only the tables that have changed, and those that point to them."""
        now, stale = all_rows(self._database), {}
        for table, rows in self._rows.items():
            if now[table] != rows or any(key.column.table in stale for key in table.foreign_keys):
                stale[table] = rows
        put_back(self._database, stale)

    def rows(self):
        return {table.name: rows for table, rows in self._rows.items()}


def moment(server):
    """The database as it is now, to compare or to restore."""
    return (SqliteMoment if server.database.sqlite else PostgresMoment)(server.database)
