"""Clocks, through the API."""

import pytest

from domains.rules.base import limits
from domains.rules.dice.sources import SeededDice
from tests.support.cast import Table
from tests.support.coming import clocks, drops, schedule, scheduled, start_clock, windfalls
from tests.support.gazette import words
from tests.support.post import WHY, petition, shown, undo
from tests.support.random_campaign import arrive, download


def at(table, clock, end=""):
    return f"{table.path}/clocks/{clock['id']}{end}"


def filled(table):
    return [each["filled"] for each in clocks(table)]


def test_a_clock_fills_strikes_and_ends(table):
    aim = {"domain_id": table.ashford, "text": "They come.", "outcomes": [{"money": 9}]}
    clock = start_clock(table, segments=2, **aim)
    assert (clock["prospect"], clock["befalls"]) == ("It strikes at the close of month 2.", "Ashford")
    for _ in range(3):
        table.close()
    assert windfalls(table, table.ashford) == [(2, 9)]
    assert "They come." in table.robin.get(f"/domains/{table.ashford}/reports/2")["text"]
    assert table.gm.get(at(table, clock))["reading"] == "Struck in month 2"
    assert "has ended" in table.gm.post(at(table, clock, "/move"), {"by": -1}, expect=409)["detail"]
    assert table.gm.patch(at(table, clock), {"segments": 5})["ended"] == 2
    assert table.gm.patch(at(table, clock), {"filled": 0})["outlook"]["likely"] == 8


def test_a_player_gets_only_the_dial_of_a_shown_clock(table):
    secret = start_clock(table, "Doom")
    clock = start_clock(
        table, shown=True, pace=6, domain_id=table.ashford, outcomes=[{"siz": -1}], text="Fire"
    )
    table.close()
    dial = {"name": "The goblins muster", "segments": 4, "filled": 1, "ended": None}
    assert clocks(table, table.robin) == [dial | {"id": clock["id"], "reading": "1 of 4 segments filled"}]
    assert [table.robin.get(at(table, clock))] == clocks(table, table.robin)
    table.robin.get(at(table, secret), expect=404)
    told = [row["text"] for row in table.sam.csv(f"{table.path}/events.csv") if row["kind"] == "clock"]
    assert sorted(told) == [
        "A clock is running: “The goblins muster” stands at 0 of 4.",
        "The clock “The goblins muster” moves on to 1 of 4.",
    ]
    table.gm.patch(at(table, clock), {"shown": False})
    assert clocks(table, table.robin) == []


def test_the_gazette_and_the_digest_tell_of_clocks(table):
    start_clock(table, "Doom", 2)
    start_clock(table, "Winter", 2, shown=True)
    for _ in range(2):
        table.close()
    assert "1 of 2" in words(table, 1) and "0 of 2" not in words(table, 1)
    assert ("“Winter”" in words(table, 2), "2 of 2" in words(table, 2), "Doom" in words(table, 2)) == (
        1,
        0,
        0,
    )
    assert "The clock “Doom” strikes." in table.gm.get(f"{table.path}/digest")["elsewhere"]


def test_its_die_comes_from_the_gms_seed_and_falls_alike_after_an_undo(table):
    started = [start_clock(table, f"Clock {number}", pace=3) for number in range(6)]
    table.close()
    dice = SeededDice(bytes.fromhex(table.gm.get(f"{table.path}/months/1/dice")["gm_seed"]))
    moved = [int(dice.roll(f"{each['id']}/clock/1", 6) <= 3) for each in started]
    assert filled(table) == moved
    assert "/clock/" not in table.robin.raw("GET", f"{table.path}/months/1/dice").text
    undo(table)
    assert filled(table) == [0] * 6
    table.close()
    assert filled(table) == moved


def test_an_answer_that_fills_a_clock_tells_the_player_nothing_and_leaves_it_for_the_close(table):
    clock = start_clock(table, "Doom", pace=0, domain_id=table.saltmarch, outcomes=[{"money": 9}])
    asked = petition(table)
    table.gm.post(
        f"{asked}/answer", {"text": "Yes", "outcomes": [{"clock": {"clock_id": clock["id"], "by": 9}}]}
    )
    assert "Doom" not in table.robin.raw("GET", asked).text
    assert (clocks(table)[0]["due"], windfalls(table, table.saltmarch)) == (True, [])
    table.close()
    assert windfalls(table, table.saltmarch) == [(1, 9)]


def test_a_gm_has_a_full_clock_strike_at_once_and_only_once(table):
    ruin = table.domain("Ruin")
    aim = {"domain_ids": [table.ashford, ruin], "outcomes": [{"money": 9}, {"attack": 5}]}
    clock = start_clock(table, pace=0, filled=3, repeats=True, **aim)
    table.gm.patch(f"/domains/{ruin}", {"status": "retired", **WHY})
    assert "stands at 3 of 4" in table.gm.post(at(table, clock, "/strike"), expect=409)["detail"]
    table.gm.post(at(table, clock, "/move"))
    happened = table.gm.post(at(table, clock, "/strike"))
    assert (len(happened["battle_ids"]), happened["for_gms"][0]) == (
        1,
        "The clock “The goblins muster” strikes, and starts again.",
    )
    table.gm.post(at(table, clock, "/strike"), expect=409)
    assert (filled(table), windfalls(table, table.ashford), windfalls(table, ruin)) == ([0], [(1, 9)], [])
    table.assert_ledgers_balance()


def test_two_gms_cannot_both_tick_from_one_reading_but_can_edit_different_fields(table):
    clock, bea = start_clock(table), table.player("Bea", role="gm")
    table.gm.post(at(table, clock, "/move"), headers=shown(filled=0))
    refused = bea.post(at(table, clock, "/move"), headers=shown(filled=0), expect=409)
    assert "has moved to 1 of 4 meanwhile" in refused["detail"]
    both = bea.patch(at(table, clock), {"name": "War", "filled": 0}, headers=shown(filled=0))
    assert (both["name"], both["filled"]) == ("War", 1)


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"segments": 1}, 422, "segments"),
        ({"segments": 25}, 422, "segments"),
        ({"pace": 7}, 422, "pace"),
        ({"filled": 5}, 422, "4 segments cannot have 5 filled"),
        ({"outcomes": [{"money": 5}]}, 422, "needs a domain"),
        ({"outcomes": [{"roll": {"results": {"1": [{"clock": "nothing"}]}}}]}, 404, "no clock with the id"),
        ({"domain_id": "nothing"}, 404, "no domain with the id"),
    ],
)
def test_a_clock_that_cannot_run_is_refused(table, fields, status, words):
    assert words in start_clock(table, expect=status, **fields)["detail"]
    assert clocks(table) == []


def test_the_clocks_of_another_campaign_are_out_of_reach(table, web):
    theirs = start_clock(Table(web))
    schedule(table, [{"clock": theirs["id"]}], expect=404)
    table.gm.post(at(table, theirs, "/move"), expect=404)


def test_a_campaign_has_a_limit_of_clocks(table, monkeypatch):
    monkeypatch.setattr(limits, "CLOCKS", 1)
    start_clock(table)
    assert "at most 1 clocks" in start_clock(table, expect=422)["detail"]


def test_the_preview_follows_each_face_from_the_same_reading(table):
    push = [{"clock": start_clock(table, "Doom")["id"]}]
    body = {"outcomes": [{"roll": {"results": {"1": push, "2": push}}}]}
    lines = table.gm.post(f"/domains/{table.ashford}/outcomes/preview", body)["lines"]
    assert [each["text"] for each in lines[1::2]] == ["The clock “Doom” moves on to 1 of 4."] * 2
    assert filled(table) == [0]


def test_undo_takes_back_a_strike_and_the_hand_that_moved_it_since(table):
    clock = start_clock(table, filled=3, repeats=True, domain_id=table.ashford, outcomes=[{"money": 9}])
    table.close()
    table.gm.post(at(table, clock, "/move"), {"by": 2})
    assert "moves on to 2 of 4" in table.gm.post(f"{table.path}/months/1/undo", WHY, expect=409)["detail"]
    undo(table)
    assert (filled(table), table.books(table.ashford)["treasury"]) == ([3], 5000)


def test_an_import_with_new_ids_keeps_clocks_and_events_tied_to_each_other_and_their_domains(table):
    both = [table.ashford, table.saltmarch]
    clock = start_clock(table, pace=0, domain_ids=both, outcomes=[{"money": 9}])
    schedule(table, [{"clock": {"clock_id": clock["id"], "by": 2}}, {"money": 1}], domain_ids=both, every=1)
    table.close()
    table.gm, table.path = arrive(table.host, download(table))
    domains = scheduled(table)[0]["domain_ids"]
    assert (clocks(table)[0]["domain_ids"], set(domains) & set(both)) == (domains, set())
    table.close()
    assert (windfalls(table, domains[1]), drops(table)) == ([(1, 1), (2, 1), (2, 9)], [])


def test_the_csv_has_every_clock_and_keeps_text_as_text(table):
    start_clock(table, "=Doom", among="all", outcomes=[{"money": -5}])
    (row,) = table.gm.csv(f"{table.path}/clocks.csv")
    assert [row[name] for name in ("name", "likely_month", "among", "lines", "outcomes")] == [
        "'=Doom",
        "4",
        "all",
        "The treasury loses 5s.",
        '[{"money":-5}]',
    ]
