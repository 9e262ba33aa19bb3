"""Plans, effects, the forecast and the adviser in a real browser."""

import pytest

from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_a_plan_is_made_tried_and_set_among_effects(table, visit, inspect, phone):
    home = f"{table.path}/domains/{table.ashford}"
    plague = {"name": "Marsh fever", "months": 4, "tax_percent": -25, "growth_roll": -2, "unrest_roll": 1}
    table.gm.post(f"/domains/{table.ashford}/effects", plague)
    toll = {"name": "Treaty of the Ford", "months": 12, "payment": {"to": table.ashford, "amount": 250}}
    table.gm.post(f"/domains/{table.saltmarch}/effects", toll)
    tab = visit(table.gm, phone=phone, dark=phone)

    tab.goto(f"{home}/plan")
    tab.get_by_label("Treasury below").fill("5,000")
    tab.get_by_role("button", name="Add a condition").click()
    tab.get_by_label("SIZ below").last.fill("8")
    tab.get_by_label("Then").last.select_option("Growth")
    tab.get_by_role("button", name="Forecast it first").click()
    tab.get_by_text("Two years on this plan").wait_for()
    inspect(tab, "plan-tried")
    tab.get_by_role("button", name="Set the plan").click()
    tab.get_by_text("The plan stands.").wait_for()
    assert table.gm.get(f"/domains/{table.ashford}/plan")["text"] == (
        "If the treasury is below 5,000s, Taxation; if SIZ is below 8, Growth; otherwise Prosperity."
    )
    tab.get_by_label("A repeating sequence").check()
    tab.get_by_role("button", name="Add a step").click()
    steps = tab.locator(".steps .row")
    steps.last.get_by_role("combobox").select_option("Growth")
    steps.last.get_by_role("button", name="Move up").click()
    inspect(tab, "plan-sequence")
    tab.get_by_role("button", name="Set the plan").click()
    tab.get_by_text("Growth, then Taxation").wait_for()

    for name, path, fold in (
        ("plan-cards", home, None),
        ("forecast", f"{home}/forecast", None),
        ("adviser", f"{home}/forecast/advice", None),
        ("domain-effects", f"{home}/effects", "End early"),
        ("plans", f"{table.path}/plans", "Give one plan or a steward to many domains"),
        ("effects", f"{table.path}/effects", "Add an effect"),
    ):
        tab.goto(path)
        if fold:
            tab.get_by_text(fold).first.click()
        inspect(tab, name)
