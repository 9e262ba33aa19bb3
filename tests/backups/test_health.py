"""What ``/healthz`` and the host's page say of damage, and of backups that fail."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from domains.services.accounts.links import host_link
from domains.services.backups.copies import back_up_daily
from domains.services.hosting import health
from tests.backups.mishaps import execute, on_sqlite
from tests.support.reader import Reader


@pytest.fixture
def host(web, server):
    reader = Reader(web)
    reader.open(host_link(server).path).submit("Sign in")
    return reader


@pytest.fixture(autouse=True)
def checked_at_every_call(monkeypatch):
    monkeypatch.setattr(health, "REST", 0)


def failing(web):
    reply = web.request("GET", "/healthz")
    assert (reply.status_code, reply.json().keys()) == (200, {"status", "backup_failing"})
    return reply.json()["backup_failing"]


def test_a_workers_failing_backup_shows_to_the_host_until_one_succeeds(table, web, server, host):
    worker, gm = replace(server, unstored_failures={}), Reader(web).join(table, table.gm)
    assert not failing(web)
    server.backups.write_bytes(b"a file where the folder should be")
    assert back_up_daily(worker) is None
    assert failing(web)
    page = host.open("/").text
    assert "The daily backup failed" in page
    assert str(server.backups) in page
    assert "backup" not in gm.open("/").text.lower()
    server.backups.unlink()
    assert back_up_daily(worker)
    assert not failing(web)
    assert "Backups are failing" not in host.open("/").text


def test_a_failing_command_shows_until_the_command_succeeds(web, server, host, run, tmp_path):
    (tmp_path / "safe").write_bytes(b"a file where the folder should be")
    run("backup", tmp_path / "safe/copy", expect=1)
    assert back_up_daily(server)
    assert failing(web)
    assert "margrave backup failed" in " ".join(host.open("/").text.split())
    run("backup")
    assert not failing(web)


@on_sqlite
def test_a_failure_shows_even_if_the_database_cannot_be_told_of_it(web, server, database):
    execute(
        database,
        "CREATE TRIGGER stuck BEFORE INSERT ON backup_failures BEGIN SELECT RAISE(FAIL, 'full'); END",
    )
    server.backups.write_bytes(b"a file where the folder should be")
    back_up_daily(server)
    assert failing(web)
    back_up_daily(replace(server, daily_backups=0))
    assert not failing(web)


def assert_damaged(*replies):
    for reply in replies:
        assert reply.status_code == 503
        assert "it is damaged, and the host must restore a backup" in reply.json()["detail"]


def spoil_a_page(database, words):
    """The one with these words, under a server that runs on. Returns the file as it was."""
    with closing(sqlite3.connect(database.file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    whole = database.file.read_bytes()
    start = whole.rindex(words) // 4096 * 4096
    database.file.write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
    return whole


@on_sqlite
def test_a_damaged_table_fails_the_health_check_until_it_is_whole(table, web, database):
    for _ in range(20):
        table.close()
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 1, "reason": "A dragon's hoard"})
    assert not failing(web)
    whole = spoil_a_page(database, b"A dragon's hoard")
    assert_damaged(web.request("GET", "/healthz"), table.gm.raw("GET", f"{table.path}/events?limit=1000"))
    database.file.write_bytes(whole)
    assert not failing(web)


def test_a_missing_table_fails_the_health_check(web, database):
    execute(database, "DROP TABLE history")
    assert_damaged(web.request("GET", "/healthz"))


@on_sqlite
def test_the_verdict_of_a_slow_check_stands_for_a_while(web, database, monkeypatch):
    monkeypatch.setattr(health, "REST", 100)
    monkeypatch.setattr(health, "QUICK_SECONDS", -60)
    assert not failing(web)
    execute(database, "DROP TABLE history")
    assert not failing(web)
