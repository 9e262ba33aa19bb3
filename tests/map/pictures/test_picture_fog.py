"""Nothing that a player gets depends on the picture under their fog, or on where the picture ends."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.terrains import PLAINS
from tests.support.map_pictures import SIDE, give_picture, middle, noise, opened, pins, tile
from tests.support.maps import give_map, reveal

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])

EXPLORED, SEEN = ["0505", "0506", "0605", "0707"], ["0504", "0405"]
TILES = [
    (0, 0, 0),
    (2, 0, 0),
    (4, 0, 0),
    (4, -1, 0),
    (4, 1, 1),
    (6, 0, 1),
    (6, 1, 1),
    (8, 4, 4),
    (11, 30, 34),
]


def all_that_robin_gets(table):
    replies = [tile(table, table.robin, *each) for each in TILES]
    replies += [table.robin.raw("GET", f"{table.path}/{name}") for name in ("map", "map.png", "map.svg")]
    assert all(reply.status_code == 200 for reply in replies)
    return [(reply.headers.multi_items(), reply.content) for reply in replies]


def begin(table, shape="flat"):
    give_map(table, Grid.filled(12, 12, PLAINS, Orientation(shape)))
    reveal(table, EXPLORED)
    reveal(table, SEEN, "seen")


def only_explored(image, other, shape):
    """``image`` inside the explored hexes, and ``other`` in every pixel that touches any other hex."""
    hidden, orientation = Image.new("1", image.size), Orientation(shape)
    for place in (Hex(column, row) for column in range(-1, 16) for row in range(-1, 16)):
        if place.name not in EXPLORED:
            x, y = (
                middle(place.name, shape) if min(place) >= 0 else np.multiply(orientation.centre(place), SIDE)
            )
            corners = [(x + dx * SIDE, y + dy * SIDE) for dx, dy in orientation.corners()]
            ImageDraw.Draw(hidden).polygon(corners, 1, 1)
    return Image.composite(other, image, hidden)


@pytest.mark.parametrize("shape", ["flat", "pointy"])
def test_two_pictures_that_differ_outside_explored_hexes_give_a_player_the_same_bytes(table, shape):
    begin(table, shape)
    give_picture(table, noise(), pins(orientation=shape))
    one, gms = all_that_robin_gets(table), tile(table, table.gm).content
    give_picture(table, only_explored(noise(), noise(seed=2), shape), pins(orientation=shape))
    assert all_that_robin_gets(table) == one
    assert tile(table, table.gm).content != gms


@pytest.mark.parametrize("box", [(0, 0, 301, 333), (37, 23, 400, 400), (-411, -97, 2000, 1500)])
def test_a_player_cannot_tell_where_the_picture_ends(table, box):
    begin(table)
    give_picture(table, noise())
    one = all_that_robin_gets(table)
    give_picture(table, noise().crop(box), pins(shift=(-box[0], -box[1])))
    assert all_that_robin_gets(table) == one


def test_a_change_in_an_explored_hex_reaches_the_player_in_every_form(table):
    begin(table)
    give_picture(table, noise())
    one = all_that_robin_gets(table)
    give_picture(table, noise(seed=2))
    changed = [before != after for before, after in zip(one, all_that_robin_gets(table), strict=True)]
    assert changed[TILES.index((4, 0, 0))] and changed[-2:] == [True, True]


@pytest.mark.parametrize("shape", ["flat", "pointy"])
def test_only_explored_hexes_show_the_picture_each_in_its_place(table, shape):
    begin(table, shape)
    image = Image.new("RGB", (400, 400), "blue")
    ImageDraw.Draw(image).circle(middle("0707", shape), 8, "red")
    give_picture(table, image, pins(orientation=shape))
    shown = opened(tile(table, table.robin, zoom=5)).convert("RGBA")

    def at(name):
        return shown.getpixel(middle(name, shape, side=32))

    assert [at(name)[3] for name in (*EXPLORED, *SEEN, "0202")] == [255] * 4 + [0] * 3
    assert at("0707")[0] > 240 and at("0505")[2] > 240
    reveal(table, ["0707"], "seen")
    assert opened(tile(table, table.robin, zoom=5)).getpixel(middle("0707", shape, side=32))[3] == 0


def test_a_tile_under_the_fog_is_the_same_as_one_off_the_map(table):
    begin(table)
    give_picture(table)
    assert tile(table, table.robin, 7, 0, 0).content == tile(table, table.robin, 7, -900, 900).content
