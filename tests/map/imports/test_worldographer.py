import pytest

from domains.rules.realm.map.grid import HexText
from domains.rules.realm.map.hexes import Hex
from tests.support.map_files import (
    centre,
    draft,
    feature,
    label,
    names,
    note,
    path,
    remarks,
    terrains,
    wxx,
    wxx_xml,
)

GRASS = [["Flat Grassland"] * 4] * 5


@pytest.mark.parametrize("release", [2017, 2025])
def test_each_tilerow_is_a_column(release):
    made = draft(wxx([["Water Sea", "Hills"], ["Flat Farmland", "Blank"], ["Hills"] * 2], release=release))
    assert terrains(made) == {
        "0101": "water",
        "0102": "hills",
        "0201": "farmland",
        "0202": "plains",
        "0301": "hills",
        "0302": "hills",
    }
    assert "Blank”" in remarks(made)


def test_blank_hexes_can_be_left_off_the_map():
    made = draft(wxx([["Blank", "Hills"]], release=2017), word=["blank=no hex"])
    assert terrains(made) == {"0102": "hills"}


def test_unpacked_xml_is_read_too():
    assert len(terrains(draft(wxx_xml(GRASS).encode("utf-16")))) == 20


@pytest.mark.parametrize(("orientation", "ours"), [("COLUMNS", "flat"), ("ROWS", "pointy")])
@pytest.mark.parametrize("off", [(0, 0), (100, 0), (-70, 70), (0, -100)])
def test_a_feature_is_in_the_hex_where_it_stands(orientation, ours, off):
    hexes = [Hex(column, row) for column in range(1, 6) for row in range(1, 5)]
    points = {it.name: tuple(map(sum, zip(centre(*it, orientation), off, strict=True))) for it in hexes}
    features = (feature(point, "Settlement Town", name) for name, point in points.items())
    made = draft(wxx(GRASS, *features, orientation=orientation))
    assert made.grid.orientation == ours
    assert [(it.name, it.hex) for it in made.sites] == [(it.name, it) for it in hexes]


def test_features_labels_and_notes_become_sites_names_and_texts():
    made = draft(
        wxx(
            GRASS,
            feature(centre(1, 1), "Classic/Building Cathedral", uuid="a"),
            feature(centre(2, 1), "Circle", "The Ring"),
            feature(centre(3, 1), "Tree Pine", "Lone Pine"),
            label(centre(4, 2), "The\nDowns"),
            note(centre(1, 1), "Bells", "<p>Rung at dusk &amp; dawn.</p><p>1 &lt; 2</p>", False, parent="a"),
            note(centre(4, 2), "Sheep", "Many.", False),
        )
    )
    assert [(it.name, it.kind, it.text) for it in made.sites] == [
        ("Cathedral", "landmark", "Bells\nRung at dusk & dawn.\n1 < 2"),
        ("The Ring", "landmark", ""),
    ]
    assert made.texts == {Hex(3, 1): HexText("Lone Pine"), Hex(4, 2): HexText("The Downs", "Sheep\nMany.")}


def test_what_is_gm_only_is_in_no_public_place():
    made = draft(
        wxx(
            GRASS,
            feature(centre(1, 1), "Dungeon", "Secret one", gm_only=True, uuid="a"),
            feature(centre(2, 1), "Tower", "Secret two", secret_label=True, uuid="b"),
            feature(centre(3, 1), "Tree", "Secret three", gm_only=True),
            feature(centre(4, 1), "Village", "Secret four", layer="Drafts"),
            label(centre(1, 2), "Secret five", gm_only=True),
            label(centre(2, 2), "Secret six", layer="Drafts"),
            note(centre(1, 1), "Secret seven", "", False, parent="a"),
            note(centre(2, 1), "Secret eight", "", True, parent="b"),
            note(centre(3, 2), "Secret nine", "An older file does not say."),
            path([centre(5, 1), centre(5, 3)], "road", gm_only=True),
        )
    )
    open_things = [*made.texts.values(), *(each for each in made.sites if not each.secret)]
    assert [(it.name, it.text) for it in open_things if it.name or it.text] == [("Tower", "")]
    assert not made.grid.road.any()
    kept = str([made.texts, made.sites])
    numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    assert [each for each in numbers if f"Secret {each}" not in kept] == []
    assert made.texts[Hex(5, 2)].gm_text == "A hidden road runs here."


def test_a_path_goes_by_its_tags_or_else_by_what_the_gm_says_of_its_colour():
    data = wxx(GRASS, path([centre(1, 1), centre(1, 3)], "Trade Road"), path([centre(3, 2), centre(3, 4)]))
    assert (names(draft(data), "road"), names(draft(data), "river")) == (["0101", "0102", "0103"], [])
    assert names(draft(data, word=["#0000ff (line)=river"]), "river") == ["0302", "0303", "0304"]


def test_what_lies_off_the_map_or_on_another_level_is_remarked():
    made = draft(
        wxx(GRASS, feature(centre(9, 9), "Town", "Afar"), label((150, 150), "Shire", level="KINGDOM"))
    )
    assert (made.sites, made.texts) == ([], {})
    assert ("left out: “Afar”" in remarks(made), "left out: “Shire”" in remarks(made)) == (True, True)
