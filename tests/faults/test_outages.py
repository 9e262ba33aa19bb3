"""A full disk, a locked or lost database, a clock that jumps: a clear error, then recovery without help."""

import os
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import pytest

from domains.services.core.transactions import writing
from domains.services.hosting.worker import RETRY_AFTER, close_due_months, mend_deadlines
from domains.storage import database as connections
from domains.storage.migrate import migrate
from jobs import scheduler
from tests.faults.cluster import own_cluster
from tests.support.cast import Table
from tests.support.live import LiveServer, environment, margrave, wait_for
from tests.support.operating_systems import on_linux
from tests.support.random_campaign import download, everything, stored
from tests.support.reader import Reader

UNDO = {"reason": "A slip", "confirm": True}
ROSTER = b"Name,SIZ\nHighmoor,3\n"


@contextmanager
def full_disk(pid, url):
    """SQLite's server may write no further byte to any file. PostgreSQL answers as it does when full."""
    import resource

    with ExitStack() as stack:
        if url.startswith("sqlite"):
            limit = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            stack.callback(resource.prlimit, pid, resource.RLIMIT_FSIZE, limit)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limit[1]))
        else:
            database = stack.enter_context(closing(connections.Database(url)))

            def run(statement):
                with database.engine.begin() as connection:
                    connection.exec_driver_sql(statement)

            run(
                "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on disk'; END $$;"
                "CREATE TRIGGER full_disk BEFORE INSERT ON journal EXECUTE FUNCTION full_disk()"
            )
            stack.callback(run, "DROP FUNCTION full_disk CASCADE")
        yield


@on_linux
def test_a_full_disk_refuses_writes_loses_nothing_and_is_got_over(empty_url, tmp_path):
    with LiveServer(environment(empty_url, tmp_path), tmp_path / "serve.log") as live:
        table = Table(live, close_when_ready=True)
        table.order(table.ashford, "taxation")
        with full_disk(live.process.pid, empty_url):
            assert "disk" in table.order(table.ashford, "growth", expect=503)["detail"]
            assert "disk" in table.gm.post(f"{table.path}/months/1/close", expect=503)["detail"]
            assert (table.month, table.books(table.ashford)["treasury"]) == (1, 5000)
        for player in (table.robin, table.sam):
            player.put(f"{table.path}/months/1/ready", {})
        wait_for(lambda: table.month == 2)
        assert table.books(table.ashford)["treasury"] == 8000
        table.assert_ledgers_balance()


@on_linux
@pytest.mark.parametrize("work", ["undo", "roster", "archive", "large archive"])
def test_a_full_disk_refuses_an_undo_or_an_import_whole_and_takes_it_afterwards(table, server, work):
    table.close()
    client, path, body = {
        "undo": (table.gm, f"{table.path}/months/1/undo", {"json": UNDO}),
        "roster": (table.gm, f"{table.path}/domains/import", {"content": ROSTER}),
        "archive": (table.host, "/campaigns/import", {"content": download(table)}),
        # Too large to be held in memory while it arrives.
        "large archive": (table.host, "/campaigns/import", {"content": bytes(5_000_000) + download(table)}),
    }[work]
    before = everything(server)
    with full_disk(os.getpid(), server.database.url.render_as_string(hide_password=False)):
        refusal = client.raw("POST", path, **body)
    assert (refusal.status_code, "disk" in refusal.json()["detail"]) == (503, True)
    assert everything(server) == before
    client.post(path, **body)
    assert everything(server) != before
    table.assert_ledgers_balance()


@on_linux
def test_a_scheduled_close_that_meets_a_full_disk_is_made_once_there_is_room(
    web, server, clock, caplog, monkeypatch
):
    table = Table(web, schedule="0 18 * * 1")
    table.order(table.ashford, "taxation")
    before = stored(server, table.id)
    monkeypatch.setattr(scheduler, "JOBS", {close_due_months: 0.05})
    with ExitStack() as stack:
        stack.callback(scheduler.start_scheduler(server).shutdown)
        with full_disk(os.getpid(), server.database.url.render_as_string(hide_password=False)):
            clock.advance(hours=6)
            wait_for(lambda: "disk" in caplog.text.replace("full_disk", ""))
            during = stored(server, table.id)
        wait_for(lambda: clock.advance(seconds=RETRY_AFTER.total_seconds()) or table.month > 1)
    assert during == before
    campaign = table.gm.get(table.path)
    assert (campaign["month"], campaign["last_error"]) == (2, None)
    assert table.books(table.ashford)["treasury"] == 8000
    table.assert_ledgers_balance()


def assert_an_outage_is_told_and_got_over(web, server, url, begin, end):
    with closing(connections.Database(url)) as database:
        migrate(database, server.backups)
        web.serve(replace(server, database=database))
        table = Table(web)
        robin, home = Reader(web).join(table, table.robin), f"/domains/{table.ashford}"
        table.order(table.ashford, "taxation", by=table.robin)
        page = robin.open(f"{table.path}{home}/treasury")

        begin(database)
        for reply in (
            table.robin.raw("PUT", f"{home}/orders/1", {"focus": "growth"}),
            table.robin.raw("GET", home),
            table.gm.raw("GET", f"{table.path}/ledger.csv"),
        ):
            assert (reply.status_code, "Retry-After" in reply.headers) == (503, True)
            assert "database cannot be used" in reply.json()["detail"]
        form = {"_token": page.value("_token"), "_back": page.path, "focus": "growth"}
        for screen in (
            robin.send("GET", page.path),
            robin.send("POST", f"{table.path}{home}/orders/1", data=form),
        ):
            assert (screen.status, "database cannot be used" in screen.text) == (503, True)
            assert screen.reply.headers["content-type"].startswith("text/html")

        end()
        assert table.robin.get(f"{home}/orders/1")["focus"] == "taxation"
        assert table.order(table.ashford, "growth", by=table.robin)["focus"] == "growth"
        assert "5,000" in robin.open(page.path).text


@pytest.mark.parametrize("backend", [pytest.param("sqlite", marks=pytest.mark.postgres, id="own cluster")])
def test_while_postgresql_is_down_calls_and_pages_say_so_and_then_work_again(web, server):
    with own_cluster() as cluster:
        assert_an_outage_is_told_and_got_over(
            web, server, cluster.url, lambda _: cluster.crash(), cluster.start
        )


@pytest.mark.parametrize("backend", ["sqlite"])
def test_while_an_sqlite_file_is_out_of_reach_calls_and_pages_say_so_and_then_work_again(
    web, server, tmp_path
):
    drive, away = tmp_path / "drive", tmp_path / "away"
    drive.mkdir()

    def unplug(database):
        # An open file would follow its folder.
        database.close()
        drive.rename(away)

    url = f"sqlite:///{drive}/margrave.db"
    assert_an_outage_is_told_and_got_over(web, server, url, unplug, lambda: away.rename(drive))


def test_a_server_that_cannot_open_its_sqlite_file_says_which_and_stops(tmp_path):
    (file := tmp_path / "margrave.db").mkdir()
    ended = margrave(environment(f"sqlite:///{file}", tmp_path), "serve", "--port", "0", timeout=60)
    assert (ended.returncode, str(file) in ended.stderr, "Traceback" in ended.stderr) == (1, True, False), (
        ended
    )


def test_a_locked_database_refuses_writes_after_a_wait_and_goes_on_reading(table, server, web, monkeypatch):
    monkeypatch.setattr(connections, "BUSY_SECONDS", 0.2)
    impatient = connections.Database(server.database.url.render_as_string(hide_password=False))
    web.serve(replace(server, database=impatient))
    with writing(server.operator(), table.id):
        assert "lock" in table.order(table.ashford, "taxation", expect=503)["detail"]
        assert "lock" in table.gm.post(f"{table.path}/months/1/close", expect=503)["detail"]
    table.order(table.ashford, "taxation")
    assert table.close()["month"] == 2
    impatient.close()


def test_a_clock_that_jumps_back_closes_nothing_twice(web, server, clock):
    table = Table(web, schedule="0 18 * * *")
    clock.advance(hours=6)
    assert close_due_months(server) == 1
    clock.advance(hours=-5)
    table.order(table.ashford, "growth", by=table.robin)
    for hours in (0, 5, 23):
        clock.advance(hours=hours)
        assert close_due_months(server) == 0
    clock.advance(hours=1)
    assert (close_due_months(server), table.month) == (1, 3)


def test_a_clock_that_jumps_ten_years_ahead_and_back_costs_one_month_and_not_the_schedule(web, server, clock):
    table = Table(web, schedule="0 18 * * 0")
    clock.advance(days=3650)
    assert [close_due_months(server), close_due_months(server)] == [1, 0]
    clock.advance(days=-3650)
    mend_deadlines(server)
    assert table.gm.get(table.path)["deadline"] == "2027-01-10T18:00:00Z"
    assert "clock" in table.gm.get(f"{table.path}/events?newest_first=true")["items"][0]["text"]
