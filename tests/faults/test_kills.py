"""SIGKILL during orders, months, imports and upgrades. ``kills.py`` says when."""

import itertools
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import httpx
import pytest
from sqlalchemy import MetaData, event, func, inspect, literal, select

from domains.services.skips.running import ABANDONED_AFTER, resume_skips
from domains.storage.database import Database
from domains.storage.kinds import tables_of
from domains.storage.migrate import migrate, revisions
from domains.storage.tables.base import RecordTable, StateTable
from domains.storage.tables.campaigns import CampaignRow
from tests.faults import victim
from tests.faults.kills import kills, kills_of_one_commit, unacknowledged
from tests.support.cast import HOST_TOKEN, Client, Table
from tests.support.frontier import assert_the_frontier_has_lived, open_the_frontier
from tests.support.operating_systems import on_unix
from tests.upgrades import midcourse
from tests.upgrades.record_database import CASES, assert_reads

pytestmark = on_unix

DOMAINS = 40
both_presets = pytest.mark.parametrize("preset", ["book", "frontier"])
#: The fatal write of a close or an undo is among so many.
WRITES = {"book": 30, "frontier": 80}


def sheet(prefix, count):
    return "Name,SIZ,Treasury\n" + "".join(f"{prefix} {n},{1 + n % 9},{100 + n}\n" for n in range(count))


@pytest.fixture
def preset():
    return "book"


@pytest.fixture
def table(web, preset):
    table = Table(web, preset=preset)
    table.gm.post(f"{table.path}/domains/import", content=sheet("Fen", DOMAINS - 2))
    table.preset, table.ids = preset, [each["id"] for each in table.gm.get(f"{table.path}/domains")["items"]]
    if preset == "frontier":
        open_the_frontier(table, table.ids)
    else:
        table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    table.close()
    for domain in table.ids[8:] if preset == "frontier" else table.ids:
        table.gm.put(f"/domains/{domain}/plan", {"sequence": [{"focus": "taxation"}, {"focus": "growth"}]})
    return table


def assert_whole_months(table):
    rows = table.gm.csv(f"{table.path}/history.csv")
    assert [int(row["month"]) for row in rows] == [m for m in range(1, table.month) for _ in range(DOMAINS)]
    last = {row["domain_id"]: (int(row["siz_end"]), int(row["treasury_end"])) for row in rows}
    assert {
        d["id"]: (d["siz"], d["treasury"]) for d in table.gm.get(f"{table.path}/domains")["items"]
    } == last
    table.assert_ledgers_balance()
    if table.preset == "frontier":
        assert_the_frontier_has_lived(table, table.month - 1)


def test_no_acknowledged_order_is_lost(table, doomed, chance):
    def keep_ordering(gm, domain, first):
        """Each order is unlike any other, by the name of its levy. Returns the last one acknowledged."""
        with suppress(httpx.TransportError):
            for number in itertools.count(first):
                order = {"focus": "conscription", "levy": [{"name": str(number), "count": 1}]}
                gm.put(f"/domains/{domain}/orders/2", order)
        return number - 1

    domains = [each for each in table.ids if table.books(each)["siz"]][:8]
    stored = dict.fromkeys(domains, 0)
    for domain in domains:
        table.order(domain, "conscription", levy=[{"name": "0", "count": 1}])
    for fatal in kills("order", chance, 200):
        with doomed(table.gm.token, fatal, traceless=False) as gm, ThreadPoolExecutor(8) as pool:
            acknowledged = {each: pool.submit(keep_ordering, gm, each, stored[each] + 1) for each in domains}
        for domain, last in acknowledged.items():
            stored[domain] = int(table.gm.get(f"/domains/{domain}/orders/2")["levy"][0]["name"])
            assert stored[domain] - last.result() in (0, 1)
    assert any(stored.values())


@both_presets
def test_a_close_happens_entirely_or_not_at_all(table, preset, doomed, chance):
    for fatal in kills_of_one_commit(f"{preset} close", chance, WRITES[preset]):
        month = table.month
        with doomed(table.gm.token, fatal) as gm:
            while True:
                month = gm.post(f"{table.path}/months/{month}/close")["month"]
        assert table.month - month in unacknowledged(fatal)
        assert_whole_months(table)
    assert table.month > 2


@both_presets
def test_an_undo_happens_entirely_or_not_at_all(table, preset, doomed, chance):
    for fatal in kills_of_one_commit(f"{preset} undo", chance, WRITES[preset]):
        table.gm.post(f"{table.path}/skips", {"months": max(22 - table.month, 1), "stop_at_trouble": False})
        month = table.month
        with doomed(table.gm.token, fatal) as gm:
            while month > 2:
                if month == 3:
                    # On a machine that outruns the timer, the last undo is the one that is killed.
                    threading.Timer(0, gm.kill).start()
                gm.post(f"{table.path}/months/{month - 1}/undo", {"reason": "Again", "confirm": True})
                month -= 1
        assert month - table.month in unacknowledged(fatal)
        assert_whole_months(table)


@both_presets
def test_a_killed_skip_leaves_whole_months_and_a_worker_finishes_it(table, preset, server, doomed, chance):
    worker = replace(server, clock=lambda: datetime.now(UTC) + ABANDONED_AFTER)
    for fatal in kills(f"{preset} skip", chance, WRITES[preset] // 2):
        month = table.month
        # A skip's first write records it, and every later one is part of a month.
        with doomed(table.gm.token, fatal and fatal + 1, traceless=False) as gm:
            while True:
                month = gm.post(f"{table.path}/skips", {"months": 6, "stop_at_trouble": False})["month"]
        assert_whole_months(table)
        resumed = resume_skips(worker)
        assert resumed == 1 or not fatal
        assert table.month - month in ((6,) if resumed else (0, 6))
        assert {skip["state"] for skip in table.gm.get(f"{table.path}/skips")["items"]} == {"finished"}
        assert_whole_months(table)


def test_work_that_commits_twice_is_noticed(table, doomed):
    """A skip commits each of its months."""
    with pytest.raises(AssertionError, match="skips"), doomed(table.gm.token, victim.SECOND_COMMIT) as gm:
        gm.post(f"{table.path}/skips", {"months": 2})


def test_a_roster_is_imported_entirely_or_not_at_all(web, doomed, chance):
    for fatal in kills_of_one_commit("roster", chance, 10):
        table, sheets = Table(web), 0
        with doomed(table.gm.token, fatal) as gm:
            while True:
                gm.post(f"{table.path}/domains/import", content=sheet(f"Sheet {sheets}", 30))
                sheets += 1
        assert (len(table.gm.csv(f"{table.path}/ledger.csv")) - 2) / 30 - sheets in unacknowledged(fatal)
        table.assert_ledgers_balance()


@both_presets
def test_an_archive_is_imported_entirely_or_not_at_all(web, server, preset, doomed, chance):
    """The newest recorded archive has rows in every table."""

    def counts():
        with server.database.reading() as db:
            tables = CampaignRow, *tables_of(StateTable, RecordTable)
            return [db.scalar(select(func.count()).select_from(each)) for each in tables]

    recorded = {"book": CASES / "archive-0009.zip", "frontier": max(CASES.glob("archive-[0-9]*.zip"))}
    archive = recorded[preset].read_bytes()
    Client(web, HOST_TOKEN).post("/campaigns/import", content=archive)
    whole = counts()
    for fatal in kills_of_one_commit(f"{preset} archive", chance, len(whole)):
        copies = counts()[0]
        with doomed(HOST_TOKEN, fatal) as host:
            while True:
                host.post("/campaigns/import", content=archive)
                copies += 1
        found = counts()
        assert found[0] - copies in unacknowledged(fatal)
        assert found == [found[0] * rows for rows in whole]


@pytest.fixture
def upgrade_under_fire(server, web, backend, new_postgres_database, chance, tmp_path):
    """Kills upgrades of what ``fill`` makes at an empty address, finishes each, and calls ``check`` on it."""
    numbers = itertools.count()

    def run(fill, check):
        def old_database():
            name = str(next(numbers))
            url = f"sqlite:///{tmp_path}/old-{name}.db" if backend == "sqlite" else new_postgres_database()
            return fill(url), url, tmp_path / name

        def killed(fatal, seconds):
            """False if the upgrade ended first."""
            (old, url, backups), started = old_database(), victim.forks().Event()
            before = layout(old)
            with victim.running(victim.upgrade, url, backups, started, fatal) as process:
                assert started.wait(60)
                process.join(60 if fatal else chance.uniform(0, seconds))
            victim.wait_until_gone(old)
            assert process.exitcode == -signal.SIGKILL or (process.exitcode == 0 and not fatal)
            assert layout(old) in ([before] if fatal else [before, upgraded])

            migrate(old, backups)
            assert any(
                file.suffix != ".partial" for file in backups.glob(f"before-upgrade-from-{before[0]}-*")
            )
            web.serve(replace(server, database=old))
            check()
            old.close()
            return process.exitcode != 0

        # One upgrade runs to its end, and shows how long it takes and how much it writes.
        (rehearsal, _, backups), statements, start = old_database(), [], time.monotonic()
        event.listen(rehearsal.engine, "after_cursor_execute", lambda *call: statements.append(call[2]))
        migrate(rehearsal, backups)
        seconds, upgraded = time.monotonic() - start, layout(rehearsal)
        rehearsal.close()
        assert upgraded[0] == revisions()[0]
        writes = list(filter(victim.is_write, statements))
        # These two leave a campaign half in its old shape.
        halfway = ("INSERT INTO units", "UPDATE snapshots")
        chosen = {
            next((n for n, each in enumerate(writes, 1) if each.startswith(it)), None) for it in halfway
        }
        for fatal in [*kills("upgrade", chance, len(writes)), *chosen - {None}]:
            while not killed(fatal, seconds):
                seconds *= 0.8

    return run


def test_a_database_many_migrations_old_survives_a_killed_upgrade(
    table, server, upgrade_under_fire, tmp_path
):
    ledger = table.gm.csv(f"{table.path}/ledger.csv")

    def check():
        assert table.gm.csv(f"{table.path}/ledger.csv") == ledger
        table.close()
        assert_whole_months(table)

    upgrade_under_fire(lambda url: first_format(server.database, url, tmp_path), check)


def test_a_game_in_mid_course_survives_a_killed_upgrade(web, backend, upgrade_under_fire):
    recorded = midcourse.recording_on(backend)
    table, undo = midcourse.recorded_table(web, recorded), {"reason": "A slip", "confirm": True}

    def check():
        assert_reads(table.gm, midcourse.of_the_domains(recorded))
        midcourse.stop_the_skip(table)
        table.gm.post(f"{table.path}/months/4/undo", undo)
        assert_reads(table.gm, recorded["before_the_close_of"]["4"])

    upgrade_under_fire(midcourse.old_database, check)


def layout(database):
    """Its revision, and each table's columns."""
    with database.engine.connect() as connection:
        tables = inspect(connection).get_multi_columns()
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return revision, {name: [column["name"] for column in tables[name]] for name in tables}


def first_format(source, url, folder):
    """A database at the first revision, with as much of the source as that can hold."""
    old, tables = Database(url), MetaData()
    migrate(old, folder, "0001")
    tables.reflect(old.engine, only=lambda name, _: name != "alembic_version")
    with source.engine.connect() as reading, old.engine.begin() as writing:
        for table in tables.sorted_tables:
            cells = (literal("{}").label(each.name) if each.name == "holdings" else each for each in table.c)
            if rows := reading.execute(select(*cells)).mappings().all():
                writing.execute(table.insert(), [dict(row) for row in rows])
    return old
