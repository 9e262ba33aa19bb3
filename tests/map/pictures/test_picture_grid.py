"""Uploading a picture and fitting its grid."""

import json

import pytest
from PIL import Image, ImageDraw

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Orientation
from domains.rules.realm.map.terrains import PLAINS, WATER
from tests.support.map_pictures import fit, give_picture, middle, noise, opened, pins, saved, tile, upload
from tests.support.maps import give_map, known, reveal
from tests.support.random_campaign import arrive, download

ON_SQLITE = pytest.mark.parametrize("backend", ["sqlite"])


def pictures(table):
    return table.gm.get(f"{table.path}/map/picture")


@ON_SQLITE
@pytest.mark.parametrize(("shape", "size"), [("flat", (320, 305)), ("pointy", (305, 320))])
def test_a_new_map_has_the_hexes_whose_middles_are_on_the_picture(table, shape, size):
    # Columns are 30 pixels apart and rows 34.6, and the lower columns stand 17.3 lower.
    give_picture(table, noise(*size), pins(orientation=shape), new_map=True)
    columns, rows = (10, 8) if shape == "flat" else (8, 10)
    wanted = {f"{column:02}{row:02}" for column in range(1, columns + 1) for row in range(1, rows + 1)}
    assert known(table, table.gm).keys() == wanted
    assert known(table, table.robin) == {}


@ON_SQLITE
def test_a_marked_hex_may_be_in_column_0_and_a_last_hex_leaves_out_the_margin(table):
    give_picture(table, noise(), pins("0001", shift=(15, 0)), new_map=True, last_hex="0202")
    assert known(table, table.gm).keys() == {"0001", "0002", "0101", "0102", "0201", "0202"}


@ON_SQLITE
@pytest.mark.parametrize("marks", [("0202", "0802"), ("0202", "0208"), ("0808", "0202"), ("0802", "0208")])
def test_any_two_hexes_give_the_same_grid(table, marks):
    give_picture(table, noise(320, 305), pins(*marks), new_map=True)
    assert len(known(table, table.gm)) == 80


@ON_SQLITE
def test_stretched_hexes_are_fitted(table):
    marks = pins()
    for which in ("first", "second"):
        marks[which]["x"] = round(marks[which]["x"] * 1.2)
    give_picture(table, noise(384, 305), marks, new_map=True)
    assert len(known(table, table.gm)) == 80


@ON_SQLITE
def test_terrain_can_be_guessed_from_the_colours(table):
    image = Image.new("RGB", (400, 400), "#e8e0b8")
    paints = {"0303": "#4f86c6", "0404": "#2f7a3a", "0505": "#8a8683", "0606": "#b08a4a"}
    for name, colour in paints.items():
        ImageDraw.Draw(image).circle(middle(name), 17, colour)
    give_picture(table, image, new_map=True, guess_terrain=True)
    hexes = known(table, table.gm)
    found = [hexes[name]["terrain"] for name in (*paints, "0707")]
    assert found == ["water", "forest", "mountains", "hills", "plains"]


@ON_SQLITE
@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        (pins("0202", "0202"), "Both marks are in hex 0202"),
        (pins() | {"second": {"hex": "0808", "x": 10, "y": 10}}, "No grid of flat-topped hexes"),
        (pins() | {"second": {"hex": "0808", "x": 401, "y": 10}}, "outside the picture"),
        (pins(side=4), "7 pixels wide"),
        (pins(orientation="pointy"), "The map's hexes are flat-topped"),
    ],
)
def test_marks_that_make_no_grid_are_refused_and_the_upload_still_waits(table, marks, cause):
    give_map(table)
    upload(table, saved(noise()))
    assert cause in fit(table, marks, expect=422)["detail"]
    assert pictures(table)["waiting"] and not pictures(table)["in_use"]


def test_the_old_map_and_picture_stay_until_the_new_one_has_its_grid(table):
    give_map(table, Grid.filled(5, 5, WATER))
    give_picture(table)
    before = known(table, table.gm), tile(table, table.gm).content
    assert "cut off" in upload(table, saved(noise())[:-20], expect=422)["detail"]
    assert "20 MB" in upload(table, bytes(20_000_001), expect=413)["detail"]
    upload(table, saved(noise(seed=2), "JPEG"))
    assert (known(table, table.gm), tile(table, table.gm).content) == before
    assert fit(table)["waiting"] is None
    assert known(table, table.gm) == before[0] and tile(table, table.gm).content != before[1]


@ON_SQLITE
def test_a_picture_cannot_go_behind_no_map(table):
    upload(table, saved(noise()))
    assert "There is no map" in fit(table, expect=409)["detail"]


@ON_SQLITE
def test_a_grid_is_not_put_on_a_picture_that_another_gm_has_uploaded_since(table):
    give_map(table)
    shown = {"picture": upload(table, saved(noise()))["waiting"]["fingerprint"]}
    upload(table, saved(noise(seed=2)))
    headers = {"Margrave-Shown": json.dumps(shown)}
    table.gm.put(f"{table.path}/map/picture/grid", pins(), headers=headers, expect=409)
    assert pictures(table)["in_use"] is None


@ON_SQLITE
def test_removing_the_picture_leaves_the_hexes(table):
    give_picture(table, noise(320, 305), new_map=True)
    table.gm.delete(f"{table.path}/map/picture")
    assert len(known(table, table.gm)) == 80
    assert tile(table, table.gm).status_code == 404


@ON_SQLITE
def test_a_picture_is_not_shown_on_a_map_whose_hexes_lie_the_other_way(table):
    give_picture(table, new_map=True)
    give_map(table, Grid.filled(5, 5, PLAINS, Orientation.POINTY))
    assert tile(table, table.gm).status_code == 404


def test_an_undo_keeps_the_picture_and_no_snapshot_holds_it(table):
    table.close()
    give_picture(table, new_map=True)
    table.close()
    before = tile(table, table.gm).content
    with table.web.server.database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT max(length(body)) FROM snapshots").scalar_one() < 20_000
    for month in (2, 1):
        table.gm.post(f"{table.path}/months/{month}/undo", {"reason": "A slip"})
    assert tile(table, table.gm).content == before


def test_an_archive_carries_the_picture_and_its_grid(table):
    give_picture(table, new_map=True)
    reveal(table, ["0505"])
    upload(table, saved(noise(seed=2)))
    gm, path = arrive(table.host, download(table))
    assert gm.get(f"{path}/map/picture") == pictures(table)
    assert opened(gm.raw("GET", f"{path}/map/tile.webp")).tobytes() == opened(tile(table, table.gm)).tobytes()


@ON_SQLITE
def test_the_picture_goes_with_its_map(table):
    give_picture(table, new_map=True)
    table.gm.delete(f"{table.path}/map")
    assert pictures(table)["in_use"] is None


@ON_SQLITE
def test_the_preview_of_another_map_says_that_the_picture_stays(table):
    give_picture(table, new_map=True)
    preview = table.gm.post(f"{table.path}/map/generate?dry_run=true", {"seed": "west"})
    assert any("Your picture stays" in each for each in preview["warnings"])
