"""map.svg and map.png."""

import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from defusedxml import ElementTree
from PIL import Image

from domains.rules.realm.map.grid import Grid, HexText
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import PLAINS, STANDARD, WATER, Ground, Terrain
from domains.services.map.marks import Mark
from domains.services.map.pictures.layout import USUAL_HALF, bare_sheet
from domains.services.map.pictures.lettering import font
from domains.services.map.pictures.png import png_of
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.sheet import Words
from tests.support.map_pictures import noise, opened
from tests.support.maps import give_map, place, reveal

ON_SQLITE = pytest.mark.parametrize("backend", ["sqlite"])
FOREST = STANDARD["forest"]


def drawn(table, member, kind, **query):
    return member.raw("GET", f"{table.path}/map.{kind}", params=query)


def words(table, member, **query):
    reply = drawn(table, member, "svg", **query)
    assert reply.headers["content-type"] == "image/svg+xml", reply.text
    return [each.text for each in ElementTree.fromstring(reply.content).findall("{*}text")]


def numbers(table, member, **query):
    return {each for each in words(table, member, **query) if re.fullmatch(r"\d{4}", each)}


def scene_of(grid, **more):
    blank = np.zeros(grid.terrain.shape, int)
    return Scene(grid, blank > 0, blank, **more)


@ON_SQLITE
def test_a_drawing_has_names_numbers_a_scale_and_a_legend_of_what_is_on_it(table):
    hexes = {Hex(column, row): PLAINS for column in range(1, 9) for row in range(1, 9)} | {Hex(2, 2): FOREST}
    give_map(table, Grid.of(hexes, roads=[Hex(3, 3)]), {Hex(2, 2): HexText("Mirkholt")})
    place(table, table.ashford, "0606")
    written = words(table, table.gm)
    assert {"The Marches", "Mirkholt", "Ashford", "0808", "Plains", "Forest", "Road", "5 to a hex"} <= set(
        written
    )
    assert not {"Desert", "River", "Lair"} & set(written)
    assert numbers(table, table.gm, numbers=False) == set()


@ON_SQLITE
def test_two_maps_that_differ_under_the_fog_are_drawn_alike_for_a_player(table):
    near = {Hex(3, 3): FOREST, Hex(3, 4): WATER, Hex(4, 3): Terrain("moor", Ground.RUGGED, "#aa88aa")}
    far = {Hex(2, 3): PLAINS, Hex(3, 5): PLAINS, Hex(40, 30): Terrain("heath", Ground.CLEAR, "#123456")}
    give_map(table, Grid.of(near, roads=near, rivers=near))
    reveal(table, ["0303", "0304"])
    reveal(table, ["0403"], "seen")
    before = [drawn(table, table.robin, kind) for kind in ("png", "svg")]
    texts = {Hex(4, 3): HexText("Only seen"), Hex(2, 3): HexText("Unknown")}
    give_map(table, Grid.of(near | far, roads=near | far, rivers=near | far), texts)
    place(table, table.domain("Fen", siz=14), "0203")
    place(table, table.domain("Crypt", hidden=True), "0303")
    after = [drawn(table, table.robin, kind) for kind in ("png", "svg")]
    assert [(each.headers, each.content) for each in after] == [
        (each.headers, each.content) for each in before
    ]


@ON_SQLITE
def test_a_gm_can_export_what_the_players_know(table):
    give_map(table)
    reveal(table, ["0303", "0304"])
    for kind in ("png", "svg"):
        assert drawn(table, table.gm, kind, view="players").content == drawn(table, table.sam, kind).content
    assert numbers(table, table.gm, view="players") == {"0303", "0304"}
    assert "GM map" in drawn(table, table.gm, "png").headers["content-disposition"]


@ON_SQLITE
def test_a_part_is_given_by_two_corners_or_by_its_middle(table):
    give_map(table)
    nine = {f"0{column}0{row}" for column in (4, 5, 6) for row in (4, 5, 6)}
    assert numbers(table, table.gm, around="0505", reach=1) == nine
    assert numbers(table, table.gm, **{"from": "0604", "to": "0406"}) == nine
    assert "both from and to" in drawn(table, table.gm, "png", to="0406").text


@ON_SQLITE
def test_an_unknown_part_is_drawn_as_one_that_is_off_the_map(table):
    give_map(table)
    assert "Nothing is known here yet." in words(table, table.robin)
    unknown, off = (drawn(table, table.robin, "png", around=name) for name in ("1010", "9090"))
    assert unknown.content == off.content and opened(off).format == "PNG"


@ON_SQLITE
def test_a_hex_that_is_only_seen_is_paler(table):
    give_map(table, Grid.filled(3, 3, FOREST))

    def lightness(state):
        reveal(table, ["0202"], state)
        image = opened(drawn(table, table.robin, "png")).convert("L")
        return np.asarray(image)[150:200, image.width // 2 - 25 : image.width // 2 + 25].mean()

    assert lightness("seen") > lightness("explored") + 25


@ON_SQLITE
def test_a_name_is_only_ever_text_and_the_file_names_no_address(table):
    name = "</text><script>x()</script>&]]>"
    give_map(table, texts={Hex(9, 9): HexText(name), Hex(3, 3): HexText("Tab\tand\x0b\ufffe $end")})
    table.gm.patch(table.path, {"name": "<b>&amp;"})
    assert {name, "<b>&amp;", "Tab and $end"} <= set(words(table, table.gm))
    svg = drawn(table, table.gm, "svg").text
    assert {each[:5] for each in re.findall(r'(?:href="(?!#)|url\((?!#))([^")]*)', svg)} == {"data:"}
    assert opened(drawn(table, table.gm, "png")).format == "PNG"


def test_names_never_cover_each_other_and_a_domain_has_the_first_claim():
    grid = Grid.filled(8, 8, PLAINS)
    names = {at: f"The long name of {at}" for at in grid.hexes()}
    scene = scene_of(grid, names=names, marks=[Mark("domain", "d1", Hex(4, 4), "Ashford")], numbered=False)
    written = [each for each in bare_sheet(scene, USUAL_HALF).things if isinstance(each, Words)]
    boxes = [
        np.add(font(it.family, it.weight, it.size).getbbox(it.text, anchor="ms"), (it.x, it.y) * 2)
        for it in written
    ]
    assert written[0].text == "Ashford" and 10 < len(written) < len(names)
    assert not any(
        (one[:2] < other[2:]).all() and (other[:2] < one[2:]).all() for one, other in combinations(boxes, 2)
    )


@pytest.mark.parametrize("letter", "AßŁőΩЖệ")
def test_the_png_has_its_own_letters_for_latin_greek_and_cyrillic(letter):
    letters = font("Alegreya", 700, 30)
    assert bytes(letters.getmask(letter)) not in (b"", bytes(letters.getmask("\ue000")))


@pytest.mark.parametrize("size", [(24, 24), (200, 200), (9_999, 25)])
def test_a_png_is_within_discords_limit_even_if_its_picture_cannot_be_packed(size):
    scene = scene_of(Grid.filled(*size, PLAINS), title="The Marches", hex_miles=5)
    file = png_of(replace(scene, picture=lambda _, pixels: noise(*pixels).convert("RGBA")))
    image = Image.open(BytesIO(file))
    assert len(file) < 10 * 2**20 and image.width * image.height <= 10_000_000


def test_a_rumour_far_beyond_any_map_does_not_make_the_drawing_huge():
    grid, near = Grid.filled(3, 3, PLAINS), Mark("domain", "d1", Hex(2, 2), "Ashford")
    far = Mark("rumour", "r1", Hex(9_000, 9_000), "Gold")
    assert png_of(scene_of(grid, marks=[near, far])) == png_of(scene_of(grid, marks=[near]))
