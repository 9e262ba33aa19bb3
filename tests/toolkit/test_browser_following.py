"""An overview follows the game, and the browser's Back and reload send no form again."""

from tests.support.browser import IN_A_BROWSER
from tests.support.characters import Characters

pytestmark = IN_A_BROWSER


def poll(tab):
    with tab.expect_response(lambda reply: "x-seen" in reply.request.headers) as polled:
        tab.clock.run_for(5000)
    return polled.value.status


def test_the_page_after_the_last_ready_shows_the_next_month(table, visit):
    tab = visit(table.robin, phone=True)
    tab.clock.install()
    tab.get_by_role("button", name="I am ready").click()
    tab.get_by_text("You are ready").first.wait_for()
    assert poll(tab) == 204
    table.close()
    assert poll(tab) == 200
    tab.get_by_text("Month 2 awaits your order").wait_for()
    assert tab.locator("#month").text_content().startswith("Month 2")


def test_the_gms_table_follows_the_orders_and_keeps_what_is_typed(table, visit):
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    tab = visit(table.gm)
    tab.clock.install()
    tab.reload()
    tab.get_by_text("Extend the deadline").click()
    hours = tab.get_by_label("Hours")
    hours.fill("7")
    table.order(table.ashford, "growth", by=table.robin)
    assert poll(tab) == 200
    tab.get_by_text("1 of 2").wait_for()
    assert hours.input_value() == "7"
    assert hours.evaluate("field => field === document.activeElement")


def test_what_was_typed_for_one_month_is_not_done_in_the_next(table, visit):
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    gm, robin = visit(table.gm), visit(table.robin)
    for tab in (gm, robin):
        tab.clock.install()
        tab.reload()
    gm.get_by_text("Extend the deadline").click()
    gm.get_by_label("Hours").fill("7")
    robin.get_by_role("radio", name="Conscription").check()
    table.close()
    deadline = table.gm.get(table.path)["deadline"]
    for tab, button in ((gm, "Extend"), (robin, "Order Funding")):
        assert poll(tab) == 200
        tab.locator("#month").get_by_text("Month 2").wait_for()
        tab.get_by_role("button", name=button, exact=True).click()
        tab.get_by_text("Month 1 has closed").wait_for()
    assert table.gm.get(table.path)["deadline"] == deadline
    assert table.gm.raw("GET", f"/domains/{table.ashford}/orders/2").status_code == 404


def test_a_turn_that_passes_while_the_gm_types_is_told_before_the_next_can_be_spent(table, visit):
    characters = Characters(table)
    fight = characters.start(
        characters.make("Ada", table.robin, sheet={"hp": 500}), {"sheet": {"hp": 500}}, first="attacker"
    )
    tab = visit(table.gm)
    tab.clock.install()
    tab.goto(characters.at(fight))
    tab.get_by_role("radio", name="Let Margrave choose").check()
    for _ in range(2):
        table.gm.post(
            characters.at(fight, "/actions"), {"actor": table.gm.get(characters.at(fight))["waiting"][0]}
        )
        assert poll(tab) == 200
        tab.get_by_text("The game moved on").wait_for()
        assert tab.locator("form[inert]").get_by_text("Declare").count() == 1
    tab.get_by_role("button", name="Go on").click()
    assert tab.locator("form[inert]").count() == 0


def test_back_and_reload_after_a_refused_form_open_its_page(table, visit):
    tab, page = visit(table.gm), f"{table.path}/domains/{table.ashford}/gm"
    tab.goto(page)
    tab.get_by_label("SIZ", exact=True).fill("7")
    tab.get_by_role("button", name="Save the correction").click()
    tab.get_by_text("Fill this in").wait_for()
    posts = []
    tab.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    tab.get_by_role("link", name="Army").click()
    tab.wait_for_url("**/army")
    for again in (tab.go_back, tab.reload):
        again()
        tab.get_by_role("button", name="Save the correction").wait_for()
        assert tab.url.endswith(page)
    assert posts == []
