"""A campaign's own table: reading it, changing it, and what becomes of it."""

import json
from dataclasses import replace

import pytest

from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from seeds.events import stock_events
from tests.support.cast import Client, Table
from tests.support.event_table import RAVENS, TOLL, add, events, exported
from tests.support.random_campaign import download

STOCK = stock_events().by_key


@pytest.fixture
def path(table):
    return f"{table.path}/event-table"


def upgrade(web):
    web.serve(replace(web.server, stock_events=lambda: EventTable([TableEvent(**RAVENS)])))


def test_the_stock_table_is_sound_in_a_new_campaign(table, path):
    listed = table.gm.get(f"{path}?limit=1000")
    assert (listed["events"], listed["missing"], listed["changed"]) == (len(STOCK), 0, 0)
    assert {(each["origin"], *each["faults"]) for each in listed["items"]} == {("stock",)}


def test_no_upgrade_changes_a_table_that_is_in_use(web):
    book, frontier, edited = Table(web), Table(web, preset="frontier"), Table(web)
    edited.gm.patch(f"{edited.path}/event-table/events/hail", {"on": False})
    upgrade(web)
    assert [events(each).keys() for each in (book, frontier, edited)] == [
        {"ravens"},
        STOCK.keys(),
        STOCK.keys(),
    ]
    assert frontier.gm.post(f"{frontier.path}/event-table/restore", {})["added"] == ["Ravens"]


def test_an_event_is_added_changed_switched_and_deleted(table, path):
    made = add(table, RAVENS, key=None, title="Hail")
    one = f"{path}/events/hail-2"
    assert table.gm.put(one, made["event"] | {"weight": 3})["event"]["weight"] == 3
    assert table.gm.patch(one, {"on": False})["event"] == made["event"] | {"weight": 3, "on": False}
    assert table.gm.delete(one)["removed"] == ["Hail"]
    table.gm.get(one, expect=404)
    lines = [each["text"] for each in table.gm.csv(f"{table.path}/events.csv")][-4:]
    assert lines == [
        f"In the event table: “Hail” is {it}." for it in ("added", "changed", "changed", "deleted")
    ]


def test_a_key_is_neither_taken_twice_nor_changed(table, path):
    assert "“Hail” has the key hail already" in add(table, RAVENS, 409, key="hail")["detail"]
    assert "keeps its key" in table.gm.put(f"{path}/events/hail", RAVENS, expect=422)["detail"]


def test_a_search_finds_words_anywhere_in_an_event(table):
    add(table, RAVENS, hook="A xebec’s cargo")
    add(table, TOLL)
    assert list(events(table, q="XEBEC'S gather")) == ["ravens"]
    assert list(events(table, q="boots drying wade")) == ["toll"]
    assert list(events(table, only="follow_ups", q="ravens")) == ["ravens"]
    assert list(events(table, only="dilemmas", q="ravens")) == []


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"leads_to": {"key": "ravens", "months": 1}}, "for ever: ravens → ravens"),
        ({"leads_to": {"key": "crows", "months": 1}}, "leads to crows, and no event has that key"),
        ({"outcomes": [{"roll": {"results": {"1": [{"reveal": "d0"}]}}}]}, "no domain with the id d0"),
        ({"outcomes": [{"clock": "c0"}]}, "no clock with the id c0"),
        ({"outcomes": [{"troops": {"count": 1, "kit": ["laser"]}}]}, "laser"),
        ({"when": {"structures": ["palace"]}}, "no structure called “palace”"),
        ({"when": {"structures": ["fort"]}}, "“outpost or fort”"),
        ({"when": {"months": [13]}}, "12 months, and no month 13"),
        ({"outcomes": [{"news": "x" * 9_000}]}, "8,000 bytes"),
        ({"title": "\u202eRavens"}, "U+202E"),
    ],
)
def test_what_could_not_work_is_refused_when_saved(table, change, told):
    assert told in add(table, RAVENS, 422, **change)["detail"]
    assert "ravens" not in events(table)


def test_a_follow_up_is_not_deleted_from_under_its_event(table, path):
    told = table.gm.delete(f"{path}/events/subsidence", expect=409)["detail"]
    assert told.startswith("“Page sixty” follows from “Neighbours below”.")


def test_the_last_event_stays(web, table, path):
    upgrade(web)
    assert "at least one event" in table.gm.delete(f"{path}/events/ravens", expect=422)["detail"]


def test_a_stock_event_comes_back_with_its_follow_up_and_leaves_the_rest(table, path):
    add(table, RAVENS)
    table.gm.patch(f"{path}/events/hail", {"on": False})
    for key in ("dwarves", "subsidence", "murrain"):
        table.gm.delete(f"{path}/events/{key}")
    assert table.gm.post(f"{path}/restore", {"keys": ["dwarves"]})["added"] == [
        "Neighbours below",
        "Page sixty",
    ]
    assert table.gm.post(f"{path}/restore")["added"] == ["Murrain"]
    assert table.gm.post(f"{path}/restore", {"changed": True})["replaced"] == ["Hail"]
    assert list(events(table, only="own")) == ["ravens"]
    table.gm.post(f"{path}/restore", {"keys": ["ravens"]}, expect=404)


def test_a_change_is_held_to_the_version_that_was_shown(table, path):
    shown = {"Margrave-Shown": json.dumps({"version": add(table, RAVENS)["version"]})}
    table.gm.put(f"{path}/events/ravens", RAVENS | {"weight": 1}, headers=shown)
    table.gm.put(f"{path}/events/ravens", RAVENS | {"weight": 2}, headers=shown, expect=409)
    assert events(table)["ravens"]["weight"] == 1


def test_an_undo_keeps_the_table_and_marks_a_row_whose_domain_it_took(table, path):
    table.close()
    den = table.domain("Wolfden", hidden=True)
    add(table, RAVENS, outcomes=[{"reveal": den}])
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon", "confirm": True})
    assert table.gm.get(f"{path}/events/ravens")["faults"] == [
        f"This campaign has no domain with the id {den}."
    ]
    assert not table.gm.patch(f"{path}/events/ravens", {"on": False})["event"]["on"]


def test_an_archive_carries_the_table_to_a_campaign_with_new_ids(web, table):
    add(table, RAVENS, outcomes=[{"reveal": table.domain("Wolfden", hidden=True)}])
    table.gm.delete(f"{table.path}/event-table/events/hail")
    before = exported(table)
    made = table.host.post("/campaigns/import", content=download(table))
    assert made["id"] != table.id
    table.gm, table.path = Client(web, made["gm_token"]), f"/campaigns/{made['id']}"
    assert exported(table) == before
    assert b'reveal ""Wolfden""' in before
