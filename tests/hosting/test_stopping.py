"""Ctrl-C, a terminal that closes, and the SIGTERM with which systemd and Docker stop a process."""

import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import httpx
import pytest

from domains.services.core.transactions import writing
from domains.services.hosting.worker import close_due_months
from domains.services.skips import running
from tests.support.cast import HOST_TOKEN, Table
from tests.support.live import MARGRAVE, LiveServer, environment, wait_for
from tests.support.operating_systems import on_unix

on_sqlite = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture
def env(database, tmp_path):
    return environment(database.url.render_as_string(hide_password=False), tmp_path)


@contextmanager
def started(env, command):
    arguments = [*MARGRAVE, command, *(["--port", "0"] if command == "serve" else [])]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            process.kill()


def abandon_a_skip(table, server, clock, months):
    clock.advance(days=-3650)
    skip = running.start_skip(server.operator(), table.id, running.NewSkip(months=months))
    return f"{table.path}/skips/{skip.id}"


@on_unix
@on_sqlite
@pytest.mark.parametrize("sign", ["SIGTERM", "SIGINT", "SIGHUP"])
@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_stop_leaves_every_month_in_the_file_itself(table, server, clock, env, tmp_path, command, sign):
    abandon_a_skip(table, server, clock, 3)
    with started(env, command) as process:
        wait_for(lambda: table.month == 4)
        process.send_signal(signal.Signals[sign])
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 0)
    with closing(sqlite3.connect(shutil.copy(server.database.file, tmp_path / "copy.db"))) as copy:
        assert copy.execute("SELECT month FROM campaigns").fetchall() == [(4,)]


@on_unix
@on_sqlite
def test_under_nohup_a_server_outlives_its_terminal(env, tmp_path):
    with LiveServer(env, tmp_path / "log", launcher=["nohup"]) as live:
        live.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            live.process.wait(2)
        assert Table(live).month == 1


@on_unix
@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_skip_stops_between_months_and_is_taken_up_again(table, server, clock, env, command):
    skip = abandon_a_skip(table, server, clock, 120)
    with started(env, command) as process:
        wait_for(lambda: table.month > 1)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 0)
    assert table.gm.get(skip)["state"] == "running"
    clock.advance(days=36500)
    assert (running.resume_skips(server), table.month) == (1, 121)


def test_a_process_that_is_stopping_starts_no_close(web, server, clock, monkeypatch):
    Table(web, schedule="0 18 * * *")
    clock.advance(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(server.database.closing, "is_set", lambda: True)
        assert close_due_months(server) == 0
    assert close_due_months(server) == 1


def half_an_upload(live):
    address = httpx.URL(live.address)
    connection = socket.create_connection((address.host, address.port))
    head = f"Host: {address.host}\r\nAuthorization: Bearer {HOST_TOKEN}\r\nContent-Length: 1000"
    connection.sendall(f"POST /api/v1/campaigns/import HTTP/1.1\r\n{head}\r\n\r\nPK".encode())
    live.request("GET", "/healthz")
    return connection


@on_unix
@on_sqlite
def test_an_upload_that_is_dropped_or_stalls_logs_nothing_and_holds_up_no_stop(env, tmp_path):
    with LiveServer(env, tmp_path / "log") as live, half_an_upload(live):
        welcome = live.output
        half_an_upload(live).close()
        live.process.terminate()
        assert (live.process.wait(15), live.output) == (0, welcome)


@on_unix
@on_sqlite
def test_work_that_waits_for_a_lock_is_dropped(table, server, env):
    with writing(server.operator(), table.id), started(env, "worker") as process:
        time.sleep(1)
        process.terminate()
        assert b"still unfinished" in process.communicate(timeout=20)[1]
