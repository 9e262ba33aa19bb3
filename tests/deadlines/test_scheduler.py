"""The real scheduler, which wakes the jobs."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from domains.storage.tables.deadlines import UptimeRow
from jobs import scheduler
from tests.support.cast import Table
from tests.support.live import LiveServer, environment, wait_for

HOUR = timedelta(hours=1)


def test_months_go_on_closing_when_the_clock_is_set_back_an_hour(web, server, clock, monkeypatch):
    class SetBack(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - HOUR

    def all_get_ready(month):
        for player in (table.robin, table.sam):
            player.put(f"{table.path}/months/{month}/ready", {})

    table = Table(web, close_when_ready=True)
    running = scheduler.start_scheduler(server)
    try:
        all_get_ready(1)
        wait_for(lambda: table.month == 2)
        for module in ("apscheduler.schedulers.base", "jobs.scheduler"):
            monkeypatch.setattr(f"{module}.datetime", SetBack)
        clock.advance(hours=-1)
        all_get_ready(2)
        wait_for(lambda: table.month == 3)
    finally:
        running.shutdown()


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_server_that_was_off_at_the_deadline_gives_the_time_back(web, database, clock, tmp_path):
    clock.now = datetime.now(UTC) - 9 * HOUR
    table = Table(web, deadline=(clock.now + 5 * HOUR).isoformat())
    env = environment(str(database.url), tmp_path)

    def went_off_two_hours_before_the_deadline():
        with database.writing() as db:
            then = clock.now + 3 * HOUR
            signs = db.connection().execute(update(UptimeRow).values(began_at=then, seen_at=then)).rowcount
            db.commit()
        return signs

    with LiveServer(env, tmp_path / "first.log", "--no-scheduler"):
        wait_for(went_off_two_hours_before_the_deadline)
    went_off_two_hours_before_the_deadline()

    def deadline():
        return datetime.fromisoformat(table.gm.get(table.path)["deadline"])

    started = datetime.now(UTC)
    with LiveServer(env, tmp_path / "second.log"):
        wait_for(lambda: table.month > 1 or deadline() > started)
    assert table.month == 1
    assert started <= deadline() - 2 * HOUR <= datetime.now(UTC)
