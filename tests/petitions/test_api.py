"""A petition from its writing to its answer."""

import pytest

from domains.services.petitions.reading import count_unread_petitions
from tests.support.post import WHY, conquer, petition, shown, texts, undo

PRICE = {"text": "They come, for a price", "outcomes": [{"money": -200}]}


@pytest.fixture
def ada(table):
    return table.player("Ada", role="gm")


def treasury(table):
    return table.books(table.ashford)["treasury"]


def unread(table, member):
    return count_unread_petitions(table.web.server.caller(member.token), table.id)


def on_the_desk(table):
    return [each for each in table.gm.get(f"{table.path}/desk")["items"] if each["kind"] == "petition"]


def test_a_gm_asks_back_and_answers_and_the_answer_stands_in_the_report(table, clock):
    asked = petition(table)
    (first,) = on_the_desk(table)
    assert first["text"] == "Robin petitions for Ashford: “May I hire the dwarves?”"
    assert (unread(table, table.gm), unread(table, table.robin)) == (1, 0)
    clock.advance(hours=1)
    assert table.gm.post(f"{asked}/ask", {"text": "How many?"})["status"] == "open"
    assert (unread(table, table.gm), unread(table, table.robin)) == (0, 1)
    assert [(each["since"], each["optional"]) for each in on_the_desk(table)] == [(first["since"], True)]
    table.robin.post(f"{asked}/reply", {"text": "Seven"})
    assert on_the_desk(table)[0]["since"] > first["since"]

    assert table.gm.post(f"{asked}/answer", PRICE)["status"] == "answered"
    assert (treasury(table), on_the_desk(table), unread(table, table.robin)) == (4800, [], 1)
    answer = table.robin.get(asked)["answer"]
    assert (answer["lines"], answer["outcomes"]) == (["The treasury loses 200s."], [])
    table.robin.post(f"{asked}/read")
    assert unread(table, table.robin) == 0
    table.close()
    assert PRICE["text"] in table.robin.get(f"/domains/{table.ashford}/reports/1")["text"]
    assert table.robin.get(f"/domains/{table.ashford}/reports/2")["answers"] == []
    rows = [(it["kind"], it["text"], it["lines"]) for it in table.robin.csv(f"{table.path}/petitions.csv")]
    assert rows[1:] == [
        ("question", "How many?", ""),
        ("request", "Seven", ""),
        ("answer", PRICE["text"], "The treasury loses 200s."),
    ]
    assert "write a new one" in table.robin.post(f"{asked}/reply", {"text": "And?"}, expect=409)["detail"]


def test_open_books_show_the_money_and_nothing_of_the_petition(table):
    table.gm.patch(table.path, {"open_books": True})
    asked = petition(table)
    table.gm.post(f"{asked}/answer", PRICE)
    table.sam.get(asked, expect=404)
    ends = ("events", "events.csv", "petitions", "petitions.csv")
    read = [f"{table.path}/{end}" for end in ends] + [f"/domains/{table.ashford}/reports/1"]
    said = " ".join(table.sam.raw("GET", each).text for each in read).replace("petition_id", "")
    assert "loses 200s" in said
    assert not [word for word in ("petition", "dwarves", "for a price") if word in said]


def test_a_price_that_the_treasury_lacks_is_refused_with_the_shortfall(table):
    asked = petition(table)
    dear = {"text": "Dear", "outcomes": [{"siz": 1}, {"money": -5300}]}
    assert "300s short" in table.gm.post(f"{asked}/answer", dear, expect=422)["detail"]
    still = table.gm.get(asked)
    assert (still["status"], still["claimer"], table.books(table.ashford)["siz"]) == ("open", None, 5)


def test_a_player_with_no_domain_petitions_and_only_they_and_the_gms_read_it(table):
    kit, path = table.player("Kit"), f"{table.path}/petitions"
    asked = f"{path}/{kit.post(path, {'text': 'A domain, please'})['id']}"
    table.robin.get(asked, expect=404)
    kit.post(path, {"text": "Theirs", "domain_id": table.ashford}, expect=403)
    assert "needs a domain" in table.gm.post(f"{asked}/answer", PRICE, expect=422)["detail"]
    table.gm.post(f"{asked}/answer", {"text": "Soon"})
    assert kit.get(asked)["answer"]["text"] == "Soon"


def test_another_ruler_reads_and_replies_and_only_the_writer_withdraws(table):
    table.gm.patch(f"/domains/{table.ashford}", {"player_ids": [table.robin.id, table.sam.id], **WHY})
    asked = petition(table)
    table.sam.post(f"{asked}/reply", {"text": "I agree"})
    table.sam.post(f"{asked}/withdraw", expect=403)
    table.gm.patch(f"/domains/{table.ashford}", {"player_id": table.sam.id, **WHY})
    gone = table.robin.post(f"{asked}/withdraw")
    assert (gone["status"], gone["stage"], on_the_desk(table)) == ("answered", "withdrawn", [])
    assert "withdrawn" in table.gm.post(f"{asked}/answer", PRICE, expect=409)["detail"]


def test_a_player_has_at_most_fifty_open_petitions_of_20000_characters(table):
    write = f"/domains/{table.ashford}/petitions"
    table.robin.post(write, {"text": "x" * 20_001}, expect=422)
    last = [petition(table, "x" * 20_000 if n == 0 else "More") for n in range(50)][-1]
    refusal = table.robin.post(f"{table.path}/petitions", {"text": "More"}, expect=422)
    assert "at most 50 open petitions" in refusal["detail"]
    petition(table, by=table.sam, domain_id=table.saltmarch)
    table.robin.post(f"{last}/withdraw")
    petition(table)
    assert table.close()["month"] == 2


def test_a_claim_is_taken_over_only_knowingly_and_ends_with_its_gm(table, ada):
    asked, bea = petition(table), table.player("Bea", role="gm")
    ada.post(f"{asked}/claim")
    assert "claimed by Ada" in on_the_desk(table)[0]["text"]
    for end, body in (("claim", None), ("ask", {"text": "Why?"}), ("answer", PRICE)):
        assert "Ada has claimed" in bea.post(f"{asked}/{end}", body, expect=409)["detail"]
    bea.delete(f"{asked}/claim", expect=409)
    table.gm.post(f"{asked}/claim", {"take_over": True}, headers=shown(claimer_id=ada.id))
    bea.post(f"{asked}/claim", {"take_over": True}, headers=shown(claimer_id=ada.id), expect=409)
    assert table.gm.delete(f"{asked}/claim")["claimer"] is None
    ada.post(f"{asked}/claim")
    table.gm.delete(f"{table.path}/players/{ada.id}")
    assert bea.post(f"{asked}/answer", PRICE)["claimer"] == "Bea"


def test_an_answer_written_without_the_newest_message_is_stale(table):
    asked = petition(table)
    table.robin.post(f"{asked}/reply", {"text": "Elves, I mean"})
    refusal = table.gm.post(f"{asked}/answer", PRICE, headers=shown(length=1), expect=409)
    assert ("Robin has written" in refusal["detail"], treasury(table)) == (True, 5000)
    table.gm.post(f"{asked}/answer", PRICE, headers=shown(length=2))


def test_a_later_answer_is_answered_at_once_and_reaches_the_player_at_its_close(table):
    asked, path = petition(table), f"{table.path}/petitions.csv"
    table.close()
    assert "has closed" in table.gm.post(f"{asked}/answer", {"text": "No", "month": 1}, expect=422)["detail"]
    gift = {"text": "They bring gold", "outcomes": [{"money": 1_000_000}], "month": 3}
    assert table.gm.post(f"{asked}/answer", gift)["status"] == "answered"
    for month in (2, 3):
        waiting = table.robin.get(asked)
        assert (waiting["status"], waiting["arrives"], waiting["answer"]) == ("answered", 3, None)
        report = table.robin.get(f"/domains/{table.ashford}/reports/{month}")
        assert "gold" not in str([waiting, report, texts(table.robin, path)])
        assert (treasury(table) < 1_000_000, unread(table, table.robin)) == (True, 0)
        table.close()
    assert (treasury(table) // 1_000_000, unread(table, table.robin)) == (1, 1)
    assert "They bring gold" in table.robin.get(f"/domains/{table.ashford}/reports/3")["text"]
    assert "has reached the player" in table.gm.delete(f"{asked}/answer", expect=409)["detail"]


def test_an_answer_that_is_taken_back_never_reaches_the_player(table):
    asked = petition(table)
    table.gm.post(f"{asked}/answer", {"text": "Gold", "outcomes": [{"money": 1_000_000}], "month": 1})
    assert table.gm.delete(f"{asked}/answer")["status"] == "open"
    table.close()
    assert ("Gold" in str(table.robin.get(asked)), treasury(table) < 1_000_000) == (False, True)
    assert [(it["text"], it["taken_back"]) for it in table.gm.get(asked)["messages"]][1:] == [("Gold", True)]


@pytest.mark.parametrize(("month", "arrived"), [(None, True), (2, True), (3, False)])
def test_an_undo_reopens_it_and_keeps_from_the_player_only_what_never_arrived(table, month, arrived):
    asked = petition(table)
    table.close()
    table.gm.post(f"{asked}/ask", {"text": "How many?"})
    assert not table.gm.get(f"{table.path}/months/1/undo")["needs_confirm"]
    table.gm.post(f"{asked}/answer", PRICE | {"month": month})
    table.close()
    undo(table)
    undo(table)
    assert (table.robin.get(asked)["status"], treasury(table), len(on_the_desk(table))) == ("open", 5000, 1)
    thread = [("May I hire the dwarves?", False), ("How many?", False), (PRICE["text"], True)]
    for member, length in ((table.gm, 3), (table.robin, 2 + arrived)):
        assert [(it["text"], it["undone"]) for it in member.get(asked)["messages"]] == thread[:length]
    table.robin.post(f"{asked}/reply", {"text": "Again, though the month is frozen"})


def test_a_conqueror_reads_no_earlier_petition_and_no_outcome_of_one_befalls_them(table):
    dated, asked = petition(table), petition(table)
    table.gm.post(f"{dated}/answer", {"text": "Gold", "outcomes": [{"money": 1_000_000}], "month": 1})
    conquer(table, table.saltmarch, table.ashford)
    assert "no longer in the hands" in table.gm.post(f"{asked}/answer", PRICE, expect=422)["detail"]
    table.gm.post(f"{asked}/answer", {"text": "Too late"})
    table.close()
    assert texts(table.robin, f"{table.path}/petitions.csv")[2:] == ["Gold", "Too late"]
    assert (table.sam.get(f"{table.path}/petitions")["items"], treasury(table) < 1_000_000) == ([], True)
    assert table.sam.get(f"/domains/{table.ashford}/reports/1")["answers"] == []


def test_the_desk_says_that_a_writer_has_left(table):
    asked = petition(table)
    assert not table.gm.get(asked)["writer_left"]
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    (item,) = table.gm.get(f"{table.path}/desk?kind=petition")["items"]
    assert item["text"].endswith("(Robin has left the campaign)")


def test_its_writer_reads_of_their_own_petition_and_a_gm_of_the_writers(table):
    asked = petition(table, "Dig")
    table.gm.post(f"{asked}/answer", {"text": "Water"})
    assert table.robin.get(asked)["headline"] == "Your petition for Ashford is answered: “Dig”"
    assert table.gm.get(asked)["headline"] == "Robin’s petition for Ashford is answered: “Dig”"


def test_a_later_answer_shows_what_it_did_in_place_of_what_was_foreseen(table):
    asked, lapsing = petition(table), petition(table, "And a bridge?", table.sam, table.saltmarch)
    for each in (asked, lapsing):
        table.gm.post(f"{each}/answer", PRICE | {"month": 1})
    assert table.gm.get(asked)["answer"]["foreseen"]
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 50, **WHY})
    table.gm.patch(f"/domains/{table.saltmarch}", {"status": "retired", **WHY})
    table.close()
    did = ["The treasury loses 50s, all that it has, of 200s."]
    for member in (table.robin, table.gm):
        answer = member.get(asked)["answer"]
        assert (answer["lines"], answer["foreseen"]) == (did, False)
    assert table.robin.csv(f"{table.path}/petitions.csv")[-1]["lines"] == did[0]
    assert table.sam.get(lapsing)["answer"]["lines"] == []
    undo(table)
    assert table.robin.get(asked)["messages"][-1]["lines"] == []
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 900, **WHY})
    table.close()
    assert table.robin.get(asked)["answer"]["lines"] == ["The treasury loses 200s."]


def test_a_dated_answer_is_new_when_it_arrives_though_later_petitions_have_been_read(table):
    table.gm.post(f"{petition(table)}/answer", {"text": "In time", "month": table.month})
    later = petition(table)
    table.gm.post(f"{later}/answer", {"text": "No"})
    table.robin.post(f"{later}/read")
    assert unread(table, table.robin) == 0
    table.close()
    assert unread(table, table.robin) == 1
