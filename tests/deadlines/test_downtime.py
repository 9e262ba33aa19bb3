"""Deadlines that fall while Margrave is down. The clock starts at noon on Monday 4 January 2027."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select

from domains.services.deadlines.downtime import note_uptime
from domains.services.hosting.worker import close_due_months, mend_deadlines, tidy
from domains.storage.tables.deadlines import UptimeRow
from tests.support.cast import Table

SUNDAY = datetime(2027, 1, 10, 18, tzinfo=UTC)
SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=each) for each in (1, 60, 3600, 86_400))


@pytest.fixture
def weekly(web):
    return Table(web, schedule="0 18 * * 0")


@pytest.fixture
def wake(server, clock):
    """One round of a worker at this time. Returns how many months closed or locked."""

    def wake(at):
        clock.now = at
        note_uptime(server)
        return close_due_months(server)

    return wake


@pytest.fixture
def run(clock, wake):
    """A worker stays up until this time."""

    def run(until):
        done = 0
        while clock.now < until:
            left = until - clock.now
            done += wake(clock.now + (min(MINUTE, left - SECOND) if left > SECOND else left))
        return done

    return run


def deadline(table):
    return datetime.fromisoformat(table.gm.get(table.path)["deadline"])


def announcements(table):
    return [line["text"] for line in table.robin.get(f"{table.path}/events?kind=schedule")["items"]]


@pytest.mark.parametrize(
    ("before", "after", "given"),
    [
        (20 * MINUTE, 15 * HOUR, 20 * MINUTE),
        (3 * DAY, HOUR, DAY),
        (3 * DAY, 70 * DAY, DAY),
        (5 * SECOND, 5 * SECOND, 5 * SECOND),
    ],
)
def test_players_get_back_the_time_that_a_downtime_took_up_to_a_day(weekly, wake, before, after, given):
    wake(SUNDAY - before)
    assert [wake(SUNDAY + after), wake(SUNDAY + after)] == [0, 0]
    assert (weekly.month, deadline(weekly)) == (1, SUNDAY + after + given)
    (told,) = announcements(weekly)
    assert "get back the time that they lost" in told


def test_an_order_given_in_that_time_counts_and_the_schedule_keeps_its_rhythm(weekly, wake, run):
    wake(SUNDAY - 20 * MINUTE)
    wake(SUNDAY + 15 * HOUR)
    weekly.order(weekly.ashford, "taxation", by=weekly.robin)
    assert run(SUNDAY + 15 * HOUR + 20 * MINUTE) == 1
    assert weekly.books(weekly.ashford)["treasury"] == 8000
    assert (weekly.month, deadline(weekly)) == (2, SUNDAY + 7 * DAY)


def test_a_downtime_that_ends_well_before_the_deadline_moves_nothing(weekly, wake, run):
    wake(SUNDAY - 3 * DAY)
    wake(SUNDAY - 20 * MINUTE)
    assert (run(SUNDAY), announcements(weekly)) == (1, [])


def test_coming_back_a_minute_before_the_deadline_counts_as_a_downtime_once(weekly, wake, run):
    wake(SUNDAY - 5 * MINUTE)
    wake(SUNDAY - MINUTE)
    assert (run(SUNDAY), deadline(weekly)) == (0, SUNDAY + 4 * MINUTE)
    assert run(SUNDAY + 4 * MINUTE) == 1


@pytest.mark.parametrize(("stopped", "moved"), [(90 * SECOND, 0 * SECOND), (2 * MINUTE, 2 * MINUTE)])
def test_only_a_stop_of_over_90_seconds_moves_a_deadline_that_it_ends_before(
    weekly, wake, run, stopped, moved
):
    wake(SUNDAY - 2 * MINUTE - stopped)
    wake(SUNDAY - 2 * MINUTE)
    assert (run(SUNDAY + moved - SECOND), run(SUNDAY + moved)) == (0, 1)


def test_a_laptop_that_wakes_closes_nothing_whichever_job_runs_first(weekly, server, clock, wake):
    wake(SUNDAY - HOUR)
    clock.now = SUNDAY + 14 * HOUR
    tidy(server)
    assert (close_due_months(server), deadline(weekly)) == (0, SUNDAY + 15 * HOUR)


def test_a_second_downtime_gives_back_only_what_was_still_left(weekly, wake, run):
    wake(SUNDAY - HOUR)
    wake(SUNDAY + DAY)
    run(SUNDAY + DAY + 10 * MINUTE)
    wake(SUNDAY + DAY + 11 * MINUTE)
    assert (wake(SUNDAY + 2 * DAY), deadline(weekly)) == (0, SUNDAY + 2 * DAY + 49 * MINUTE)


def test_a_worker_that_was_down_alone_takes_nothing_from_the_players(weekly, server, clock, wake, run):
    wake(SUNDAY - 20 * MINUTE)
    while clock.now < SUNDAY + 5 * MINUTE:
        clock.advance(minutes=1)
        note_uptime(server)
    assert (wake(clock.now), announcements(weekly)) == (1, [])


def test_locking_waits_too_but_a_table_that_is_ready_does_not(web, wake):
    locking = Table(web, schedule="0 18 * * 0", lock_only=True)
    ready = Table(web, schedule="0 18 * * 0", close_when_ready=True)
    wake(SUNDAY - HOUR)
    for player in (ready.robin, ready.sam):
        player.put(f"{ready.path}/months/1/ready", {"ready": True})
    assert (wake(SUNDAY + HOUR), ready.month, announcements(ready)) == (1, 2, [])
    locking.order(locking.ashford, "growth", by=locking.robin)


def test_a_deadline_that_the_gm_sets_after_a_downtime_stands(weekly, wake, run):
    wake(SUNDAY - DAY)
    wake(SUNDAY + HOUR)
    soon = SUNDAY + HOUR + 2 * MINUTE
    weekly.gm.patch(f"{weekly.path}/schedule", {"deadline": soon.isoformat()})
    assert run(soon) == 1


def test_a_clock_that_jumps_years_ahead_and_back_costs_no_month(weekly, server, clock, wake):
    start = clock.now
    wake(start)
    assert wake(start + 3650 * DAY) == 0
    wake(start)
    mend_deadlines(server)
    assert (weekly.month, deadline(weekly)) == (1, SUNDAY)


@pytest.mark.parametrize("backend", [pytest.param("postgres", marks=pytest.mark.postgres)])
def test_a_frozen_process_does_not_make_the_others_seem_down(weekly, server, wake, run):
    wake(SUNDAY - 20 * MINUTE)
    with server.database.writing() as frozen:
        frozen.exec(select(UptimeRow).with_for_update()).all()
        assert (run(SUNDAY), announcements(weekly)) == (1, [])
