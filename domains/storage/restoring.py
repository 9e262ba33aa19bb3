"""Putting a backup in a database's place. Nothing here needs the present database to be readable."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DatabaseError

from domains.storage import backups
from domains.storage.backups import Check, read_only, run_tool, whole_file
from domains.storage.database import BUSY_SECONDS, Database, StorageProblem
from domains.storage.migrate import migrate, revisions
from domains.storage.seals import require_unbroken_seal
from domains.storage.sqlite_files import connect
from domains.storage.tables import all_tables

_SQLITE, _POSTGRES = b"SQLite format 3\0", b"PGDMP"
#: The files of a SQLite database: itself, its log, and the log's index.
_PARTS = ("", "-wal", "-shm")
_OPENING_BYTES = 2_000
_SQLITE_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
#: Each table of a PostgreSQL database but an extension's: its name as SQL, and whether it is in our schema.
_POSTGRES_TABLES = """
    SELECT c.oid::regclass::text, nspname = current_schema()
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'
    AND c.oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""


def require_restorable(database: Database, backup: Path, check: Check | None) -> None:
    """With a check, a SQLite backup must also match its checksum, and pass once it is upgraded."""
    _require_own_kind(database, backup)
    if database.file is None:
        _require_known(backup, backups.dumped_keys(backup, "alembic_version"))
        return
    if database.file.exists() and database.file.samefile(backup):
        raise StorageProblem(f"{backup} is the database itself. Name one of its backups.")
    with _refusing(backup), read_only(backup) as source:
        backups.require_sound(source)
        ours = "SELECT count(*) FROM sqlite_master WHERE name IN ('alembic_version', 'campaigns')"
        stamped = source.execute(ours).fetchone() == (2,)
        stamps = source.execute("SELECT version_num FROM alembic_version").fetchall() if stamped else []
    _require_known(backup, [stamp for (stamp,) in stamps])
    if check:
        with _refusing(backup):
            require_unbroken_seal(backup)
            if stamps == [(revisions()[0],)]:
                backups.check_file(backup, check)
            else:
                _check_upgraded(backup, check)


@contextmanager
def _refusing(backup: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, DatabaseError, StorageProblem) as error:
        cause = getattr(error, "orig", error)
        raise StorageProblem(f"{backup} cannot be restored: {cause}. Nothing has changed.") from None


def _check_upgraded(backup: Path, check: Check) -> None:
    def upgraded(database: Database) -> None:
        migrate(database, None)
        check(database)

    with TemporaryDirectory() as folder:
        backups.copy_sqlite(backup, trial := Path(folder, "trial.db"))
        backups.check_file(trial, upgraded)


def restore(database: Database, backup: Path, keep_as: Path | None) -> Path | None:
    """Copy the present database to ``keep_as``, and put a restorable backup in its place."""
    if database.file:
        return _restore_sqlite(database, database.file.resolve(), backup, keep_as)
    with TemporaryDirectory() as folder:
        script = Path(folder, "restore.sql")
        _write_script(backup, script)
        _require_alone_on_postgres(database)
        with database.engine.connect() as connection:
            tables = connection.exec_driver_sql(_POSTGRES_TABLES).all()
        _keep(database, keep_as, [name for name, _ in tables])
        # The dump drops only what it holds. A later release's table would stay, and block the next upgrade.
        drops = [f"--command=DROP TABLE IF EXISTS {name} CASCADE" for name, ours in tables if ours]
        in_one_go = "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"
        backups.run_postgres_tool(database, "psql", *in_one_go, *drops, f"--file={script}")
    return keep_as


def _write_script(dump: Path, script: Path) -> None:
    """This reads the whole dump, in which each table's rows have a checksum."""
    options = "--clean", "--if-exists", "--no-owner", "--no-acl"
    run_tool("pg_restore", *options, f"--file={script}", str(dump.resolve()))
    # pg_restore 17 opens with a setting that older servers refuse. It becomes a comment of the same length.
    with script.open("r+b") as file:
        opening = file.read(_OPENING_BYTES)
        file.seek(0)
        file.write(opening.replace(b"\nSET transaction_timeout", b"\n--  transaction_timeout", 1))


def _keep(database: Database, keep_as: Path | None, tables: list[str]) -> None:
    """A table that this release does not know may be somebody else's, so it never goes without a copy."""
    if keep_as:
        backups.back_up(database, keep_as)
    elif unknown := {name.strip('"') for name in tables} - {*all_tables().tables, "alembic_version"}:
        raise StorageProblem(
            f"{database} has tables that this release does not know: {', '.join(sorted(unknown))}. "
            "Restore with a copy, or drop them first. Nothing has changed."
        )


def _require_own_kind(database: Database, backup: Path) -> None:
    with backup.open("rb") as file:
        start = file.read(len(_SQLITE))
    if not start.startswith((_SQLITE, _POSTGRES)):
        raise StorageProblem(
            f"{backup} is not a backup of a database. A campaign's archive goes in by `margrave import`."
        )
    if start.startswith(_SQLITE) != database.sqlite:
        raise StorageProblem(
            f"{backup} is a backup of another kind of database. "
            "Campaigns move between SQLite and PostgreSQL by `margrave export` and `margrave import`."
        )


def _require_known(backup: Path, stamps: list[str]) -> None:
    if not stamps:
        raise StorageProblem(f"{backup} is not a backup of Margrave's database.")
    if stamps[0] not in revisions():
        raise StorageProblem(f"{backup} was written by a newer Margrave. Upgrade Margrave to restore it.")


def _in_use(database: Database) -> StorageProblem:
    return StorageProblem(
        f"Another program has {database} open. Stop the server and any workers, then restore again. "
        "Nothing has changed."
    )


def _require_alone_on_postgres(database: Database) -> None:
    # Another role's backend_type is hidden. The server's own workers, such as autovacuum, have no role.
    others = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND usesysid IS NOT NULL AND pid <> pg_backend_pid()"
    )
    with database.engine.connect() as connection:
        if connection.exec_driver_sql(others).scalar():
            raise _in_use(database)


def _require_alone_on_sqlite(database: Database, file: Path) -> None:
    """With a write-ahead log, even an idle connection holds a lock that bars an exclusive one."""
    try:
        with connect(file, timeout=1) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        # Any other error is damage, which is what a restore is for.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise _in_use(database) from None


def _restore_sqlite(database: Database, file: Path, backup: Path, keep_as: Path | None) -> Path | None:
    if file.exists():
        _require_alone_on_sqlite(database, file)
    else:
        keep_as = None
    try:
        if _is_sound(file):
            with read_only(file) as present:
                tables = present.execute(_SQLITE_TABLES).fetchall()
            _keep(database, keep_as, [name for (name,) in tables])
            # Through SQLite's own locks, so that no process that has it open sees half of each.
            with read_only(backup) as source, connect(file, timeout=BUSY_SECONDS) as present:
                # With a log, SQLite refuses pages of another size. The migration starts the log again.
                present.execute("PRAGMA journal_mode=DELETE")
                source.backup(present)
        else:
            _replace_damaged(file, backup, keep_as)
    except sqlite3.Error as error:
        raise StorageProblem(f"Could not restore {file}: {error}") from error
    return keep_as


def _is_sound(file: Path) -> bool:
    try:
        with read_only(file) as present:
            backups.require_sound(present)
    except sqlite3.Error:
        return False
    return True


def _replace_damaged(file: Path, backup: Path, keep_as: Path | None) -> None:
    with whole_file(file) as partial:
        backups.copy_sqlite(backup, partial)
        for part in _PARTS:
            if keep_as and Path(f"{file}{part}").exists():
                with whole_file(Path(f"{keep_as}{part}")) as copy:
                    shutil.copyfile(f"{file}{part}", copy)
        # SQLite would play an old log into the new file.
        for part in _PARTS[1:]:
            Path(f"{file}{part}").unlink(missing_ok=True)
