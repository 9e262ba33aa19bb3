"""The map's page by mouse, touch and keyboard."""

import pytest
from PIL import Image

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import PLAINS
from tests.support.browser import IN_A_BROWSER
from tests.support.map_browser import MapTab
from tests.support.map_pictures import give_picture
from tests.support.maps import give_map, known, place, reveal
from tests.support.sites import add_site

pytestmark = IN_A_BROWSER


@pytest.fixture
def opened(mapped, visit):
    def open_map(member=None, query="", **browser):
        return MapTab(visit(member or mapped.gm, **browser), f"{mapped.path}/map{query}")

    return open_map


def having(table, part, value):
    return sorted(name for name, it in known(table, table.gm).items() if it[part] == value)


def told(page, words):
    page.tab.locator("#caption").get_by_text(words).wait_for()


@pytest.mark.parametrize("lie", Orientation)
def test_the_script_lays_out_hexes_as_the_rules_do(table, visit, lie):
    give_map(table, Grid.filled(8, 8, PLAINS, lie))
    page = MapTab(visit(table.gm), f"{table.path}/map")
    hexes = [Hex(column, row) for column in (0, 1, 4, 101) for row in (0, 3, 6)]
    points = [(0.37 * step, 0.59 * (step * 7 % 23)) for step in range(60)]
    found = page.ask(
        """((layout) => ({
          at: it.points.map((point) => layout.at(...point)),
          centres: it.hexes.flatMap((hex) => layout.centre(hex)),
          around: it.hexes.map((hex) => [...layout.neighbours(hex), ...layout.within(hex, 2), ...layout.line([2, 2], hex)]),
        }))(viewport.chart.layout)""",  # noqa: E501
        {"hexes": list(map(list, hexes)), "points": list(map(list, points))},
    )
    assert [Hex(*each) for each in found["at"]] == [lie.at(*each) for each in points]
    assert found["centres"] == pytest.approx([number for each in hexes for number in lie.centre(each)])
    assert [[Hex(*each) for each in around] for around in found["around"]] == [
        [*lie.neighbours(each), *lie.within(each, 2), *lie.line(Hex(2, 2), each)[1:]] for each in hexes
    ]


def test_a_mouse_pans_zooms_chooses_and_measures_and_nothing_is_asked_of_another_origin(mapped, visit, site):
    tab, asked = visit(mapped.gm), []
    tab.on("request", lambda request: asked.append(request.url))
    page = MapTab(tab, f"{mapped.path}/map")
    page.click("0505")
    assert "Ashford" in page.panel_of("0505").inner_text()
    assert tab.url.endswith("/map?hex=0505")

    page.choose("Measure")
    page.click("0101")
    page.click("0110")
    told(page, "3 days from 0101")
    page.choose("A party")
    tab.get_by_label("Mounted").check()
    told(page, "2 days from 0101")

    start = page.view
    page.drag("1010", "1210", button="right")
    assert page.view["lng"] == pytest.approx(start["lng"] - 3, abs=0.2)
    page.choose("Look")
    page.drag("1010", "1007")
    page.until("viewport.map.getCenter().lat > it + 3", start["lat"])
    tab.mouse.wheel(0, -200)
    page.until("viewport.map.getZoom() > it", start["zoom"])
    tab.get_by_role("button", name="Full screen").click()
    page.until("viewport.element.clientWidth > 850")
    assert asked and [each for each in asked if not each.startswith(f"{site}/")] == []


def test_the_keyboard_chooses_and_paints_and_a_screen_reader_hears_it(mapped, opened):
    page = opened(query="?hex=0404")
    keys = page.tab.keyboard
    page.tab.get_by_role("application").focus()
    keys.press("ArrowRight")
    keys.press("ArrowDown")
    assert page.tab.get_by_role("status").inner_text() == "0505 · plains · Ashford · lands of Ashford"
    page.panel_of("0505")
    start = page.view
    keys.press("Shift+ArrowRight")
    assert page.view["lng"] > start["lng"]
    keys.press("+")
    page.until("viewport.map.getZoom() > it", start["zoom"])
    keys.press("Enter")
    assert page.tab.evaluate("document.activeElement.id") == "side"

    page.choose("Paint")
    page.choose("Hills")
    page.tab.get_by_role("application").press("Enter")
    told(page, "That changed 1 hex.")
    assert having(mapped, "terrain", "hills") == ["0505"]
    keys.press("Control+z")
    told(page, "taken back")
    assert having(mapped, "terrain", "hills") == []

    page.tab.get_by_role("combobox", name="Go to a hex or a place").fill("1717")
    keys.press("Enter")
    page.panel_of("1717")
    assert page.ask("viewport.hexAt(viewport.map.getCenter())") == [17, 17]


def test_a_mouse_paints_terrain_roads_and_fog_and_takes_strokes_back(mapped, opened):
    page = opened()
    page.choose("Paint")
    before = page.colour("1208")
    page.choose("Water")
    page.drag("1206", "1210")
    told(page, "That changed 5 hexes.")
    assert having(mapped, "terrain", "water") == ["1206", "1207", "1208", "1209", "1210"]
    red, _, blue, _ = page.colour("1208")
    assert blue > red and before[2] < before[0]

    page.choose("Road")
    page.drag("1510", "1512")
    page.choose("Fog")
    page.choose("3")
    page.click("1515")
    told(page, "That changed 7 hexes.")
    assert known(mapped, mapped.robin)["1516"]["state"] == "explored"
    assert having(mapped, "road", True) == ["1510", "1511", "1512"]
    page.choose("Seen")
    page.choose("5")
    page.click("1515")
    told(page, "That changed 12 hexes.")
    for _ in range(3):
        page.tab.get_by_role("button", name="Take back").click()
    told(page, "taken back, in 3 hexes")
    page.until_drawn("1511", "plains, unknown")
    assert "1516" not in known(mapped, mapped.robin)
    assert (having(mapped, "road", True), len(having(mapped, "terrain", "water"))) == ([], 5)


def test_a_terrain_that_is_added_can_be_painted_past_the_edge(mapped, opened):
    page = opened(query="?hex=0505")
    page.tab.get_by_role("application").press("Home")
    page.choose("Paint")
    page.tab.get_by_role("button", name="+ Terrain").click()
    page.tab.wait_for_selector("[data-new-terrain] [name=name]:focus")
    page.tab.keyboard.type("<i>Ash\n")
    page.choose("<i>ash")
    page.tab.get_by_label("Past the edge").check()
    page.drag("2010", "2110")
    told(page, "That changed 2 hexes.")
    assert having(mapped, "terrain", "<i>ash") == ["2010", "2110"]


def test_a_stroke_that_is_lost_or_refused_is_told_and_does_not_stay(mapped, opened):
    page = opened(outage=True)
    page.choose("Paint")
    before = page.colour("1207")
    page.choose("Water")
    page.tab.context.set_offline(True)
    page.drag("1206", "1208")
    page.tab.get_by_role("alert").get_by_text(
        "That stroke was not saved. The server did not answer."
    ).wait_for()
    assert page.colour("1207") == before
    page.tab.context.set_offline(False)
    mapped.gm.post(f"{mapped.path}/archive")
    page.drag("1206", "1208")
    page.tab.get_by_role("alert").get_by_text("This campaign is archived").wait_for()
    assert (page.colour("1207"), having(mapped, "terrain", "water")) == (before, [])


def test_a_mouse_drags_domains_and_sites_into_place(mapped, opened):
    def hex_of(key):
        return mapped.gm.get(f"{mapped.path}/sites/{key}")["hex"]

    caves = add_site(mapped, "Black Caves", "1010")
    page = opened()
    page.choose("Place")
    page.tab.locator("#unplaced").get_by_role("button", name="Saltmarch").hover()
    page.tab.mouse.down()
    page.tab.mouse.move(*page.point("1404"), steps=2)
    page.tab.mouse.up()
    told(page, "Saltmarch stands in 1404.")
    page.drag("1010", "1212")
    told(page, "Black Caves lies in 1212.")
    assert (mapped.books(mapped.saltmarch)["hex"], hex_of(caves)) == ("1404", "1212")
    page.tab.get_by_role("button", name="Put it back").click()
    told(page, "Black Caves lies in 1010.")

    # The other GM's move never reaches this page.
    page.until_drawn("1010", "Black Caves")
    page.tab.route("**/chart.json*", lambda route: route.fulfill(status=404))
    place(mapped, mapped.ashford, "0909")
    page.drag("0505", "0303")
    page.tab.get_by_role("alert").get_by_text("Ashford was not moved.").wait_for()
    assert mapped.books(mapped.ashford)["hex"] == "0909"


def test_the_map_holds_still_while_the_tray_empties(mapped, opened):
    for name in ("Briar Keep in the Marsh", "Coldwater under the Hill", "Dunmoor by the Long Lake"):
        mapped.gm.post(f"{mapped.path}/domains", {"name": name, "siz": 1})
    page = opened()
    page.choose("Place")
    frame = page.tab.locator("#map").bounding_box()
    for left, name in ((3, "1002"), (2, "1206"), (1, "1410")):
        page.click(name)
        page.tab.wait_for_function(
            "(left) => document.getElementById('unplaced').children.length === left", arg=left
        )
        assert page.tab.locator("#map").bounding_box() == frame


def test_fingers_choose_pan_pinch_paint_and_place(mapped, opened):
    page = opened(phone=True)
    page.tap("0505")
    page.panel_of("0505")
    page.choose("Place")
    page.tap("1212")
    told(page, "Saltmarch stands in 1212.")
    page.swipe("0505", "0707")
    told(page, "Ashford stands in 0707.")

    page.choose("Paint")
    page.choose("Forest")
    page.tab.wait_for_function("() => new Promise((done) => requestAnimationFrame(() => done(true)))")
    start = page.view
    page.swipe("1005", "1008")
    told(page, "That changed 4 hexes.")
    assert page.view == start
    page.touch((page.point("0910"), page.point("0510")), (page.point("1110"), page.point("1510")))
    page.until("viewport.map.getZoom() > it && !document.querySelector('.leaflet-zoom-anim')", start["zoom"])
    assert "plains" in page.drawn("0910")
    assert having(mapped, "terrain", "forest") == ["1005", "1006", "1007", "1008"]

    page.choose("Look")
    start = page.view
    page.swipe("1110", "0910")
    page.until("viewport.map.getCenter().lng > it", start["lng"])


def test_the_page_follows_another_gm_and_keeps_its_view_and_typing(mapped, opened):
    page = opened(query="?hex=1010")
    tab = page.tab
    tab.get_by_role("application").press("Shift+ArrowLeft")
    tab.get_by_text("Name and texts").click()
    tab.get_by_label("Public text").first.fill("Half a thou")
    view = page.view
    mapped.gm.post(f"{mapped.path}/map/paint", {"hexes": ["1010"], "terrain": "swamp"})
    mapped.gm.patch(f"{mapped.path}/map/hexes/1010", {"name": "Mire"})
    page.until_drawn("1010", "Mire · swamp")
    tab.keyboard.type("ght")
    page.click("0909")
    page.panel_of("0909")
    page.click("1010")
    page.panel_of("1010").get_by_role("button", name="Save the hex").click()
    tab.get_by_text("Hex 1010 is saved.").wait_for()
    there = known(mapped, mapped.gm)["1010"]
    assert (there["name"], there["text"], page.view) == ("Mire", "Half a thought", view)
    tab.reload()
    assert MapTab(tab).view == pytest.approx(view, abs=0.1)


def test_other_features_forms_are_sent_from_the_panel(mapped, opened):
    page = opened(query="?hex=1010")
    page.tab.get_by_text("Add a site").click()
    page.tab.locator("form[action$='/sites'] [name=name]").fill("Black Caves")
    page.tab.get_by_role("button", name="Add it").click()
    page.until_drawn("1010", "Black Caves")
    page.tab.get_by_role("button", name="Explored").click()
    page.tab.wait_for_selector("[value=explored][aria-pressed=true]")

    page = opened(mapped.robin, "?hex=1010", phone=True)
    page.tab.get_by_text("Found a hold here").click()
    page.tab.locator("#panel [name=name]").fill("Newhold")
    page.tab.keyboard.press("Enter")
    page.tab.wait_for_selector("#message")
    assert "Newhold" in mapped.gm.raw("GET", f"{mapped.path}/petitions").text


def test_the_tables_screen_follows_the_fog_and_leads_nowhere_else(mapped, opened):
    add_site(mapped, "Black Caves", "0505")
    page = opened()
    page.tab.get_by_role("link", name="Players’ view").click()
    page.tab.wait_for_url("**view_as=table")
    page = MapTab(page.tab)
    page.click("0505")
    assert "Black Caves" not in page.panel_of("0505").inner_text() + page.drawn("0505")
    leaving = page.tab.evaluate(
        "[...document.links].filter((it) => it.pathname !== location.pathname).length"
    )
    assert (leaving, page.drawn("0909")) == (0, "0909 · unknown")
    reveal(mapped, ["0909"])
    page.until_drawn("0909", "plains")


def test_only_what_is_in_view_is_drawn_of_the_largest_map(table, visit):
    give_map(table, Grid.filled(500, 500, PLAINS))
    page = MapTab(visit(table.gm, phone=True), f"{table.path}/map?hex=400.450")
    assert page.ask("viewport.hexAt(viewport.map.getCenter())") == [400, 450]
    assert page.colour("400.450")[3] == 255
    assert page.tab.locator("canvas.leaflet-tile").count() <= 16
    page.tab.get_by_role("application").press("Home")
    assert page.ask("viewport.inView([1, 1]) && viewport.inView([500, 500])")
    assert page.colour("250.250")[3] == 255


def test_the_pages_are_accessible(mapped, visit, inspect):
    for phone in (True, False):
        page = MapTab(visit(mapped.gm, phone=phone, dark=phone), f"{mapped.path}/map?hex=0505&from=0101")
        page.choose("Paint")
        inspect(page.tab, "map")
    inspect(MapTab(page.tab, f"{mapped.path}/map?view_as=table").tab, "map-at-the-table")


def test_the_picture_lies_under_explored_hexes_and_follows_the_fog(mapped, opened):
    def is_pictured(page, name):
        red, green, blue, _ = page.colour(name)
        return red > 200 and max(green, blue) < 60

    def until_pictured(page, name):
        assert any(page.tab.wait_for_timeout(100) or is_pictured(page, name) for _ in range(300))

    give_picture(mapped, Image.new("RGB", (400, 400), "red"))
    reveal(mapped, ["0808"])
    reveal(mapped, ["0809"], "seen")
    page = opened(mapped.robin)
    until_pictured(page, "0808")
    assert not is_pictured(page, "0809")
    reveal(mapped, ["0809"])
    until_pictured(page, "0809")
    page.tab.get_by_text("Show", exact=True).click()
    page.tab.get_by_label("The picture").uncheck()
    assert not is_pictured(page, "0808")
