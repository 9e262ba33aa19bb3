"""What is said, and to whom, when the disk is full or the database is away."""

import re
import sqlite3
import subprocess
from dataclasses import replace

import httpx
import pytest
from sqlalchemy.exc import OperationalError

from domains.services.hosting.worker import close_due_months
from domains.services.months import close
from domains.storage.database import Database
from jobs import scheduler
from tests.support.cast import Client, Table
from tests.support.live import MARGRAVE, environment, margrave
from tests.support.operating_systems import on_linux

on_sqlite = pytest.mark.parametrize("backend", ["sqlite"])

#: Python would leave its bytecode cut short in the checkout, and then fail to import it.
NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}


def room_for(size):
    """No file of the process may grow past the size, until the limit is lifted."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@on_linux
@on_sqlite
@pytest.mark.parametrize("left_open", [True, False])
def test_a_server_starts_on_a_full_disk_and_writes_once_there_is_room(table, database, tmp_path, left_open):
    import resource

    if not left_open:
        database.close()
    with subprocess.Popen(
        [*MARGRAVE, "serve", "--port", "0", "--demo"],
        env=environment(str(database.url), tmp_path, **NO_BYTECODE),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=room_for(100),
    ) as process:
        try:
            welcome = "".join(process.stdout.readline() for _ in range(3))
            assert re.search("Could not make a sign-in link.*disk is full", welcome)
            with httpx.Client(base_url=re.search(r"http\S+", welcome)[0], trust_env=False) as http:
                gm = Client(http, table.gm.token)
                assert gm.get(table.path)["month"] == 1
                assert "disk" in gm.post(f"{table.path}/months/1/close", expect=503)["detail"]
                resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
                gm.post(f"{table.path}/months/1/close")
        finally:
            process.terminate()
    assert table.month == 2


@on_linux
@on_sqlite
def test_an_export_that_does_not_fit_names_its_file(table, database, tmp_path):
    file, env = tmp_path / "marches.zip", environment(str(database.url), tmp_path, **NO_BYTECODE)
    done = margrave(env, "export", table.id, file, preexec_fn=room_for(100))
    assert (done.returncode, done.stderr) == (1, f"{file}: File too large.\n")
    assert list(tmp_path.glob("marches*")) == []


@pytest.fixture
def cut_off(server, backend, tmp_path):
    """The server, with its database in a folder that does not exist."""
    folder = tmp_path / "hideout"
    url = f"sqlite:///{folder}/a.db" if backend == "sqlite" else f"postgresql://margrave@/a?host={folder}"
    return replace(server, database=Database(url))


def test_a_visitor_learns_the_kind_of_outage_and_nothing_else(table, web, cut_off):
    web.serve(cut_off)
    for reply in (
        web.request("GET", "/healthz"),
        web.request("GET", "/join/x"),
        table.gm.raw("GET", table.path),
    ):
        assert reply.status_code == 503
        assert "The database cannot be used just now: it cannot be reached. Try again" in reply.text
        assert not re.search("hideout|unable to open", reply.text)


def test_a_worker_logs_an_outage_once_a_minute(cut_off, backend, caplog, monkeypatch):
    for seconds, lines in ((0, 1), (59, 1), (60, 2)):
        monkeypatch.setattr("time.monotonic", lambda seconds=seconds: seconds)
        for job in scheduler.JOBS:
            scheduler._run(job, replace(cut_off, daily_backups=0))
        assert len(caplog.messages) == lines
    assert ("unable to open" if backend == "sqlite" else "hideout") in caplog.text


def test_a_gm_is_not_shown_the_drivers_words_for_a_failed_close(web, server, clock, monkeypatch, caplog):
    def fail(*_):
        raise OperationalError(None, None, sqlite3.OperationalError(f"no way to {server.backups}"))

    table = Table(web, schedule="0 18 * * *")
    clock.advance(days=1)
    monkeypatch.setattr(close, "write_history", fail)
    close_due_months(server)
    assert table.gm.get(table.path)["last_error"].endswith(
        "again. The database cannot be used just now: it cannot be reached."
    )
    assert f"no way to {server.backups}" in caplog.text
