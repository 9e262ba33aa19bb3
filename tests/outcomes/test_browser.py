"""The form for outcomes in a real browser."""

import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.post import petition

pytestmark = IN_A_BROWSER


def add(within, kind):
    """Adds a row to the innermost list that comes last, and returns it."""
    adding = within.locator(".adding").last
    if adding.get_attribute("open") is None:
        adding.locator("summary").click()
    adding.get_by_role("button", name=kind, exact=True).click()
    row = within.get_by_role("group", name=kind, exact=True).last
    row.wait_for()
    # The row is shown a moment before it has the focus and is listened to.
    row.page.locator(".htmx-added").first.wait_for(state="detached")
    return row


@pytest.mark.parametrize("phone", [True, False])
def test_a_gm_builds_outcomes_and_sees_them_before_they_happen(table, visit, inspect, phone):
    tab = visit(table.gm, phone=phone, dark=phone)
    tab.goto(f"{table.path}/domains/{table.ashford}/gm")
    form, preview = tab.locator("[data-outcomes]"), tab.locator(".preview")
    inspect(tab, "outcomes-empty")
    add(form, "Months of tax")
    tab.keyboard.type("-0.5")
    preview.get_by_text("The treasury loses 1,500s, half a month’s tax.").wait_for()
    tab.keyboard.press("Enter")
    add(form, "SIZ")
    dwarves = add(form, "Troops join")
    dwarves.get_by_label("Name").fill("Dwarves")
    dwarves.get_by_label("Or share").fill("2%")
    dwarves.get_by_text("Kit", exact=True).click()
    dwarves.get_by_label("Axe").check()
    form.get_by_role("group", name="SIZ").get_by_role("button", name="Remove").click()
    preview.get_by_text("The army gains Dwarves (60 conscripts, with axe).").wait_for()
    result = add(form, "Roll a die").get_by_role("group", name="Result")
    result.get_by_label("If it shows").fill("1-6")
    add(result, "News").get_by_label("What is told").fill("The mine is found.")
    preview.get_by_text("The mine is found.").wait_for()
    inspect(tab, "outcomes")
    assert table.books(table.ashford)["treasury"] == 5000

    tab.get_by_role("button", name="Make it happen").click()
    tab.locator("#message", has_text="The mine is found.").wait_for()
    books = table.books(table.ashford)
    assert (books["treasury"], books["siz"], books["troops"]) == (3500, 5, 60)


def test_two_forms_on_the_desk_keep_their_own_outcomes_while_the_page_moves_on(table, visit, inspect):
    petition(table, "Dwarves?")
    petition(table, "A bridge?", table.sam, table.saltmarch)
    tab = visit(table.gm, phone=True)
    robins, sams = (tab.locator("[data-part]", has_text=words) for words in ("Dwarves?", "A bridge?"))
    for item, price in ((robins, "-5,200"), (sams, "-300")):
        item.get_by_text("Answer, or ask back").click()
        item.get_by_label("Your words").fill("Granted.")
        add(item, "Money").get_by_label("Shillings").fill(price)
    robins.get_by_text("It is 200s short.").wait_for()
    sams.get_by_text("The treasury loses 300s.").wait_for()
    inspect(tab, "outcomes-desk")

    sams.get_by_role("button", name="Answer", exact=True).click()
    tab.get_by_text("Sam has your answer.").wait_for()
    petition(table, "And a mill?")
    tab.get_by_text("And a mill?").first.wait_for()
    robins.get_by_label("At the close of month").fill("2")
    robins.get_by_label("Shillings").fill("-50")
    robins.get_by_text("At the close of month 2, by today’s figures").wait_for()
    add(robins, "SIZ").get_by_label("Change").fill("1")
    robins.get_by_text("SIZ rises from 5 to 6.").wait_for()
    robins.get_by_role("button", name="Answer", exact=True).click()
    tab.locator("#message", has_text="month 2").wait_for()
    table.close()
    table.close()
    assert [table.books(each)["treasury"] for each in (table.ashford, table.saltmarch)] == [4950, 4700]
