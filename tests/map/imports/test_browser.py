import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.map_files import import_map
from tests.support.maps import known, place

pytestmark = IN_A_BROWSER
VALE = b"""\
0101 forest "Owl Wood"\n0102 gloom\n0103 green bushes\n0201 hill tower "Spire"\n0202 sea\n0203 marsh
0301 mountain cave\n0302 fields village "Wick"\n0303 grass\n0101-0303 road
"""


@pytest.mark.parametrize("phone", [True, False])
def test_a_map_is_generated_and_then_replaced_by_a_file(table, visit, inspect, phone):
    tab = visit(table.gm, phone=phone, dark=phone)
    tab.goto(f"{table.path}/map/new?seed=vale&shape=coast")
    inspect(tab, "map-new")
    tab.get_by_role("button", name="Use this map").click()
    tab.get_by_text("The map is ready").wait_for()
    land = [name for name, each in known(table, table.gm).items() if each["terrain"] == "plains"]
    place(table, table.ashford, land[-1])
    tab.goto(f"{table.path}/map/new")
    inspect(tab, "map-replace")
    tab.get_by_role("link", name="Choose a file").click()
    tab.get_by_label("Map file").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": VALE})
    tab.get_by_text("Nothing has changed yet").wait_for()
    inspect(tab, "map-import")
    tab.get_by_label("gloom").select_option(label="Jungle")
    tab.get_by_text("1 jungle").wait_for()
    tab.get_by_role("button", name="Import and replace the map").click()
    tab.get_by_text("The map is replaced, with 3 new sites").wait_for()
    assert known(table, table.gm)["0102"]["terrain"] == "jungle"


def test_a_tick_in_the_preview_removes_what_a_wrong_file_left(table, visit, inspect):
    import_map(table, VALE)
    tab, right = (
        visit(table.gm, phone=True),
        {"name": "b.txt", "mimeType": "text/plain", "buffer": b"0101 hill"},
    )
    tab.goto(f"{table.path}/map/import")
    tab.get_by_label("Map file").set_input_files(right)
    tab.get_by_label("Remove what only earlier files had").check()
    tab.get_by_text("These sites of earlier files are removed").wait_for()
    inspect(tab, "map-import-left-over")
    tab.get_by_role("button", name="Import and replace the map").click()
    tab.get_by_text("The map is replaced").wait_for()
    assert table.gm.get(f"{table.path}/sites")["items"] == []
