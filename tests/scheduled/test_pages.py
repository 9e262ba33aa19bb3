"""The page of what is coming, without JavaScript."""

import pytest

from tests.support.coming import clocks, drops, move_a_clock_that_is_gone, schedule, scheduled, start_clock
from tests.support.post import petition, undo
from tests.support.reader import Reader

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture
def coming(table, web):
    reader = Reader(web).join(table, table.gm)
    return lambda: reader.open(f"{table.path}/coming")


def test_a_gm_schedules_an_event_changes_it_and_cancels_it(table, coming):
    page = coming().submit("Months of tax", {"text": "<b>Winter</b>", "month": "2", "every": "6"})
    page = page.submit("Schedule it", {"outcomes.0.tax_months": "-0.5"})
    assert (page.status, "Tick at least one domain." in page.text) == (422, True)
    page = page.submit("Schedule it", {"among": "players", "domain_ids": table.saltmarch})
    assert (
        "February, year 1 Every player’s domain Every 6 months <b>Winter</b> The treasury loses 1,500s"
        in page.text
    )
    assert "Month 8 August, year 1 Again: <b>Winter</b>" in page.text

    form = page.follow("Edit")
    assert "At the close of month 2, by today’s figures For Ashford." in form.text
    form.submit("Remove").submit("Save the event", {"every": "", "among": "none"})
    (event,) = scheduled(table)
    assert (event["outcomes"], event["every"], event["among"], event["month"]) == ([], None, None, 2)
    assert "Nothing is planned" in coming().submit("Cancel the event").text


def test_an_old_form_keeps_what_the_close_and_another_gm_have_changed(table, coming):
    event = schedule(table, [{"money": 5}], domain_id=table.ashford, every=2, text="Fair")
    form = coming().follow("Edit")
    table.close()
    table.gm.patch(f"{table.path}/scheduled/{event['id']}", {"outcomes": [{"money": 6}], "among": "all"})
    clash = form.submit("Save the event", {"outcomes.0.money": "8"})
    assert (clash.status, "Its outcomes have changed." in clash.text) == (409, True)
    clash.submit("Save the event", {"text": "Market"})
    (event,) = scheduled(table)
    assert [event[name] for name in ("month", "among", "text", "outcomes")] == [
        3,
        "all",
        "Market",
        [{"money": 8}],
    ]


def test_the_words_for_an_event_that_has_struck_meanwhile_are_kept(table, coming):
    schedule(table, text="Rain")
    form = coming().follow("Edit")
    table.close()
    page = form.submit("Save the event", {"text": "A long ballad"})
    assert ("It may have struck" in page.text, "A long ballad" in page.text) == (True, True)


def test_a_dated_answer_leads_to_its_petition(table, coming):
    asked = petition(table)
    table.gm.post(f"{asked}/answer", {"text": "In spring", "month": 3})
    assert coming().follow("The petition from Robin").path == asked


def test_a_gm_runs_a_clock_by_hand(table, coming):
    page = coming().submit("Start the clock", {"name": "Doom", "segments": "2", "pace": "0"})
    assert "It waits for something to move it." in page.text
    old, page = coming(), page.submit("+1")
    stale = old.submit("+1")
    assert (stale.status, "has moved to 1 of 2 meanwhile" in stale.text) == (409, True)
    page = page.submit("+1")
    assert "This close Doom strikes." in page.text
    page = page.submit("Strike now").submit("Start again")
    page = page.follow("Edit").submit("Save the clock", {"pace": "3", "shown": "true"})
    assert [(each["filled"], each["pace"], each["shown"]) for each in clocks(table)] == [(0, 3, True)]
    page.submit("Remove")
    assert clocks(table) == []


def test_the_form_for_outcomes_offers_a_clock_only_once_there_is_one(table, coming):
    assert "Move a clock" not in coming().text
    doom = start_clock(table, "Doom")["id"]
    page = coming().submit("Move a clock", {"among": "none"})
    page = page.submit(
        "See what will happen", {"outcomes.0.clock.clock_id": doom, "outcomes.0.clock.by": "2"}
    )
    assert "The clock “Doom” moves on to 2 of 4." in page.text
    assert "It strikes at the close of month 2." in page.submit("Schedule it").text


def test_a_player_sees_a_shown_dial_on_their_overview_until_soon_after_it_ends(table, web):
    robin = Reader(web).join(table, table.robin)
    assert "Clocks" not in robin.open(table.path).text
    start_clock(table, "Doom")
    start_clock(table, "Winter", 2, filled=1, shown=True, text="Wolves")
    page = robin.open(table.path).html
    assert 'role="img" aria-label="Winter: 1 of 2 segments filled"' in page
    assert ("Doom" in page, "Wolves" in page) == (False, False)
    for seen in (True, True, False):
        table.close()
        assert ("Winter: struck in month 1" in robin.open(table.path).html) == seen


def test_a_gm_dismisses_a_drop_on_the_desk(table, web):
    move_a_clock_that_is_gone(table)
    table.close()
    desk = Reader(web).join(table, table.gm).open(table.path)
    assert "The clock that it would move is gone." in desk.follow("That month’s events").text
    desk.submit("Dismiss")
    assert drops(table) == []


def test_an_archived_campaign_shows_what_is_coming_with_no_forms(table, coming):
    start_clock(table)
    schedule(table, text="Rain")
    table.gm.post(f"{table.path}/archive")
    page = coming()
    assert "Rain" in page.text
    assert [form["action"].rpartition("/")[2] for form in page.forms] == ["search", "reopen"]


def test_a_gm_ticks_in_a_frozen_month_and_sees_only_the_dial_as_a_player(table, coming):
    start_clock(table, "Winter", shown=True)
    start_clock(table, "Doom")
    table.close()
    undo(table)
    reader = coming().submit("+1").reader
    view = reader.open(f"{table.path}/players").submit("View as Robin")
    assert ("Winter: 1 of 4" in view.html, "Doom" in view.html) == (True, False)
    reader.open(f"{table.path}/coming", expect=403)


def test_a_clock_that_ended_months_ago_is_behind_a_link(table, coming):
    table.gm.post(f"{table.path}/clocks", {"name": "The comet", "segments": 2, "filled": 2})
    for _ in range(2):
        table.close()
    assert "The comet" in coming().text
    table.close()
    later = coming()
    assert "The comet" not in later.text
    assert "Struck in month 1" in later.follow("Show 1 clock that ended earlier").text
