"""A petition and a letter, from a player's phone to the GM's desk and back."""

from tests.outcomes.test_browser import add
from tests.support.browser import IN_A_BROWSER
from tests.support.post import letter, petition

pytestmark = IN_A_BROWSER


def test_a_petition_goes_from_a_phone_to_the_desk_and_reading_its_answer_clears_the_mark(
    table, visit, inspect
):
    phone = visit(table.robin, phone=True)
    phone.get_by_text("Write a petition to the GMs").tap()
    phone.get_by_label("What do you ask?").fill("I send envoys to the dwarves.\nThey carry our best ale.")
    phone.get_by_role("button", name="Send the petition").tap()
    phone.get_by_text("Waits for an answer").wait_for()
    letter(table, table.robin, table.ashford, table.domain("Unktar"), "Let there be peace between us.")

    desk = visit(table.gm)
    desk.get_by_text("Answer, or ask back").click()
    desk.get_by_label("Your words").fill("They drink it all, and promise nothing.")
    inspect(desk, "petition-desk")
    desk.get_by_role("button", name="Answer", exact=True).click()
    desk.get_by_text("Robin has your answer.").wait_for()

    letter(table, table.sam, table.saltmarch, table.ashford, "Your sheep are in my marsh again.")
    phone.reload()
    assert phone.locator("#unread").inner_text().strip() == "2 new"
    inspect(phone, "petition-overview")
    phone.get_by_role("link", name="Read", exact=True).first.tap()
    phone.locator("#unread", has_text="1 new").wait_for()
    assert table.robin.get(f"{table.path}/petitions")["items"][0]["unread"] is False


def test_the_pages_of_the_post_are_sound(table, tour):
    answered, asked = petition(table, "W" * 300), petition(table)
    table.gm.post(f"{answered}/answer", {"text": "Granted.", "outcomes": [{"money": -200}, {"siz": 1}]})
    table.gm.post(f"{asked}/ask", {"text": "How many, and for what work?"})
    table.robin.post(f"{asked}/reply", {"text": "Seven, to reopen the mine under the old keep."})
    lair = table.domain("Wolfden", hidden=True)
    talk = letter(table, table.gm, lair, table.ashford, "Leave the mine shut.", subject="A warning")
    table.robin.post(f"{talk}/reply", {"text": "Who are you to tell me so?"})
    lists = {name: f"{table.path}/{name}" for name in ("petitions", "letters")}
    tour(table.robin, {**lists, "answer": answered, "letter": talk, "write": f"{table.path}/letters/new"})
    tour(table.gm, {"thread": asked, "neighbour": f"{table.path}/domains/{lair}"})


def test_a_half_written_petition_outlasts_the_order_and_is_gone_once_sent(table, visit):
    phone = visit(table.robin, phone=True)
    phone.get_by_text("Write a petition to the GMs").tap()
    box = phone.get_by_label("What do you ask?")
    box.fill("I send envoys")
    with phone.expect_navigation():
        phone.get_by_role("button", name="Order Taxation").tap()
    assert box.is_visible() and box.input_value() == "I send envoys"
    with phone.expect_navigation():
        phone.get_by_role("button", name="Send the petition").tap()
    assert box.input_value() == ""


def test_a_half_written_answer_outlasts_a_claim(table, visit):
    table.gm.post(f"{table.path}/players", {"name": "Hal", "role": "gm"})
    asked, page = petition(table), visit(table.gm)
    page.get_by_role("link", name="Open the thread").click()
    page.get_by_label("Your words").fill("Seven come")
    page.get_by_label("At the close of month").fill("2")
    add(page.locator("[data-outcomes]"), "Money").get_by_label("Shillings").fill("-70")
    with page.expect_navigation():
        page.get_by_role("button", name="Claim").click()
    assert page.get_by_label("Your words").input_value() == "Seven come"
    assert table.gm.get(asked)["claimer"] == "GM"
    add(page.locator("[data-outcomes]"), "Months of tax").get_by_role("textbox").fill("1")
    with page.expect_navigation():
        page.get_by_role("button", name="Answer", exact=True).click()
    answer = table.gm.get(asked)["answer"]
    assert (answer["arrives"], answer["outcomes"]) == (2, [{"money": -70}, {"tax_months": 1}])


def test_an_answer_that_has_been_on_the_screen_tops_the_overview_no_more(table, visit):
    asked = petition(table)
    table.gm.post(f"{asked}/answer", {"text": "They come"})
    phone = visit(table.robin, phone=True)
    notice = phone.get_by_role("region", name="News of petitions")
    notice.wait_for()
    assert table.robin.get(asked)["unread"]
    with phone.expect_response(lambda reply: reply.url.endswith("/read")):
        phone.locator("#petitions .answer").evaluate("(it) => it.scrollIntoView({ block: 'center' })")
    phone.reload()
    assert (notice.count(), phone.locator("#petitions .answer").count()) == (0, 1)
