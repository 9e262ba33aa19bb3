"""The form for outcomes in a real browser."""

import pytest

from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def add(within, kind):
    """Adds a row to the innermost list that comes last, and returns it."""
    adding = within.locator(".adding").last
    if adding.get_attribute("open") is None:
        adding.locator("summary").click()
    adding.get_by_role("button", name=kind, exact=True).click()
    row = within.get_by_role("group", name=kind, exact=True).last
    row.wait_for()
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
