"""Petitions beside the order, in their thread and on the desk."""

import pytest

from tests.support.post import petition
from tests.support.reader import Reader

LATE = "Words that took an hour"


def test_a_petition_is_written_beside_the_order_answered_on_the_desk_and_read_on_the_overview(
    table, robin, gm
):
    home = robin.open(table.path).submit("Send the petition", {"text": "<b>Dwarves</b>, please"})
    assert home.path.endswith(table.ashford)
    assert "<b>Dwarves</b>, please Waits for an answer" in home.text
    desk = gm.open(table.path).submit("Answer", {"text": "They come", "outcomes.0.money": "-200"})
    assert (desk.path, table.books(table.ashford)["treasury"]) == (table.path, 4800)
    home = robin.open(table.path)
    assert "They come The treasury loses 200s." in home.text
    assert "1 new" in home.text
    assert "1 new" not in home.follow("Read").submit("Mark as read").text
    assert "They come" in robin.open(f"{table.path}/domains/{table.ashford}/reports").text


def test_a_player_with_no_domain_petitions_from_their_first_page_and_replies(table, gm):
    kit = Reader(table.web).join(table, table.player("Kit"))
    kit.open(table.path).submit("Send the petition", {"text": "A domain?"})
    gm.open(table.path).submit("Ask back", {"text": "Where?"})
    thread = kit.open(table.path).follow("Reply").submit("Send", {"text": "By the sea"})
    assert "Where?" in thread.text
    assert "Kit adds: “By the sea”" in gm.open(table.path).text
    assert "Withdrawn" in thread.submit("Withdraw the petition").text


def test_too_long_a_petition_is_refused_with_the_typing_kept(table, robin):
    refused = robin.open(table.path).submit("Send the petition", {"text": "x" * 20_001})
    assert "at most 20,000 characters" in refused.text
    assert "x" * 20_001 in refused.text


@pytest.mark.parametrize("on_the_desk", [True, False])
def test_of_two_gms_who_answer_at_once_one_does_and_the_other_keeps_their_typing(table, gm, on_the_desk):
    asked = petition(table)
    page = (
        Reader(table.web)
        .join(table, table.player("Ada", role="gm"))
        .open(table.path if on_the_desk else asked)
    )
    gm.open(asked).submit("Answer", {"text": "Yes", "outcomes.0.money": "-200"})
    late = page.submit("Answer", {"text": LATE, "outcomes.0.money": "-200"})
    assert (late.status, table.books(table.ashford)["treasury"]) == (409, 4800)
    assert "has already answered" in late.text
    assert LATE in late.text


def test_a_new_message_or_anothers_claim_is_shown_before_the_answer_goes_through(table, gm):
    asked = petition(table)
    page = gm.open(asked)
    table.robin.post(f"{asked}/reply", {"text": "Elves, I mean"})
    page = page.submit("Answer", {"text": LATE})
    assert (page.status, "Elves, I mean" in page.text, page.value("text")) == (409, True, LATE)
    table.player("Ada", role="gm").post(f"{asked}/claim")
    page = page.submit("Answer")
    assert (page.status, page.value("text")) == (409, LATE)
    page.submit("Take over and answer")
    assert table.robin.get(asked)["answer"]["text"] == LATE


def test_a_question_does_not_drop_the_outcomes_that_were_typed(table, gm):
    asked = petition(table)
    page = gm.open(asked).submit("Ask back", {"text": "Sure?", "outcomes.0.money": "-200"})
    assert "A question has no outcomes" in page.text
    assert table.gm.get(asked)["length"] == 1


def test_an_answer_that_is_taken_back_is_there_to_begin_from(table, gm, robin):
    asked = petition(table)
    page = gm.open(asked).submit("Answer", {"text": "In spring", "outcomes.0.money": "70", "month": "3"})
    assert "In spring" not in robin.open(asked).text
    assert "Answer at the close of month 3" in robin.open(table.path).text
    page = page.submit("Take it back")
    assert [page.value(name) for name in ("text", "outcomes.0.money", "month")] == ["In spring", "70", "3"]


def test_the_desk_shows_the_treasury_of_a_petitions_domain(table, gm):
    petition(table)
    assert "Ashford has 5,000s in its treasury." in gm.open(table.path).text


def test_an_unread_answer_tops_the_overview_until_the_month_after_it_has_closed(table, robin):
    table.gm.post(f"{petition(table)}/answer", {"text": "They come"})
    table.close()
    assert "for Ashford is answered" in robin.open(table.path).text
    table.close()
    home = robin.open(table.path)
    assert ("for Ashford is answered" in home.text, "They come" in home.text) == (False, True)
