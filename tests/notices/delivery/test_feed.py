"""The calendar of deadlines."""

from datetime import UTC, datetime

from icalendar import Calendar


def test_the_feed_lists_the_coming_deadlines_until_its_member_leaves(table, web):
    table.gm.patch(table.path, {"name": "Salt; Iron, and\\ Fire"})
    url = table.robin.post(f"{table.path}/feed")["url"].removeprefix("https://marches.example")
    events = Calendar.from_ical(web.request("GET", url).content).walk("VEVENT")
    assert [event["dtstart"].dt for event in events[:2]] == [
        datetime(2027, 1, day, 18, tzinfo=UTC) for day in (10, 17)
    ]
    assert events[0]["summary"].startswith("Salt; Iron, and\\ Fire: orders for")
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    assert web.request("GET", url).status_code == 404


def test_a_paused_campaigns_feed_has_a_component_and_no_deadline(table, web):
    url = table.robin.post(f"{table.path}/feed")["url"].removeprefix("https://marches.example")
    table.gm.post(f"{table.path}/pause")
    (zone,) = Calendar.from_ical(web.request("GET", url).content).subcomponents
    (rule,) = zone.subcomponents
    assert (zone.name, zone["tzid"], rule.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert set(rule) == {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"}
