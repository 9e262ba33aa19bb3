"""Corrections, money, bad input and repeated requests."""

import pytest

from domains.rules.base import limits


def test_a_correction_is_logged_with_who_and_why(table):
    fix = {"siz": 7, "treasury": 120, "reason": "As played on Friday"}
    assert table.gm.patch(f"/domains/{table.ashford}", fix)["populace"] == 7500
    lines = table.robin.get(f"/domains/{table.ashford}/events?kind=correction")["items"]
    assert [(line["actor"], line["reason"], line["amount"]) for line in lines] == [
        ("GM", "As played on Friday", None),
        ("GM", "As played on Friday", -4880),
    ]
    assert "Friday" not in table.sam.raw("GET", f"{table.path}/events").text
    table.assert_ledgers_balance()


def test_money_is_granted_taken_and_sent_but_never_overdrawn(table):
    grants, transfers = (f"/domains/{table.ashford}/{what}" for what in ("grants", "transfers"))
    table.gm.post(grants, {"amount": 500, "reason": "Loot"})
    table.gm.post(grants, {"amount": -100, "reason": "A fine"})
    table.robin.post(transfers, {"to": table.saltmarch, "amount": 400})
    refusal = table.robin.post(transfers, {"to": table.saltmarch, "amount": 5001}, expect=422)
    assert refusal["detail"] == "That takes 5,001s, and Ashford has 5,000s."
    table.robin.post(transfers, {"to": table.ashford, "amount": 1}, expect=422)
    table.gm.post(grants, {"amount": limits.MONEY, "reason": "Too much"}, expect=422)
    assert [table.books(each)["treasury"] for each in (table.ashford, table.saltmarch)] == [5000, 5400]
    table.assert_ledgers_balance()


def test_a_request_sent_six_times_with_one_key_happens_once(table):
    grants, loot = f"/domains/{table.ashford}/grants", {"amount": 500, "reason": "Loot"}
    assert {table.gm.post(grants, loot, key="loot")["treasury"] for _ in range(6)} == {5500}
    assert table.books(table.ashford)["treasury"] == 5500
    assert (
        "different request" in table.gm.post(grants, loot | {"amount": 5}, key="loot", expect=422)["detail"]
    )
    assert len({table.host.post("/campaigns", {"name": "Twice"}, key="k")["id"] for _ in range(6)}) == 1


@pytest.mark.parametrize("status", ["razed", "retired"])
def test_a_domain_out_of_play_keeps_its_history_and_stands_still(table, status):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 20})
    table.order(table.ashford, "taxation")
    table.gm.patch(f"/domains/{table.ashford}", {"status": status, "reason": "The end"})
    table.close()
    rows = table.robin.csv(f"/domains/{table.ashford}/history.csv")
    assert [(row["focus"], row["treasury_end"]) for row in rows] == [("taxation", "8000"), ("", "8000")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"siz": 21}, "siz"),
        ({"siz": True}, "siz"),
        ({"treasury": -1}, "treasury"),
        ({"treasury": 1.5}, "treasury"),
        ({"treasury": limits.MONEY + 1}, "treasury"),
        ({"name": " "}, "name"),
        ({"name": "x" * 121}, "120"),
        ({"name": "a\x00b"}, "name"),
        ({"tresury": 5}, "tresury: is not a known field"),
        ({"name": "ASHFORD"}, "already has a domain called Ashford"),
    ],
)
def test_a_bad_domain_is_refused_with_the_cause(table, change, cause):
    reply = table.gm.raw("POST", f"{table.path}/domains", {"name": "Low Fen", "siz": 1} | change)
    assert reply.status_code in (409, 422)
    assert cause in reply.json()["detail"]
    assert len(table.gm.get(f"{table.path}/domains")["items"]) == 2


@pytest.mark.parametrize(
    ("body", "kind", "status", "cause"),
    [
        (b'{"name": ', "application/json", 422, "not valid JSON"),
        (b'{"name": "\\ud800", "siz": 1}', "application/json", 422, "name"),
        (b'{"name": "A", "siz": 1}', "application/x-www-form-urlencoded", 422, "Content-Type"),
        (b" " * (limits.BODY_BYTES + 1), "application/json", 413, "1 MB"),
    ],
    ids=["cut short", "lone surrogate", "not sent as JSON", "too large"],
)
def test_an_unreadable_body_is_refused_with_the_cause(table, body, kind, status, cause):
    path = f"{table.path}/domains"
    assert cause in table.gm.post(path, content=body, headers={"Content-Type": kind}, expect=status)["detail"]


@pytest.mark.parametrize(
    "what", ["domains", "events", "events?newest_first=true", "players", "months/1/orders"]
)
def test_pages_add_up_to_the_whole_list(table, what):
    table.domain("Low Fen")
    path = f"{table.path}/{what}{'&' if '?' in what else '?'}"
    paged, cursor = [], 0
    while cursor is not None:
        page = table.gm.get(f"{path}limit=2&cursor={cursor}")
        paged, cursor = paged + page["items"], page["next_cursor"]
    assert paged == table.gm.get(path)["items"]
    assert len(paged) > 2
