"""SQLite's write-ahead log: synced in full, kept short, and copied only while no one can write."""

import shutil
import sqlite3

import pytest
from sqlalchemy import event

from domains.storage.database import LOG_BYTES
from domains.storage.sqlite_files import connect

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
MEGABYTE = 1_000_000


def write_megabytes(database, count):
    for _ in range(count):
        with database.writing() as db:
            db.connection().exec_driver_sql("CREATE TABLE IF NOT EXISTS ballast (filling)")
            db.connection().exec_driver_sql(f"INSERT INTO ballast VALUES (zeroblob({MEGABYTE}))")
            db.commit()


def another_process_can_write(database):
    with connect(database.file, timeout=0) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.fixture
def races(database):
    """For each checkpoint, whether a writer could have raced it."""
    seen = []

    @event.listens_for(database.engine, "before_cursor_execute")
    def watch(_connection, _cursor, statement, *_):
        if "wal_checkpoint" in statement:
            seen.append(another_process_can_write(database))

    return seen


def test_every_connection_syncs_in_full_and_makes_no_checkpoint_of_its_own(database):
    with database.engine.connect() as connection:
        pragmas = ("fullfsync", "synchronous", "wal_autocheckpoint")
        assert [connection.exec_driver_sql(f"PRAGMA {each}").scalar() for each in pragmas] == [1, 2, 0]
    with connect(database.file) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_log_stays_short_and_no_checkpoint_races_a_writer(database, races):
    write_megabytes(database, 30)
    assert database.file.with_name("margrave.db-wal").stat().st_size < LOG_BYTES + 2 * MEGABYTE
    assert set(races) == {False}
    assert another_process_can_write(database)


def test_the_last_checkpoint_is_left_out_while_another_writes(database, races, tmp_path):
    write_megabytes(database, 1)
    with connect(database.file) as other:
        other.execute("BEGIN IMMEDIATE")
        database.checkpoint(0)
    assert races == []
    database.checkpoint(0)
    assert races == [False]
    with connect(shutil.copyfile(database.file, tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM ballast").fetchone() == (1,)
