"""Deadlines, on a frozen clock that starts at noon on Monday 4 January 2027."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from domains.services.deadlines.cron import deadline_after_close
from domains.services.hosting.worker import close_due_months
from domains.services.months import close
from tests.support.cast import Table

SUNDAYS = "0 18 * * 0"


@pytest.fixture
def weekly(web):
    return Table(web, schedule=SUNDAYS)


def deadline(table):
    return table.gm.get(table.path)["deadline"]


def ready(table, *players):
    for player in players:
        player.put(f"{table.path}/months/{table.month}/ready", {"ready": True})


def test_a_saved_order_happens_on_time_though_the_player_never_said_ready(weekly, server, clock):
    assert deadline(weekly) == "2027-01-10T18:00:00Z"
    weekly.order(weekly.ashford, "taxation", by=weekly.robin)
    clock.now = datetime(2027, 1, 10, 17, 59, 59, tzinfo=UTC)
    assert close_due_months(server) == 0
    clock.advance(seconds=1)
    assert [close_due_months(server), close_due_months(server)] == [1, 0]
    assert weekly.books(weekly.ashford)["treasury"] == 8000
    assert deadline(weekly) == "2027-01-17T18:00:00Z"


@pytest.mark.parametrize(("days", "following"), [(1, "2027-01-10T18:00:00Z"), (5, "2027-01-17T18:00:00Z")])
def test_an_early_close_keeps_the_rhythm_and_leaves_half_a_period(weekly, server, clock, days, following):
    weekly.gm.patch(f"{weekly.path}/schedule", {"close_when_ready": True})
    clock.advance(days=days)
    ready(weekly, weekly.robin)
    assert close_due_months(server) == 0
    ready(weekly, weekly.sam)
    assert [close_due_months(server), close_due_months(server)] == [1, 0]
    assert (weekly.month, deadline(weekly)) == (2, following)


def test_nobody_waits_for_a_removed_player_or_one_without_a_domain(web, server):
    table = Table(web, close_when_ready=True)
    table.player("Onlooker")
    ready(table, table.robin)
    table.gm.delete(f"{table.path}/players/{table.sam.id}")
    assert close_due_months(server) == 1
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    assert close_due_months(server) == 0


def test_after_downtime_one_month_closes(weekly, server, clock):
    clock.advance(days=70)
    assert [close_due_months(server), close_due_months(server)] == [1, 0]
    assert deadline(weekly) == "2027-03-21T18:00:00Z"


def test_a_holiday_keeps_the_two_hours_that_were_left(weekly, server, clock, web):
    clock.now = datetime(2027, 1, 10, 16, tzinfo=UTC)
    weekly.gm.post(f"{weekly.path}/pause")
    web.serve(replace(server))
    clock.advance(days=10)
    assert close_due_months(server) == 0
    assert weekly.gm.post(f"{weekly.path}/resume")["deadline"] == "2027-01-20T18:00:00Z"
    assert weekly.month == 1


def test_the_gm_can_close_a_paused_campaign_which_stays_paused(weekly):
    weekly.gm.post(f"{weekly.path}/pause")
    assert (weekly.close()["deadline"], weekly.gm.get(weekly.path)["paused"]) == (None, True)
    assert weekly.gm.post(f"{weekly.path}/resume")["deadline"] == "2027-01-10T18:00:00Z"


def test_an_extension_sent_six_times_with_one_key_happens_once(weekly):
    for _ in range(6):
        weekly.gm.post(f"{weekly.path}/extend", {"days": 1}, key="one more day")
    assert deadline(weekly) == "2027-01-11T18:00:00Z"


def test_lock_only_stops_players_and_waits_for_the_gm(web, server, clock):
    table = Table(web, schedule=SUNDAYS, lock_only=True)
    clock.advance(days=7)
    assert [close_due_months(server), close_due_months(server), table.month] == [1, 0, 1]
    assert "locked" in table.order(table.ashford, "growth", by=table.robin, expect=409)["detail"]
    table.order(table.ashford, "growth")
    assert table.gm.post(f"{table.path}/extend", {"hours": 1})["deadline"] == "2027-01-11T13:00:00Z"
    table.order(table.ashford, "growth", by=table.robin)


def test_a_deadline_by_hand_is_read_in_the_campaigns_zone_and_closes_one_month(web, server, clock):
    table = Table(web, timezone="Asia/Tokyo", deadline="2027-01-05T09:00")
    assert deadline(table) == "2027-01-05T00:00:00Z"
    clock.advance(days=1)
    assert (close_due_months(server), deadline(table)) == (1, None)
    table.gm.post(f"{table.path}/extend", {"days": 1}, expect=409)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"schedule": "0 0 30 2 *"}, "ever fires"),
        ({"schedule": "every sunday"}, "cron"),
        ({"timezone": "Mars/Olympus"}, "time zone"),
        ({"deadline": "2026-01-01T00:00:00Z"}, "has passed"),
    ],
)
def test_a_schedule_that_cannot_work_is_refused(weekly, change, cause):
    assert cause in weekly.gm.patch(f"{weekly.path}/schedule", change, expect=422)["detail"]
    assert cause in weekly.host.post("/campaigns", {"name": "X", **change}, expect=422)["detail"]
    assert deadline(weekly) == "2027-01-10T18:00:00Z"


@pytest.mark.parametrize("start", [datetime(2027, 3, 25, tzinfo=UTC), datetime(2027, 10, 28, tzinfo=UTC)])
def test_a_daily_deadline_falls_once_a_day_over_a_clock_change(start):
    now, days = start - timedelta(hours=12), Counter()
    for _ in range(7):
        now = deadline_after_close("30 1 * * *", "Europe/London", now + timedelta(seconds=1))
        days[now.astimezone(ZoneInfo("Europe/London")).date()] += 1
    assert days == {(start + timedelta(days=n)).date(): 1 for n in range(7)}


def test_a_failing_campaign_holds_up_no_other_and_tells_its_gm(
    weekly, web, server, clock, monkeypatch, caplog
):
    sound, write_history = Table(web, schedule=SUNDAYS), close.write_history

    def fail_for_one(db, campaign_id, *rest):
        if campaign_id == weekly.id:
            raise RuntimeError("the ink ran dry")
        write_history(db, campaign_id, *rest)

    weekly.order(weekly.ashford, "taxation")
    clock.advance(days=7)
    with monkeypatch.context() as patch:
        patch.setattr(close, "write_history", fail_for_one)
        assert close_due_months(server) == 1
    assert (weekly.month, sound.month, weekly.books(weekly.ashford)["treasury"]) == (1, 2, 5000)
    told = "Month 1 could not be closed, and will be tried again. The host's log has the details."
    assert weekly.gm.get(weekly.path)["last_error"] == told
    assert "the ink ran dry" in caplog.text
    assert weekly.robin.get(weekly.path)["last_error"] is None
    clock.advance(minutes=1)
    assert (close_due_months(server), weekly.gm.get(weekly.path)["last_error"]) == (1, None)
