"""Whether a database is there, and whether all its tables can be read."""

import os
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from sqlalchemy.exc import InterfaceError, OperationalError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from domains.storage.database import Database, StorageProblem
from domains.storage.tables import all_tables

#: SQLite's own words for damage.
MALFORMED = "database disk image is malformed"
#: What is raised while a database cannot be used.
OUTAGES = OperationalError, InterfaceError, PoolTimeout
_SMALLEST_PAGE = 512


def make_or_find(file: Path) -> None:
    """A new database is never an empty file, so an empty file is one that has lost its contents."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        _make(file)
    elif (size := file.stat().st_size) < _SMALLEST_PAGE:
        raise StorageProblem(
            f"The database {file.resolve()} is cut short, to {size} bytes. Put a backup in its place with "
            "`margrave restore FILE`, or delete the file to start with no campaigns."
        )


def _make(file: Path) -> None:
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute("PRAGMA user_version=0")
        first_page = blank.serialize()
    # It holds the open months' seeds, so it is for the host's eyes only.
    opener = partial(os.open, mode=0o600)
    with suppress(FileExistsError), open(file.resolve(), "xb", opener=opener) as new:
        new.write(first_page)


def require_whole(database: Database) -> None:
    """Raises ``OperationalError`` otherwise. On PostgreSQL it reads only one row of each table."""
    with database.reading() as db:
        connection = db.connection()
        if database.sqlite:
            # Pages that this connection remembers would hide what has happened to the file since.
            connection.exec_driver_sql("PRAGMA shrink_memory").close()
            if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise OperationalError(None, None, sqlite3.DatabaseError(f"{MALFORMED}: {verdict}"))
        try:
            for table in all_tables().tables.values():
                connection.execute(table.select().limit(1)).close()
        except ProgrammingError as error:
            raise OperationalError(None, None, error.orig or error) from error
