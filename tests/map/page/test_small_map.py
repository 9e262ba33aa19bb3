"""The small map on which another page's form asks for hexes."""

from tests.support.browser import IN_A_BROWSER
from tests.support.map_browser import MapTab
from tests.support.maps import reveal

pytestmark = IN_A_BROWSER


def test_a_hex_is_chosen_by_a_tap_or_by_the_keys(mapped, visit):
    tab = visit(mapped.gm, phone=True)
    tab.goto(f"{mapped.path}/domains/{mapped.saltmarch}/gm")
    tab.get_by_role("button", name="Choose on the map").click()
    small, field = MapTab(tab, small=True), tab.locator("[data-small-map] input")
    tab.get_by_role("application").scroll_into_view_if_needed()
    small.tap("1208")
    assert field.input_value() == "1208"
    small.ask("viewport.goTo([10, 10])")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.get_by_role("application").press(key)
    tab.get_by_role("button", name="Save the hex").click()
    tab.wait_for_selector("#message")
    assert mapped.books(mapped.saltmarch)["hex"] == "1011"


def test_a_way_is_traced_with_its_gaps_filled_and_can_be_taken_back(mapped, visit, inspect):
    reveal(mapped, ["0508", "0509"])
    tab = visit(mapped.robin)
    tab.goto(f"{mapped.path}/domains/{mapped.ashford}/construction/new?structure=road")
    small, field = MapTab(tab, small=True), tab.locator("[data-small-map] input")
    tab.get_by_role("application").scroll_into_view_if_needed()
    small.ask("viewport.fit()")
    for name in ("0505", "0508", "0509", "0509", "0408"):
        small.click(name)
    tab.get_by_role("button", name="Take back").click()
    assert field.input_value() == "0505 0506 0507 0508"
    inspect(tab, "small-map")


def test_a_gms_map_for_a_way_opens_on_the_country_that_players_know(mapped, visit):
    tab = visit(mapped.gm)
    tab.goto(f"{mapped.path}/expeditions/new")
    small = MapTab(tab, small=True)
    assert small.ask("[viewport.inView([5, 5]), viewport.inView([20, 20])]") == [True, False]
