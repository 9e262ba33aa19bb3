"""Backups, archives, skips and undo on the command line."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from domains.services.backups.copies import back_up_daily
from domains.storage.backups import back_up
from domains.storage.database import Database
from domains.storage.migrate import migrate, revisions
from tests.backups.mishaps import damage, kept_at, on_sqlite
from tests.support.cast import Client
from tests.support.live import LiveServer, environment, wait_for
from tests.support.operating_systems import on_unix


def test_a_restore_brings_back_the_backup_and_can_itself_be_taken_back(table, run, database, tmp_path):
    table.close()
    backup = tmp_path / "copy"
    run("backup", backup)
    assert "already exists" in run("backup", backup, expect=1)
    table.close()
    database.close()
    kept = kept_at(run("restore", backup))
    assert table.month == 2
    database.close()
    run("restore", kept)
    assert table.month == 3
    table.close()


@on_unix
def test_a_backup_is_for_its_owner_alone(run):
    assert Path(run("backup")).stat().st_mode & 0o777 == 0o600


def test_a_restore_is_refused_while_a_server_runs(table, run, database, empty_url, tmp_path):
    backup = run("backup")
    table.close()
    database.close()
    with LiveServer(environment(empty_url, tmp_path), tmp_path / "log", "--no-scheduler"):
        assert "Stop the server" in run("restore", backup, expect=1)
    assert table.month == 2
    database.close()
    run("restore", backup)
    assert table.month == 1


def test_a_backup_taken_while_months_close_holds_whole_months(table, run, database):
    with ThreadPoolExecutor(1) as pool:
        skipping = pool.submit(table.gm.post, f"{table.path}/skips", {"months": 60})
        wait_for(lambda: table.month > 2)
        backup = run("backup")
        skipping.result()
    database.close()
    run("restore", backup)
    assert len(table.gm.csv(f"{table.path}/history.csv")) == 2 * (table.month - 1) >= 4
    table.assert_ledgers_balance()


def test_a_backup_of_an_older_release_is_upgraded_as_it_is_restored(
    table, run, database, backend, new_postgres_database, tmp_path
):
    old = Database(f"sqlite:///{tmp_path}/old.db" if backend == "sqlite" else new_postgres_database())
    migrate(old, tmp_path, revisions()[-1])
    back_up(old, tmp_path / "old")
    old.close()
    database.close()
    run("restore", tmp_path / "old")
    assert table.host.get("/campaigns")["items"] == []
    assert migrate(database, tmp_path) is None


def test_a_file_that_is_no_sound_backup_changes_nothing(table, run, database, tmp_path):
    run("backup", whole := tmp_path / "whole")
    (tmp_path / "half").write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    (tmp_path / "text").write_text("Dear diary", encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "foreign")) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    with database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        put_right = f"UPDATE alembic_version SET version_num = '{revisions()[0]}'"
    run("backup", tmp_path / "newer")
    with database.engine.begin() as connection:
        connection.exec_driver_sql(put_right)
    table.close()
    causes = {"absent": "no file", "text": "not a backup", "newer": "newer Margrave"}
    causes |= {"half": "cannot be restored|pg_restore failed", "foreign": "not a backup|another kind"}
    for name, cause in causes.items():
        assert re.search(cause, run("restore", tmp_path / name, expect=1))
    assert table.month == 2


@on_sqlite
@pytest.mark.parametrize("place", [0, 8192])
def test_a_damaged_database_gives_no_backup_and_is_kept_as_it_is_by_a_restore(table, run, database, place):
    backup = run("backup")
    damage(database, place)
    damaged = database.file.read_bytes()
    assert "Could not back up" in run("backup", expect=1)
    assert kept_at(run("restore", backup)).read_bytes() == damaged
    assert table.month == 1


@on_sqlite
def test_a_lost_database_gives_no_backup_and_can_be_restored(table, run, database):
    backup = run("backup")
    database.close()
    database.file.unlink()
    assert "no database" in run("backup", expect=1)
    assert "kept" not in run("restore", backup)
    assert table.month == 1


@on_sqlite
def test_a_deadline_that_has_passed_since_the_backup_closes_nothing(table, run, database, clock):
    clock.advance(days=-3650)
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    database.close()
    assert "The Marches is paused" in run("restore", run("backup"))
    assert table.gm.get(table.path)["deadline"] is None
    clock.advance(days=3650)
    assert table.gm.post(f"{table.path}/resume")["deadline"] == "2027-01-10T18:00:00Z"


@on_sqlite
def test_daily_backups_rotate_but_never_in_favour_of_a_damaged_one(table, server, run, clock):
    server, by_hand = replace(server, daily_backups=2), run("backup").rpartition("/")[2]
    assert back_up_daily(replace(server, daily_backups=0)) is None
    for _ in range(4):
        assert back_up_daily(server)
        assert back_up_daily(server) is None
        clock.advance(days=1)
    damage(server.database, 8192)
    assert back_up_daily(server) is None
    names = {file.name for file in server.backups.iterdir()}
    assert names == {by_hand, "empty-daily-2027-01-06.db", "empty-daily-2027-01-07.db"}


def test_a_host_skips_undoes_exports_imports_and_archives(table, run, tmp_path):
    assert "nothing to undo" in run("undo", "the marches", "--reason", "A slip", expect=1)
    told = run("skip", "the marches", 5)
    assert "Closed 5 of 5 months. Month 6 is open." in told
    assert "Ashford: SIZ 5 to" in told
    table.domain("Newhaven")
    assert re.search("(?s)Newhaven.*with --confirm", run("undo", table.id, "--reason", "A slip", expect=1))
    assert "--reason" in run("undo", table.id, "--reason", " ", expect=1)
    assert "Month 5 is open" in run("undo", table.id, "--reason", "A slip", "--confirm")

    run("export", table.id, file := tmp_path / "marches.zip")
    assert "already exists" in run("export", table.id, file, expect=1)
    told = run("import", file)
    gm = Client(table.web, re.search(r"mg_\S+", told)[0])
    (copy,) = gm.get("/campaigns")["items"]
    assert len(gm.csv(f"/campaigns/{copy['id']}/history.csv")) == 2 * 4

    assert "months 1 to 4 is undone" in run("undo", table.id, "--reason", "Too far", "--skip")
    run("archive", table.id)
    assert "archived" in run("skip", table.id, 1, expect=1)
    run("reopen", table.id)
    table.close()
