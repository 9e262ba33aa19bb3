"""What is coming, and a player's dials, in a real browser."""

import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.coming import move_a_clock_that_is_gone, schedule, scheduled, start_clock
from tests.support.post import petition

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [True, False])
def test_a_gm_plans_the_months_and_a_player_sees_a_dial(table, visit, inspect, phone):
    move_a_clock_that_is_gone(table)
    table.close()
    raid = {"domain_id": table.ashford, "text": "The horde comes down.", "outcomes": [{"attack": 0.1}]}
    start_clock(table, segments=8, filled=3, pace=3, shown=True, **raid)
    start_clock(
        table, "The cult’s rite", filled=4, pace=0, repeats=True, outcomes=[{"news": "The sun dims."}]
    )
    start_clock(table, "The long peace", 24, filled=7, shown=True)
    schedule(table, [{"money": 200}], 3, domain_id=table.saltmarch, text="The salt fair", every=6)
    table.gm.post(f"{petition(table)}/answer", {"text": "The dwarves arrive.", "month": 4})

    tab = visit(table.gm, phone=phone, dark=phone)
    inspect(tab, "coming-desk")
    tab.goto(f"{table.path}/coming")
    tab.get_by_role("button", name="Move The goblins muster on").click()
    tab.get_by_role("img", name="The goblins muster: 4 of 8 segments filled").first.wait_for()
    inspect(tab, "coming")

    form = tab.locator("details.card", has_text="Schedule an event")
    form.get_by_text("Schedule an event").click()
    form.get_by_text("Add an outcome").click()
    form.get_by_role("button", name="Months of tax").click()
    form.get_by_label("Months", exact=True).fill("-0.5")
    form.get_by_label("Every player’s domain").check()
    form.get_by_text("The treasury loses").wait_for()
    inspect(tab, "coming-new")
    form.get_by_role("button", name="Schedule it").click()
    tab.locator("#message", has_text="is scheduled").wait_for()
    assert scheduled(table)[0]["among"] == "players"
    tab.locator(".clock").first.get_by_role("link", name="Edit").click()
    tab.get_by_role("button", name="Save the clock").wait_for()
    inspect(tab, "coming-edit")

    tab = visit(table.robin, phone=phone, dark=phone)
    tab.get_by_role("img", name="The long peace: 7 of 24 segments filled").wait_for()
    inspect(tab, "coming-dials")
