"""What only a browser shows: double taps, reloads, and what is on the screen."""

import pytest

from tests.support.browser import IN_A_BROWSER
from tests.toolkit.test_pages_second_tries import out_of_reach

pytestmark = IN_A_BROWSER


@pytest.fixture
def ashford(table):
    return f"{table.path}/domains/{table.ashford}"


def test_the_second_half_of_a_double_tap_presses_nothing(table, visit, ashford):
    tab = visit(table.robin, phone=True)
    # The clock stands still, so however slow the machine is, the second tap comes at once.
    tab.clock.install(time=0)
    tab.clock.pause_at(60)
    tab.goto(ashford)
    tab.get_by_role("button", name="Order Growth").tap()
    ready = tab.get_by_role("button", name="I am ready")
    tab.get_by_text("Month 1: Growth").wait_for()
    tab.wait_for_load_state()
    tap = tab.evaluate("JSON.parse(sessionStorage.tap)")
    ready.evaluate(
        """(button, {x, y}) => {
          Object.assign(button.style, {position: "fixed", left: `${x - 20}px`, top: `${y - 10}px`});
          window.pressed = 0;
          button.addEventListener("click", (event) => { pressed++; event.preventDefault(); });
        }""",
        tap,
    )
    tab.touchscreen.tap(tap["x"] + 5, tap["y"] + 5)
    assert tab.evaluate("pressed") == 0
    tab.clock.run_for(700)
    tab.touchscreen.tap(tap["x"] + 5, tap["y"] + 5)
    assert tab.evaluate("pressed") == 1


def test_withdrawing_an_order_asks_first(table, visit, ashford):
    table.order(table.ashford, "growth")
    tab = visit(table.robin)
    with tab.expect_event("dialog") as asked:
        tab.get_by_role("button", name="Withdraw the order").click()
    assert asked.value.message == "Withdraw the order for month 1?"
    tab.get_by_text("The order is withdrawn.").wait_for()


@pytest.mark.parametrize("phone", [True, False])
def test_a_reload_makes_no_new_secret(table, visit, inspect, phone):
    tab, methods = visit(table.gm, phone=phone), []
    tab.on("request", lambda request: methods.append(request.method))
    for path, button in (
        ("/account", "Add a device"),
        (f"{table.path}/players/{table.sam.id}", "invitation"),
        (f"{table.path}/reminders", "Get my calendar address"),
    ):
        tab.goto(path)
        tab.get_by_role("button", name=button).first.click()
        tab.get_by_role("button", name="Copy").wait_for()
        inspect(tab, "secret")
        methods.clear()
        tab.reload()
        assert (set(methods), tab.url.endswith(path)) == ({"GET"}, True)
    inspect(tab, "feed-kept")


@pytest.mark.parametrize("phone", [True, False])
def test_kit_is_added_up_and_its_mistake_is_on_the_screen(table, visit, inspect, ashford, phone):
    unit = {"name": "Foot", "count": 100, "kit": ["dagger"], "reason": "A victory"}
    table.gm.post(f"/domains/{table.ashford}/units", unit)
    tab = visit(table.robin, phone=phone)
    tab.goto(f"{ashford}/army")
    tab.get_by_role("link", name="Foot").click()
    tab.get_by_text("Equip", exact=True).click()
    for fold, item in (("Melee weapons", "Spear"), ("Armour and mounts", "Shield")):
        tab.locator("summary", has_text=fold).click()
        tab.get_by_label(item).first.check()
    assert tab.locator("output").inner_text() == "1,500s"
    inspect(tab, "equip")
    tab.locator("summary", has_text="Melee weapons").click()
    tab.get_by_label("Spear").first.uncheck()
    tab.get_by_label("Dagger").uncheck()
    tab.get_by_label("Club").check()
    tab.get_by_role("button", name="Equip the unit").click()
    box = tab.locator("[role=alert]:focus").bounding_box()
    assert 0 <= box["y"] < tab.viewport_size["height"] - box["height"]
    assert tab.locator("[data-refit]").bounding_box()["height"] < 500
    inspect(tab, "equip-refused")


def test_try_again_sends_the_order_after_an_outage(table, visit, inspect, ashford, database, monkeypatch):
    tab = visit(table.robin, phone=True, outage=True)
    with monkeypatch.context() as outage:
        outage.setattr(type(database), "reading", out_of_reach)
        tab.get_by_role("button", name="Order Growth").tap()
        tab.get_by_text("nothing was changed").wait_for()
    inspect(tab, "outage")
    tab.get_by_role("button", name="Try again").tap()
    tab.get_by_text("Month 1: Growth").wait_for()
