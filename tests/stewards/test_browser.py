"""A steward and the richer plan's form in a real browser."""

import pytest

from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_an_absent_player_takes_a_steward_and_then_makes_a_plan(table, visit, inspect, phone):
    home = f"{table.path}/domains/{table.ashford}"
    table.close()
    table.close()
    tab = visit(table.robin, phone=phone)
    tab.goto(home)
    inspect(tab, "steward-offered")
    tab.get_by_role("button", name="Steward for wealth").click()
    tab.get_by_text("is with the steward").wait_for()
    inspect(tab, "steward-at-work")
    tab.get_by_role("button", name="Dismiss the steward").click()
    tab.get_by_text("awaits your order").wait_for()

    tab.goto(f"{home}/plan")
    row = tab.locator(".cases .row")
    assert not row.get_by_text("Kit for the levy").is_visible()
    row.get_by_text("Revolts, troops and risk").click()
    row.get_by_label("Revolt").select_option("open")
    row.get_by_label("Then").select_option("Funding with Conscription")
    row.get_by_text("Kit for the levy").click()
    row.get_by_label("Missiles").select_option("bow")
    inspect(tab, "plan-army")
    tab.get_by_role("button", name="Set the plan").click()
    tab.get_by_text("If a revolt is open, Funding with Conscription (levy with bow)").wait_for()
