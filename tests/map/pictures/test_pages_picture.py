"""The page on which a GM fits a grid to their picture, with and without a browser."""

import pytest
from PIL import Image, ImageDraw

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Orientation
from domains.rules.realm.map.terrains import PLAINS
from tests.support.map_pictures import give_picture, middle, noise, plain, saved, upload
from tests.support.maps import give_map, known, reveal

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])

MARKS = {"first.hex": "0202", "first.x": "60", "first.y": "87"}
MARKS |= {"second.hex": "0808", "second.x": "240", "second.y": "295"}


def uploaded(table, gm, file):
    return gm.open(f"{table.path}/map/picture").submit("Upload", files={"file": ("map.png", file)})


def test_a_grid_is_typed_previewed_and_used(table, gm):
    page = uploaded(table, gm, saved(noise(320, 305))).submit("Preview", MARKS)
    assert "80 hexes in 10 columns and 8 rows, each 35 pixels wide" in page.text
    assert table.gm.raw("GET", f"{table.path}/map").status_code == 404
    assert "The picture is on the map" in page.submit("Use this picture").text
    assert len(known(table, table.gm)) == 80
    assert gm.open(f"{table.path}/map/picture").value("second.x") == "240"


def test_a_refusal_names_the_cause_and_keeps_the_marks(table, gm):
    assert "not a PNG, JPEG or WebP" in uploaded(table, gm, b"GIF89a").text
    page = uploaded(table, gm, saved(plain())).submit("Use this picture", MARKS | {"second.hex": "0202"})
    assert page.status == 422 and "Both marks are in hex 0202" in page.text
    assert page.value("second.y") == "295"


def test_a_form_for_a_first_map_does_not_replace_one_that_another_gm_has_begun(table, gm):
    page = uploaded(table, gm, saved(plain()))
    give_map(table)
    assert page.submit("Use this picture", MARKS).status == 409
    assert len(known(table, table.gm)) == 400


def test_an_upload_can_be_discarded_and_the_picture_in_use_stays(table, gm):
    give_picture(table, plain(), new_map=True)
    page = uploaded(table, gm, saved(noise()))
    assert page.value("second.x") == "240"
    assert "Save the grid" in page.submit("Discard this upload").text


def test_a_gm_who_views_as_a_player_gets_that_players_files(table, gm, robin):
    give_picture(table, noise(), new_map=True)
    reveal(table, ["0505"], player_ids=[table.robin.id])
    for name in ("map.png", "map.svg", "map/tile.webp"):
        theirs = robin.open(f"{table.path}/{name}").reply.content
        assert gm.open(f"{table.path}/{name}?view_as={table.robin.id}").reply.content == theirs
        assert gm.open(f"{table.path}/{name}?view_as={table.sam.id}").reply.content != theirs
    gm.open(f"{table.path}/map/picture.jpg?view_as={table.robin.id}", 403)


@pytest.mark.browser
@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_two_taps_and_a_number_fit_the_grid(table, visit, inspect, phone):
    image = Image.new("RGB", (960, 700), "wheat")
    for place in Grid.filled(15, 9, PLAINS).hexes():
        x, y = middle(place.name, side=40)
        corners = [(x + 40 * dx, y + 40 * dy) for dx, dy in Orientation.FLAT.corners()]
        ImageDraw.Draw(image).polygon(corners, "darkseagreen", "black")
    upload(table, saved(image))
    tab = visit(table.gm, phone=phone, dark=phone)
    tab.goto(f"{table.path}/map/picture")
    picture = tab.locator(".easel img")
    for name in ("0101", "1509"):
        x, y = (each * picture.bounding_box()["width"] / 960 for each in middle(name, side=40))
        picture.click(position={"x": x, "y": y})
    tab.keyboard.type("1409")
    tab.get_by_role("button", name="One column more").click()
    tab.get_by_label("Last hex").fill("1509")
    tab.get_by_text("135 hexes in 15 columns and 9 rows").wait_for()
    assert tab.locator("#overlay use").count() == 15
    inspect(tab, "map-picture")
    tab.get_by_role("button", name="Use this picture").click()
    tab.wait_for_url("**/map")
    assert len(known(table, table.gm)) == 135
