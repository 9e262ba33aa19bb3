"""Nothing damaged passes for a good backup, or takes the place of one."""

import gzip
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from domains.services.backups.copies import back_up_daily
from domains.storage import restoring
from domains.storage.database import Database
from domains.storage.migrate import migrate
from tests.backups.mishaps import kept_at, on_postgres, on_sqlite, spoil_a_document
from tests.support.cast import Client
from tests.upgrades.record_database import CASES, recording, token_of


def days_of_backups(server, clock, days):
    """The days of the month whose backups are there afterwards."""
    for _ in range(days):
        back_up_daily(replace(server, daily_backups=2))
        clock.advance(days=1)
    return sorted(int(file.stem[-2:]) for file in server.backups.iterdir())


def change_bytes(file, old, new):
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))


@on_sqlite
@pytest.mark.parametrize("size", [0, 1])
def test_a_file_that_is_cut_short_is_no_new_database(table, server, run, database, clock, size):
    assert days_of_backups(server, clock, 3) == [5, 6]
    database.close()
    os.truncate(database.file, size)
    for command in ("serve", "worker", "campaigns"):
        assert f"cut short, to {size} bytes" in run(command, expect=1)
    assert "it is empty" in run("backup", expect=1)
    assert days_of_backups(server, clock, 3) == [5, 6]
    assert database.file.stat().st_size == size
    database.close()
    run("restore", server.backups / "empty-daily-2027-01-06.db")
    assert table.books(table.ashford)["treasury"] == 5000


@on_sqlite
def test_a_new_database_in_place_of_a_lost_one_does_not_push_out_its_backups(
    table, server, run, database, clock
):
    assert days_of_backups(server, clock, 2) == [4, 5]
    database.close()
    database.file.unlink()
    assert run("campaigns") == ""
    assert days_of_backups(server, clock, 4) == [4, 5, 8, 9]


def test_a_damaged_document_fails_the_backup_but_a_copy_is_kept(table, run, database, tmp_path):
    spoil_a_document(database)
    told = run("backup", wanted := tmp_path / "safe" / "monday", expect=1)
    assert "what a domain holds is damaged" in told
    assert list(wanted.parent.iterdir()) == [kept_at(told)]
    assert kept_at(told).name.startswith("damaged-")
    assert Path(run("backup", "--no-check")).exists()
    database.close()
    assert "The Marches is paused" in run("restore", kept_at(told), "--no-check")


def test_daily_copies_with_a_damaged_document_push_out_only_each_other(table, server, database, clock):
    assert days_of_backups(server, clock, 3) == [5, 6]
    spoil_a_document(database)
    assert days_of_backups(server, clock, 3) == [5, 6, 8, 9]
    assert sorted(file.stem[-2:] for file in server.backups.glob("*-damaged-*")) == ["08", "09"]
    assert table.web.request("GET", "/healthz").json()["backup_failing"]


@on_sqlite
@pytest.mark.parametrize("changed", [b'"focus":"grow\x00h"', b'"focus":"growtH"', b'"focus":"growth?'])
def test_a_backup_with_a_byte_changed_in_a_document_is_refused(table, run, database, changed):
    table.order(table.ashford, "growth")
    backup = Path(run("backup"))
    table.close()
    database.close()
    change_bytes(backup, b'"focus":"growth"', changed)
    assert "Nothing has changed" in run("restore", backup, expect=1)
    assert table.month == 2


@on_sqlite
def test_a_change_that_still_reads_well_is_caught_by_the_checksum(table, run, database):
    backup = Path(run("backup"))
    database.close()
    change_bytes(backup, b"The Marches", b"The Marshes")
    assert "does not match its checksum" in run("restore", backup, expect=1)
    assert table.gm.get(table.path)["name"] == "The Marches"
    database.close()
    run("restore", backup, "--no-check")
    assert table.gm.get(table.path)["name"] == "The Marshes"


@on_sqlite
def test_a_backup_that_the_host_has_edited_is_not_taken_for_damaged(table, run, database):
    backup = run("backup")
    database.close()
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE campaigns SET name = 'The Marshes'")
    assert "The Marshes is paused" in run("restore", backup)


@on_postgres
def test_a_dump_with_a_byte_changed_in_its_rows_is_refused(table, run, database):
    backup = Path(run("backup"))
    table.close()
    database.close()
    dump = bytearray(backup.read_bytes())
    # The rulebook is by far the largest of the rows, which follow the list of contents.
    dump[-1500] ^= 1
    backup.write_bytes(dump)
    assert "pg_restore failed" in run("restore", backup, expect=1)
    assert table.month == 2


def test_a_backup_that_was_damaged_when_taken_does_not_restore_as_sound(table, run, database):
    spoil_a_document(database)
    backup = run("backup", "--no-check")
    database.close()
    assert "what a domain holds is damaged" in run("restore", backup, expect=1)


def test_a_damaged_backup_that_is_restored_unchecked_is_still_made_safe(table, run, database):
    spoil_a_document(database)
    backup = run("backup", "--no-check")
    database.close()
    assert "is paused" in run("restore", backup, "--no-check")


@on_sqlite
@pytest.mark.parametrize("name", ["database-0008.db", "database-0009.db", "battles-0009", "fights-0009"])
def test_an_earlier_releases_backup_is_restored_unless_it_is_damaged(run, database, tmp_path, name):
    case, backup = CASES / name, tmp_path / "old.db"
    stored = gzip.decompress((case / "database.db.gz").read_bytes()) if case.is_dir() else case.read_bytes()
    backup.write_bytes(stored)
    database.close()
    assert "is paused" in run("restore", backup)
    assert backup.read_bytes() == stored
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE domains SET holdings = '?' || substr(holdings, 2)")
    assert "the table domains is damaged" in run("restore", backup, expect=1)


def damaged_old_file(folder, table, old, new):
    """An earlier release's database with one row of the table changed, and that row's id."""
    file = shutil.copy(CASES / "database-0009.db", folder / "old.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        (key,) = connection.execute(f"SELECT id FROM {table} WHERE instr(body, ?)", [old]).fetchone()
        connection.execute(f"UPDATE {table} SET body = replace(body, ?, ?) WHERE id = ?", [old, new, key])
    return file, key


@on_sqlite
@pytest.mark.parametrize("kept_in", ["battles", "open_battles"])
def test_an_old_damaged_battle_costs_only_its_own_report(run, database, web, tmp_path, caplog, kept_in):
    file, damaged = damaged_old_file(tmp_path, kept_in, '"count":', '"cound":')
    database.close()
    refusal = run("restore", file, expect=1)
    assert f"a document in the table {kept_in} is damaged (" in refusal
    assert (len(refusal.splitlines()), caplog.messages) == (1, [])
    assert "is paused" in run("restore", file, "--no-check")

    gm, path = Client(web, token_of("gm")), recording("0009")["path"]
    told = gm.get(f"{path}/battles/{damaged}/report", expect=409)["detail"]
    assert told == f"The record of {damaged} is damaged, so its report cannot be told."
    # The file holds 12 finished battles and an open one.
    others = gm.get(f"{path}/battles")["items"]
    assert len(others) == 12
    for each in others:
        assert "cannot be told" not in gm.get(f"{path}/battles/{each['id']}/report")["text"]


@on_sqlite
@pytest.mark.parametrize(("kept_in", "word"), [("battles", '"stakes":"'), ("notices", '"content')])
def test_a_damaged_old_database_is_backed_up_as_a_file_and_upgraded(run, database, tmp_path, kept_in, word):
    file, _ = damaged_old_file(tmp_path, kept_in, word, f"{word}x")
    database.close()
    shutil.copy(file, database.file)
    assert Path(run("backup")).exists()
    assert "The Marches" in run("campaigns")


@on_sqlite
def test_backups_work_where_the_timeout_must_be_named(table, run, database, tmp_path, monkeypatch):
    """As in Python 3.15."""
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda database, /, **named: connect(database, **named))
    database.close()
    assert "is restored" in run("restore", run("backup"))
    with closing(Database(f"sqlite:///{shutil.copy(CASES / 'database-0009.db', tmp_path)}")) as old:
        assert migrate(old, tmp_path).exists()


@on_sqlite
def test_a_backup_may_lie_where_the_path_is_no_plain_address(table, run, database, tmp_path):
    backup = run("backup", f"{tmp_path}/Łódź #1 at 100%25{os.sep}")
    table.close()
    database.close()
    run("restore", backup)
    assert table.month == 1


@on_postgres
def test_a_script_of_pg_restore_17_runs_on_an_older_server(table, run, database, tmp_path, monkeypatch):
    def run_as_17(tool, *arguments):
        run_tool(tool, *arguments)
        script = Path(arguments[-2].removeprefix("--file="))
        if b"transaction_timeout" not in script.read_bytes():
            change_bytes(script, b"SET lock_timeout", b"SET transaction_timeout = 0;\nSET lock_timeout")

    run_tool = restoring.run_tool
    monkeypatch.setattr(restoring, "run_tool", run_as_17)
    backup = run("backup")
    table.close()
    database.close()
    run("restore", backup)
    assert table.month == 1


@on_postgres
def test_the_options_in_an_address_reach_pg_dump(table, server, database):
    url = database.url.update_query_dict({"options": "-c statement_timeout=60s"})
    with closing(Database(url.render_as_string(hide_password=False))) as optioned:
        assert back_up_daily(replace(server, database=optioned))
