"""Copies of a database, taken while it is in use."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from subprocess import PIPE, CalledProcessError, check_output

from sqlalchemy import URL
from sqlalchemy.exc import DatabaseError

from domains.storage.database import BUSY_SECONDS, Database, StorageProblem
from domains.storage.seals import seal
from domains.storage.sqlite_files import connect

#: Raises ``StorageProblem``, with a cause that can end a sentence, unless the contents can be trusted.
Check = Callable[[Database], None]


def backup_suffix(database: Database) -> str:
    return ".db" if database.sqlite else ".dump"


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """A file to write, which takes the target's name only once it is whole. Only its owner can read it."""
    target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    partial.touch(mode=0o600)
    try:
        yield partial
        with partial.open("ab") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    except OSError as error:
        # A failed write, unlike a failed open, does not say which file it was.
        error.filename = error.filename or str(target)
        raise
    finally:
        partial.unlink(missing_ok=True)


def back_up(database: Database, target: Path, check: Check | None = None) -> None:
    """Write a consistent copy. A damaged database gives none, so that it never passes for a good one."""
    try:
        with whole_file(target) as partial:
            if database.file:
                copy_sqlite(database.file, partial)
                if check:
                    check_file(partial, check)
                seal(partial)
            else:
                # A dump cannot be queried, so the check is of its source.
                if check:
                    check(database)
                run_postgres_tool(database, "pg_dump", "--format=custom", f"--file={partial}")
                run_tool("pg_restore", f"--file={os.devnull}", str(partial.resolve()))
    except (OSError, sqlite3.Error, DatabaseError, StorageProblem) as error:
        cause = str(getattr(error, "orig", error)).rstrip(".")
        raise StorageProblem(f"Could not back up {database} to {target}: {cause}.") from error


def check_file(file: Path, check: Check) -> None:
    with closing(Database(URL.create("sqlite", database=str(file)))) as database:
        check(database)


def campaigns_in(backup: Path) -> set[str]:
    """Their ids. A backup that can no longer be read holds none."""
    with suppress(sqlite3.Error, StorageProblem):
        if backup.suffix != ".db":
            return set(dumped_keys(backup, "campaigns"))
        with read_only(backup) as connection:
            return {key for (key,) in connection.execute("SELECT id FROM campaigns")}
    return set()


def dumped_keys(dump: Path, table: str) -> list[str]:
    """The first column of a table in one of PostgreSQL's dumps."""
    script = run_tool("pg_restore", "--data-only", f"--table={table}", "--file=-", str(dump.resolve()))
    rows = script.partition("FROM stdin;\n")[2].split("\n")
    return [row.partition("\t")[0] for row in takewhile(lambda row: row not in ("", "\\."), rows)]


def read_only(file: Path) -> closing[sqlite3.Connection]:
    return connect(file, mode="ro", timeout=BUSY_SECONDS)


def copy_sqlite(source: Path, target: Path) -> None:
    """The copy is one file, with no log beside it. Raises ``sqlite3.DatabaseError`` unless it is sound."""
    with read_only(source) as original, connect(target) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        require_sound(copy)


def require_sound(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({verdict.splitlines()[-1]})")


def run_postgres_tool(database: Database, tool: str, *arguments: str) -> None:
    # The password goes in the environment, where other users of the machine cannot list it.
    address = database.url.set(drivername="postgresql")._replace(password=None).render_as_string()
    # In the query, libpq does not read a plus as a space. A plus that was meant is already quoted.
    place, mark, query = address.partition("?")
    address = place + mark + query.replace("+", "%20")
    password = {"PGPASSWORD": database.url.password} if database.url.password else {}
    run_tool(tool, f"--dbname={address}", "--no-password", *arguments, **password)


def run_tool(tool: str, *arguments: str, **settings: str) -> str:
    """Run one of PostgreSQL's client programs. Returns what it printed."""
    command, env = [tool, *arguments], os.environ | settings
    try:
        return check_output(command, env=env, stderr=PIPE, encoding="utf-8", errors="replace")
    except FileNotFoundError:
        raise StorageProblem(f"{tool} is not on the PATH. Install PostgreSQL's client programs.") from None
    except CalledProcessError as error:
        raise StorageProblem(f"{tool} failed: {error.stderr.strip()}") from None
