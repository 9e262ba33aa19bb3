import pytest

from tests.support.draws import dilemmas, pose, use_rows
from tests.support.reader import Reader


@pytest.fixture
def table(table):
    use_rows(table)
    pose(table, table.ashford)
    return table


def test_a_player_answers_beside_the_order_and_is_warned_of_a_price_out_of_reach(web, table):
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 100, "reason": "A thief"})
    page = Reader(web).join(table, table.robin).open(table.path)
    assert "Pay it Costs 1,500s SIZ rises from 5 to 6. The treasury will hold only 100s" in page.text
    answered = page.submit("Choose: Pay it")
    assert "Robin chose Pay it, for 1,500s." in answered.text
    assert "Unless it is all there, the default applies: “Wait”." in answered.text
    assert "Unless it is all there" not in answered.submit("Order Taxation").text
    assert page.submit("Choose: Wait").status == 409
    table.close()
    assert table.books(table.ashford)["treasury"] == 100 + 3000 - 1500
    assert "Month 2 has closed" in answered.submit("Choose: Wait").text


def test_the_gm_sees_who_has_yet_to_answer_and_answers_on_the_desk(web, table):
    gm = Reader(web).join(table, table.gm)
    assert "1 dilemma has no answer" in gm.open(f"{table.path}/months/2/close").text
    desk = gm.open(table.path)
    assert "1 dilemma to answer" in desk.text
    assert "to answer" not in desk.submit("Pay it, for 1,500s").text
    assert dilemmas(table, table.ashford)[0]["answered_by"] == "GM"
    gm.open(f"{table.path}/dilemmas").submit("Withdraw the answer")
    assert dilemmas(table, table.ashford)[0]["answer"] is None


def test_a_player_with_two_domains_is_led_to_the_one_with_a_dilemma(web, table):
    table.order(table.domain("Abbey", player_id=table.robin.id), "growth")
    table.order(table.ashford, "growth")
    page = Reader(web).join(table, table.robin).open(table.path).follow("Answer it")
    assert "A troll holds the bridge of Ashford." in page.text


def test_an_archived_campaign_shows_the_options_and_takes_no_answer(web, table):
    robin = Reader(web).join(table, table.robin)
    table.gm.post(f"{table.path}/archive")
    page = robin.open(f"{table.path}/dilemmas")
    assert ("Costs 1,500s" in page.text, "Choose" in page.text) == (True, False)
