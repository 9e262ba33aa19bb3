"""Outcomes by the API: now, in a preview, and at a later close."""

import re

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.dice.published import PublishedDice, discrepancies
from domains.rules.dice.sources import SeededDice
from tests.support.armies import enlist, march
from tests.support.coming import schedule
from tests.support.outcomes import cancel, date, one_of_each
from tests.support.random_campaign import arrive, download, everything

COIN = {"roll": {"die": 2, "results": {"1": [{"money": 10}], "2": [{"money": 20}]}}}


def happen(table, outcomes, domain_id=None, expect=None, end="", **fields):
    path = f"/domains/{domain_id or table.ashford}/outcomes{end}"
    return table.gm.post(path, {"outcomes": outcomes, **fields}, expect=expect)


def heard(table, member):
    return [each["text"] for each in member.get(f"{table.path}/events?limit=1000")["items"]]


def treasury(table):
    return table.books(table.ashford)["treasury"]


def test_every_kind_happens_in_one_call_and_an_undo_takes_it_back(table):
    table.close()
    before = table.books(table.ashford)
    happened = happen(table, one_of_each(table.saltmarch), reason="An eventful week")
    assert happened["lines"][:3] == [
        "The treasury loses 200s.",
        "The treasury gains 1,500s, half a month’s tax.",
        "SIZ rises from 5 to 6.",
    ]
    assert set(happened["lines"]) <= set(heard(table, table.robin))
    assert "Ashford grows to SIZ 6." in heard(table, table.sam)
    table.assert_ledgers_balance()
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A dream", "confirm": True})
    assert table.books(table.ashford) == before
    assert table.gm.get(f"{table.path}/battles")["items"] == []


def test_a_price_is_refused_whole_with_the_shortfall(table, server):
    before = everything(server)
    outcomes = [{"siz": 1}, {"money": -5200}]
    told = "That takes 5,200s, and Ashford has 5,000s. It is 200s short."
    assert happen(table, outcomes, price=True, expect=422)["detail"] == told
    assert happen(table, outcomes, price=True, end="/preview")["refusal"] == told
    assert everything(server) == before


def test_a_preview_goes_down_every_face_and_changes_nothing(table, server):
    lair, before = table.domain("Wolfden", hidden=True), everything(server)
    lines = happen(table, [COIN, {"reveal": lair}], end="/preview")["lines"]
    assert [(each["depth"], each["text"], each["amount"]) for each in lines] == [
        (0, "Word comes of Wolfden.", 0),
        (0, "Wolfden becomes known to Robin.", 0),
        (0, "If a d2 shows 1 (50%):", 0),
        (1, "The treasury gains 10s.", 10),
        (0, "If a d2 shows 2 (50%):", 0),
        (1, "The treasury gains 20s.", 20),
    ]
    assert everything(server) == before


def test_a_roll_between_closes_keeps_its_own_seed_with_its_result(table):
    rolled = happen(table, [COIN])["lines"][0]
    face, label, seed = re.fullmatch(
        r".* shows (\d)\. Its label is (\S+), and its seed (\w+)\.", rolled
    ).groups()
    assert SeededDice(bytes.fromhex(seed)).roll(label, 2) == int(face)
    assert treasury(table) == 5000 + 10 * int(face)
    date(table, table.ashford, 1, [COIN])
    table.close()
    dice = PublishedDice.model_validate(table.robin.get(f"{table.path}/months/1/dice"))
    assert (len(dice.rolls), discrepancies(dice)) == (1, [])


@pytest.mark.parametrize("dated", [False, True])
def test_a_raid_is_a_battle_that_its_rulers_can_read(table, dated):
    enlist(table, table.ashford, 3)
    raid = [{"attack": {"name": "Orcs", "count": 900}}]
    date(table, table.ashford, 1, raid) if dated else happen(table, raid)
    table.close()
    (battle,) = table.robin.get(f"{table.path}/battles")["items"]
    assert (battle["attacker"], battle["stakes"], treasury(table)) == ("Orcs", "raid", 2000)
    assert "Orcs" in table.robin.get(f"{table.path}/battles/{battle['id']}/report")["text"]
    assert table.sam.get(f"{table.path}/battles")["items"] == []


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize(("to", "for_sam"), [("rulers", 404), ("everybody", 200)])
def test_a_hidden_domain_is_revealed_to_the_rulers_or_to_all(table, dated, to, for_sam):
    lair = table.domain("Wolfden", hidden=True)
    reveal = [{"reveal": {"domain_id": lair, "to": to}}]
    date(table, table.ashford, 1, reveal) if dated else happen(table, reveal)
    table.close()
    assert table.robin.get(f"/domains/{lair}")["name"] == "Wolfden"
    assert any(text.startswith("Word") and "Wolfden" in text for text in heard(table, table.robin))
    assert table.sam.raw("GET", f"/domains/{lair}").status_code == for_sam


def test_news_reaches_the_rulers_alone_even_with_open_books_or_else_everybody(table):
    table.gm.patch(table.path, {"open_books": True})
    lair = table.domain("Wolfden", hidden=True)
    happen(table, [{"news": "A secret"}])
    happen(table, [{"news": {"text": "Howls", "to": "everybody"}}], lair)
    schedule(table, [{"news": "A comet"}], text="For the GMs")
    table.close()
    told = {"A secret", "Howls", "A comet", "For the GMs"}
    assert told & set(heard(table, table.robin)) == {"A secret", "Howls", "A comet"}
    assert told & set(heard(table, table.sam)) == {"Howls", "A comet"}
    assert lair not in table.sam.raw("GET", f"{table.path}/events").text


def test_a_domain_of_another_campaign_cannot_be_named(table):
    other = type(table)(table.web)
    roll = {"roll": {"results": {"1": [{"reveal": other.ashford}]}}}
    assert "no domain with the id" in happen(table, [roll], expect=404)["detail"]


@pytest.mark.parametrize(
    ("home", "month", "outcome", "cause"),
    [
        (True, 1, {"money": 1}, "Month 1 has closed"),
        (True, 3, {"roll": {"results": {"1": [{"troops": {"count": 1, "kit": ["spoon"]}}]}}}, "spoon"),
        (False, 3, {"money": 1}, "needs a domain"),
        (False, 3, {"news": {"text": "Hush", "to": "rulers"}}, "no rulers to tell"),
    ],
)
def test_what_could_never_strike_is_not_dated(table, home, month, outcome, cause):
    table.close()
    with pytest.raises(Illegal, match=cause):
        date(table, table.ashford if home else None, month, [outcome])


def test_dated_outcomes_are_secret_until_the_report_tells_of_them(table):
    forecast = f"/domains/{table.ashford}/forecast?focus=taxation&months=3"
    before = table.robin.get(forecast), heard(table, table.robin)
    schedule(table, [{"money": -200}], 2, domain_id=table.ashford, text="The toll is due.")
    assert (table.robin.get(forecast), heard(table, table.robin)) == before
    table.close()
    assert treasury(table) == 5000
    table.close()
    report = table.robin.get(f"/domains/{table.ashford}/reports/2")["text"]
    assert report.index("The toll is due.") < report.index("The treasury loses 200s.")
    assert table.gm.csv(f"/domains/{table.ashford}/history.csv")[-1]["treasury_end"] == "4800"


def test_what_is_called_off_never_strikes(table):
    gift = date(table, table.ashford, 1, [{"money": 5}])
    assert cancel(type(table)(table.web), gift) is False
    assert [cancel(table, gift), cancel(table, gift)] == [True, False]
    table.close()
    assert treasury(table) == 5000


def test_what_was_meant_for_its_rulers_lapses_when_a_domain_is_conquered(table):
    date(table, table.ashford, 1, [{"money": 7}, {"news": "Your envoys return."}])
    schedule(table, [{"money": 100}], 2, domain_id=table.ashford)
    march(table.gm, table.saltmarch, "conquer", table.ashford, enlist(table, table.saltmarch, 50))
    table.close()
    table.close()
    assert treasury(table) == 5100
    assert "Your envoys return." not in heard(table, table.sam)


def test_a_copy_of_the_campaign_reveals_its_own_domain(table):
    lair = table.domain("Wolfden", hidden=True)
    date(
        table,
        table.ashford,
        1,
        [{"roll": {"results": {"1-6": [{"reveal": {"domain_id": lair, "to": "everybody"}}]}}}],
    )
    gm, path = arrive(table.host, download(table))
    gm.post(f"{path}/months/1/close")
    assert not any(each["hidden"] for each in gm.get(f"{path}/domains")["items"])
    assert table.books(lair)["hidden"]


def test_rebels_who_disperse_are_no_danger_and_never_take_the_domain(table, robin, ashford):
    happen(table, [{"revolt": {"count": 50, "disperse": True}}])
    assert "have their way and disperse at the close of month 2." in robin.open(ashford).text
    assert table.robin.get(f"/domains/{table.ashford}/forecast?focus=prosperity&months=3")["chance_lost"] == 0
    (revolt,) = table.books(table.ashford)["revolts"]
    won = {"outcome": "usurped", "reason": "At the table"}
    books = table.gm.post(f"/domains/{table.ashford}/revolts/{revolt['id']}/settle", won)
    assert (books["status"], books["revolts"]) == ("active", [])


def test_rebels_who_win_at_the_table_disperse_as_the_battle_said(table):
    enlist(table, table.ashford, 200)
    happen(table, [{"revolt": {"count": 200, "disperse": True}}])
    (revolt,) = table.books(table.ashford)["revolts"]
    begun = table.gm.post(f"/domains/{table.ashford}/revolts/{revolt['id']}/fight", {"at_the_table": True})
    battle = f"{table.path}/battles/{begun['id']}"
    assert "rebels then disperse" in table.gm.get(f"{battle}/report")["consequences"]["if_won_by"]["attacker"]
    table.gm.post(f"{battle}/settle", {"winner": "attacker", "reason": "A rout"})
    books = table.books(table.ashford)
    assert (books["status"], books["revolts"], books["troops"]) == ("active", [], 200)
