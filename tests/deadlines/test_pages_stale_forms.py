"""The settings, the clock, undo and notes, sent from a page that the game has moved on from."""

import json

import pytest

from tests.support.cast import Table

SCHEDULE = "Save the schedule"


@pytest.fixture
def table(web):
    return Table(web, schedule="0 18 * * 0")


def campaign(table, *names):
    now = table.gm.get(table.path)
    return [now[name] for name in names]


def test_renaming_from_an_old_page_does_not_open_the_books_again(table, gm):
    table.gm.patch(table.path, {"open_books": True})
    old = gm.open(f"{table.path}/settings")
    table.gm.patch(table.path, {"open_books": False})
    old.submit("Save the settings", {"name": "The North"})
    assert campaign(table, "name", "open_books") == ["The North", False]


def test_two_new_names_clash_and_the_typing_is_kept(table, gm):
    old = gm.open(f"{table.path}/settings")
    table.gm.patch(table.path, {"name": "The South", "open_books": True})
    page = old.submit("Save the settings", {"name": "The North"})
    assert (page.status, page.value("name")) == (409, "The North")
    assert "Name is now “The South”." in page.text
    page.submit("Save the settings")
    assert campaign(table, "name", "open_books") == ["The North", True]


def test_a_tick_on_an_old_page_leaves_anothers_schedule_alone(table, gm):
    old = gm.open(f"{table.path}/settings")
    theirs = {"schedule": "0 20 * * 5", "timezone": "Europe/Berlin", "close_when_ready": True}
    table.gm.patch(f"{table.path}/schedule", theirs)
    old.submit(SCHEDULE, {"lock_only": "true"})
    assert campaign(table, *theirs, "lock_only", "deadline") == [
        *theirs.values(),
        True,
        "2027-01-08T19:00:00Z",
    ]


def test_two_new_schedules_clash(table, gm):
    old = gm.open(f"{table.path}/settings")
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 20 * * 5"})
    page = old.submit(SCHEDULE, {"day": "2"})
    assert (page.status, page.value("day"), campaign(table, "schedule")) == (409, "2", ["0 20 * * 5"])
    assert "The schedule is now “0 20 * * 5”." in page.text
    page.submit(SCHEDULE)
    assert campaign(table, "schedule") == ["0 20 * * 2"]


@pytest.mark.parametrize(
    ("path", "button", "typed"),
    [
        ("", "Extend", {}),
        ("", "Pause", {}),
        ("/settings", SCHEDULE, {"lock_only": "true"}),
        ("/settings", "Set the deadline", {"deadline": "2027-03-01T10:00"}),
        ("/settings", "Remove it", {}),
        ("/skips", "Skip ahead", {}),
        ("/notes", "Write it down", {"text": "A comet"}),
    ],
)
def test_what_is_pressed_just_after_the_close_does_not_fall_on_the_next_month(table, gm, path, button, typed):
    old = gm.open(table.path + path)
    table.close()
    before = table.gm.get(table.path), table.gm.csv(f"{table.path}/events.csv")
    page = old.submit(button, typed)
    assert (page.status, "Month 1 has closed" in page.text) == (409, True)
    assert {name: page.value(name) for name in typed} == typed
    assert (table.gm.get(table.path), table.gm.csv(f"{table.path}/events.csv")) == before


def test_a_program_can_say_which_month_it_extends(table):
    table.close()
    path, shown = f"{table.path}/extend", {"Margrave-Shown": json.dumps({"month": 1})}
    assert "Month 1 has closed" in table.gm.post(path, {"days": 1}, expect=409, headers=shown)["detail"]


def test_two_gms_who_each_grant_a_day_grant_one(table, gm):
    first, second = gm.open(table.path), gm.open(table.path)
    first.submit("Extend")
    assert "Orders for month 1 are due Monday 11 January" in second.submit("Extend").text
    assert campaign(table, "deadline") == ["2027-01-11T18:00:00Z"]


def test_the_gm_is_warned_when_resuming_would_close_the_month(table, gm):
    table.gm.patch(f"{table.path}/schedule", {"close_when_ready": True})
    assert "as soon as you resume" not in gm.open(table.path).submit("Pause").text
    for player in (table.robin, table.sam):
        player.put(f"{table.path}/months/1/ready", {"ready": True})
    assert "Every player is ready, so month 1 will close as soon as you resume." in gm.open(table.path).text


def test_an_undo_that_is_sent_just_after_a_close_takes_nothing_back(table, gm):
    table.close()
    old = gm.open(f"{table.path}/undo")
    table.close()
    page = old.submit("Undo month 1", {"reason": "A slip"})
    assert ("Month 2 has closed" in page.text, page.value("reason"), table.month) == (True, "A slip", 3)


def test_a_month_that_another_gm_has_mended_is_not_undone_a_second_time(table, gm):
    table.close()
    old = gm.open(f"{table.path}/undo")
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip"})
    table.close()
    assert "There has been another undo" in old.submit("Undo month 1", {"reason": "A slip"}).text
    assert table.month == 2


def test_the_second_of_two_gms_who_undo_is_told_of_the_first(table, gm):
    table.close()
    table.close()
    old = gm.open(f"{table.path}/undo")
    table.gm.post(f"{table.path}/months/2/undo", {"reason": "A slip"})
    text = old.submit("Undo month 2", {"reason": "A slip"}).text
    assert "another undo since you were shown this, and month 2 is open" in text and table.month == 2


def test_an_undo_page_says_that_more_has_happened_and_lists_it_once(table, gm):
    table.close()
    old = gm.open(f"{table.path}/undo")
    table.gm.post(f"{table.path}/notes", {"text": "A comet", "visibility": "secret"})
    page = old.submit("Undo month 1", {"reason": "A slip"})
    assert (page.status, "More has happened" in page.text, page.text.count("A comet")) == (409, True, 1)
    assert "is undone" in page.submit("Undo month 1", {"confirm": "true"}).text


def test_undo_and_retraction_say_what_goes_before_and_after(table, gm):
    table.close()
    for text in ("A comet", "A flood"):
        table.gm.post(f"{table.path}/notes", {"text": text, "visibility": "secret"})
    page = gm.open(f"{table.path}/undo")
    assert "2 events since then would be undone too" in page.text and "cannot be taken back" in page.text
    notes = gm.open(f"{table.path}/notes")
    assert "Take this note back for good?" in notes.html
    assert "No player can read it now" in notes.submit("Retract").text
    done = page.submit("Undo month 1", {"reason": "A slip", "confirm": "true", "dice": "new"})
    assert "With it went 2 later events" in done.text and "nobody is ready" in done.text
