"""Scheduled events, and the desk's line for what a close drops."""

import pytest

from domains.rules.base import limits
from tests.support.coming import drops, move_a_clock_that_is_gone, schedule, scheduled, windfalls
from tests.support.post import WHY, conquer, petition, shown, undo

GIFT = [{"money": 7}]


def at(table, event):
    return f"{table.path}/scheduled/{event['id']}"


def skip(table, months):
    table.gm.post(f"{table.path}/skips", {"months": months, "stop_at_trouble": False})


@pytest.mark.parametrize(
    ("rhythm", "months", "then"),
    [({}, [2], []), ({"every": 2}, [2, 4, 6], [8]), ({"every": 2, "until": 5}, [2, 4], [])],
)
def test_an_event_strikes_once_or_repeats(table, rhythm, months, then):
    schedule(table, GIFT, 2, domain_id=table.ashford, text="The fair", **rhythm)
    skip(table, 6)
    assert windfalls(table, table.ashford) == [(month, 7) for month in months]
    assert [each["month"] for each in scheduled(table)] == then
    assert "The fair" in table.robin.get(f"/domains/{table.ashford}/reports/2")["text"]


@pytest.mark.parametrize(("among", "struck"), [("all", [1, 1, 1]), ("players", [1, 0, 0])])
def test_a_group_is_taken_as_it_stands_at_the_close(table, among, struck):
    schedule(table, GIFT, among=among)
    lair = table.domain("Lair", hidden=True)
    table.gm.delete(f"{table.path}/players/{table.sam.id}")
    table.close()
    assert [len(windfalls(table, each)) for each in (table.ashford, table.saltmarch, lair)] == struck


def test_with_no_domain_only_the_gms_read_the_text_and_everybody_the_news(table):
    schedule(table, [{"news": "A comet"}], text="Remember the cult")
    table.gm.patch(table.path, {"open_books": True})
    table.close()
    read = [each.raw("GET", f"{table.path}/events.csv").text for each in (table.gm, table.robin)]
    assert [("A comet" in text, "the cult" in text) for text in read] == [(True, True), (True, False)]


def test_an_event_stays_with_a_domain_that_is_conquered(table):
    schedule(table, GIFT, domain_id=table.ashford)
    conquer(table, table.saltmarch, table.ashford)
    table.close()
    assert windfalls(table, table.ashford) == [(1, 7)]


def test_a_gm_changes_and_cancels_an_event(table):
    event = schedule(table, GIFT, 3, domain_id=table.ashford, every=2, until=9)
    assert (event["rhythm"], event["lines"][0]["text"]) == (
        "Every 2 months until month 9",
        "The treasury gains 7s.",
    )
    change = {"month": 1, "every": None, "domain_ids": [table.saltmarch, table.ashford]}
    changed = table.gm.patch(at(table, event), change, headers=shown(month=1, strikes=3))
    assert (changed["until"], changed["befalls"]) == (None, "Saltmarch and Ashford")
    assert [changed] == scheduled(table)
    assert "needs a domain" in table.gm.patch(at(table, event), {"domain_id": None}, expect=422)["detail"]
    table.gm.delete(at(table, event), headers=shown(strikes=3), expect=409)
    table.gm.delete(at(table, event))
    table.close()
    assert windfalls(table, table.ashford) == []
    table.gm.get(at(table, event), expect=404)


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"month": 1}, 422, "Month 1 has closed"),
        ({"text": ""}, 422, "Say what happens"),
        ({"until": 9}, 422, "how many months lie between"),
        ({"month": 5, "every": 1, "until": 4}, 422, "cannot end in month 4"),
        ({"every": 0}, 422, "every"),
        ({"among": "all", "domain_id": "d1"}, 422, "only one of"),
        ({"domain_ids": ["nothing"]}, 404, "no domain with the id nothing"),
        ({"among": "all", "outcomes": [{"reveal": "nothing"}]}, 404, "no domain with the id nothing"),
        ({"among": "all", "outcomes": [{"troops": {"count": 1, "kit": ["laser"]}}]}, 422, "laser"),
    ],
)
def test_an_event_that_cannot_strike_is_refused(table, fields, status, words):
    table.close()
    assert words in schedule(table, expect=status, **{"text": "Rain"} | fields)["detail"]
    assert scheduled(table) == []


def test_a_campaign_has_a_limit_of_scheduled_events(table, monkeypatch):
    monkeypatch.setattr(limits, "SCHEDULED", 1)
    schedule(table, text="Rain")
    assert "at most 1 scheduled" in schedule(table, text="Snow", expect=422)["detail"]


def test_dated_answers_are_listed_among_them_and_are_taken_back_on_their_petition(table):
    schedule(table, month=3, text="=Rain")
    asked = [petition(table), petition(table)]
    table.gm.post(f"{asked[0]}/answer", {"text": "Gold", "outcomes": GIFT, "month": 4})
    table.gm.post(f"{asked[1]}/answer", {"text": "Only words", "month": 2})
    first, _, last = listed = scheduled(table)
    assert [(each["text"], each["petitioner"]) for each in listed] == [
        ("Only words", "Robin"),
        ("=Rain", None),
        ("Gold", "Robin"),
    ]
    assert asked[0].endswith(last["petition_id"])
    assert [row["text"] for row in table.gm.csv(f"{table.path}/scheduled.csv")] == [
        "Only words",
        "'=Rain",
        "Gold",
    ]
    for answer in (first, last):
        assert "Take it back" in table.gm.delete(at(table, answer), expect=409)["detail"]
        table.gm.patch(at(table, answer), {"month": 9}, expect=409)
    for each in asked:
        table.gm.delete(f"{each}/answer")
    assert len(scheduled(table)) == 1


def test_undo_puts_a_repeating_event_back_to_its_month(table):
    before = schedule(table, GIFT, among="all", every=3, until=4)
    table.close()
    undo(table)
    assert scheduled(table) == [before]


def test_what_a_close_drops_reaches_the_desk_and_leaves_it_after_three_months(table):
    move_a_clock_that_is_gone(table)
    table.close()
    (item,) = drops(table)
    assert item["text"] == "The outcome “clock” of “Drums” is dropped. The clock that it would move is gone."
    assert item["optional"]
    skip(table, 2)
    assert drops(table) == [item]
    table.close()
    assert drops(table) == []
    undo(table)
    assert drops(table) == [item]


def test_a_drop_that_repeats_is_told_once_and_stays_dismissed(table):
    move_a_clock_that_is_gone(table, every=1)
    skip(table, 2)
    (item,) = drops(table)
    for status in (204, 404):
        table.gm.delete(f"{table.path}/drops/{item['subject_id']}", expect=status)
    table.close()
    assert drops(table) == []
    skip(table, 8)
    assert len(drops(table)) == 1


def test_many_drops_of_one_close_are_one_item_and_an_undo_takes_it_back(table):
    ruins = [table.domain(f"Ruin {number}") for number in range(4)]
    schedule(table, GIFT, domain_ids=ruins, every=1)
    for each in ruins:
        table.gm.patch(f"/domains/{each}", {"status": "retired", **WHY})
    table.close()
    (item,) = drops(table)
    assert item["text"].endswith("Ruin 0 is retired. The month’s events have 3 more lines of this kind.")
    table.close()
    assert drops(table) == [item]
    for _ in range(2):
        undo(table)
    assert drops(table) == []


def test_all_in_play_passes_over_a_still_domain_unless_it_is_named(table):
    peak = table.domain("A dragon's peak", siz=1, stance="still")
    assert "dragon" not in str(schedule(table, GIFT, among="all"))
    table.close()
    assert [len(windfalls(table, each)) for each in (table.ashford, peak)] == [1, 0]
    schedule(table, GIFT, 2, domain_id=peak)
    table.close()
    assert len(windfalls(table, peak)) == 1


def test_none_of_its_domains_may_pay_itself_on_any_face_of_a_die(table):
    toll = {"effect": {"name": "Toll", "months": 2, "payment": {"to": table.saltmarch, "amount": 5}}}
    rolled = [{"roll": {"results": {"1": [toll]}}}]
    refusal = schedule(table, rolled, domain_ids=[table.ashford, table.saltmarch], expect=422)
    assert "cannot pay itself" in refusal["detail"]
