import pytest

from api.pages.deadlines.schedule_form import Rhythm


@pytest.fixture
def settings(table, gm):
    return gm.open(f"{table.path}/settings")


@pytest.mark.parametrize(
    ("schedule", "words"),
    [
        ("0 18 * * 0", "every Sunday at 18:00"),
        ("5 0 * * 6", "every Saturday at 00:05"),
        ("00 18 * * 7", "at 18:00 on Sunday"),
        ("0 18 1 * *", "at 18:00 on the first day of every month"),
        (None, "when you close them, or at a deadline that you set"),
    ],
)
def test_a_schedule_is_put_in_words_and_comes_back_unchanged(schedule, words):
    assert (str(Rhythm.of(schedule)), Rhythm.of(schedule).cron()) == (words, schedule)


def test_a_weekly_schedule_is_read_in_the_campaigns_zone(table, settings):
    page = settings.submit("Save the schedule", {"day": "5", "time": "19:30", "timezone": "America/New_York"})
    assert "Months close every Friday at 19:30." in page.text
    assert [page.value(name) for name in ("day", "time", "deadline")] == ["5", "19:30", "2027-01-08T19:30"]
    assert table.gm.get(table.path)["deadline"] == "2027-01-09T00:30:00Z"
    page.submit("Save the schedule", {"day": "none"})
    assert [table.gm.get(table.path)[name] for name in ("schedule", "deadline")] == [None, None]


def test_a_date_by_hand_outlasts_saving_the_same_schedule(table, settings):
    page = settings.submit("Save the schedule", {"day": "0", "timezone": "Europe/Berlin"})
    page = page.submit("Set the deadline", {"deadline": "2027-02-01T09:00"})
    page = page.submit("Save the schedule", {"lock_only": "true", "close_when_ready": "true"})
    campaign = table.gm.get(table.path)
    assert (campaign["deadline"], campaign["lock_only"], campaign["close_when_ready"]) == (
        "2027-02-01T08:00:00Z",
        True,
        True,
    )
    assert "Month 1 has no deadline." in page.submit("Remove it").text


@pytest.mark.parametrize(
    ("button", "typed", "complaint"),
    [
        ("Save the schedule", {"day": "cron", "schedule": "0 18 31 2 *"}, "not a cron schedule"),
        ("Save the schedule", {"day": "cron", "schedule": ""}, "Give a cron schedule"),
        ("Save the schedule", {"day": "0", "time": ""}, "Give a time"),
        ("Set the deadline", {"deadline": ""}, "Give a date and a time"),
        ("Set the deadline", {"deadline": "2026-01-01T10:00"}, "has passed"),
        ("Save the settings", {"name": " "}, "Fill this in"),
    ],
)
def test_a_mistake_changes_nothing_and_keeps_what_was_typed(table, settings, button, typed, complaint):
    before = table.gm.get(table.path)
    page = settings.submit(button, typed)
    assert (page.status, complaint in page.text) == (422, True)
    kept = [field for form in page.forms for field in form["fields"]]
    assert all([name, value] in kept for name, value in typed.items())
    assert table.gm.get(table.path) == before


def test_the_gm_renames_the_campaign_and_opens_the_books(table, settings):
    page = settings.submit("Save the settings", {"name": "<i>North", "open_books": "true"})
    assert "<i>North" in page.text
    assert table.robin.get(f"/domains/{table.saltmarch}")["treasury"] == 5000
    page.submit("Save the settings", {"open_books": "false"})
    assert "treasury" not in table.robin.get(f"/domains/{table.saltmarch}")


def test_a_deadline_every_minute_is_confirmed_first_with_the_next_five_shown(table, settings):
    page = settings.submit("Save the schedule", {"day": "cron", "schedule": "* 18 * * 0"})
    assert all(f"Sunday 10 January 2027 at 18:0{minute} (UTC)" in page.text for minute in range(5))
    assert page.submit("Save the schedule").status == 422
    other = page.submit("Save the schedule", {"confirmed": "* 18 * * 0", "schedule": "* 19 * * 0"})
    assert "at 19:04" in other.text and table.gm.get(table.path)["schedule"] is None
    saved = page.submit("Save the schedule", {"confirmed": "* 18 * * 0"})
    assert table.gm.get(table.path)["schedule"] == "* 18 * * 0"
    assert saved.submit("Save the schedule", {"lock_only": "true"}).status == 200


@pytest.mark.parametrize("schedule", ["* 18 * * 0", "0-59 18 * * 0", "*/5 18 * * 0", "0 * * * 0"])
def test_the_api_asks_too_before_a_burst_of_deadlines(table, schedule):
    for call, path, body in (
        (table.gm.patch, f"{table.path}/schedule", {"schedule": schedule}),
        (table.host.post, "/campaigns", {"name": "The North", "schedule": schedule}),
    ):
        assert call(path, body, expect=422)["detail"].count("Sunday 10 January 2027 at") == 5
        assert call(path, body | {"confirm": True})["schedule"] == schedule


@pytest.mark.parametrize("schedule", ["* * * * *", "0 * * * *", "0 9,21 * * *", "0 0 29 2 *"])
def test_the_api_takes_a_steady_schedule_as_it_is(table, schedule):
    assert table.gm.patch(f"{table.path}/schedule", {"schedule": schedule})["schedule"] == schedule
