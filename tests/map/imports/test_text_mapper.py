import pytest

from domains.rules.realm.map.hexes import Hex
from tests.support.map_files import draft, names, remarks, terrains

VALE = """\
# The vale
include https://maps.invalid/icons.txt
license <text>Ours</text>
<g id="hut"><script>alert(1)</script></g>
river path attributes stroke="blue"
other <text x="1">The Vale</text>

0001 water
0101 dark-green fir-forest "Owl Wood" 30
0201 green bushes
0301 soil keep "Stone Keep" "Toll of 2s"\t
0401 hill_caves
0102 “Wet” swamp  # soggy
0001-0401 trail "The Old Way"
0101-0102 river
0101-0401 border
"""


def test_hexes_labels_icons_and_lines_are_read():
    made = draft(VALE)
    assert terrains(made) == {
        "0001": "water",
        "0101": "forest",
        "0102": "swamp",
        "0201": "plains",
        "0301": "plains",
        "0401": "hills",
    }
    texts = {place.name: (it.name, it.text) for place, it in made.texts.items()}
    assert texts == {"0101": ("Owl Wood", ""), "0102": ("Wet", ""), "0301": ("Stone Keep", "Toll of 2s")}
    sites = [(it.hex.name, it.name, it.kind, it.secret) for it in made.sites]
    assert sites == [("0301", "Stone Keep", "settlement", False), ("0401", "Hill caves", "dungeon", False)]
    assert names(made, "road") == ["0001", "0101", "0201", "0301", "0401"]
    assert names(made, "river") == ["0101", "0102"]
    assert remarks(made) == "These hexes have no word for a terrain, and are plains: 0301."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(encoding, end):
    assert terrains(draft(VALE.replace("\n", end).encode(encoding))) == terrains(draft(VALE))


def test_a_line_bends_as_text_mapper_draws_it():
    land = "".join(f"{column:02}{row:02} grass\n" for column in range(6) for row in (5, 6))
    assert names(draft(land + "0005-0506 road"), "road") == ["0005", "0106", "0206", "0306", "0406", "0506"]


def test_large_maps_have_a_dot_in_their_numbers():
    made = draft("099.05 forest\n100.05 hill\n101.005 sea\n099.05-101.05 river")
    assert terrains(made) == {"9905": "forest", "100.05": "hills", "101.05": "water"}
    assert names(made, "river") == ["9905", "100.05", "101.05"]


def test_negative_numbers_are_shifted_by_an_even_number():
    made = draft('-01-03 forest "Far"\n00-03 hill\n0000 sea\n-01-03-00-03 road')
    assert terrains(made) == {"0101": "forest", "0201": "hills", "0204": "water"}
    assert (made.texts[Hex(1, 1)].name, names(made, "road")) == ("Far", ["0101", "0201"])
    assert "columns by 2 and rows by 4" in remarks(made)


def test_a_hex_that_is_given_twice_has_both_lines():
    made = draft('0101 forest\n0101 tower "Spire"')
    assert (terrains(made), [it.name for it in made.sites]) == ({"0101": "forest"}, ["Spire"])


def test_what_is_left_out_is_remarked():
    made = draft("0101 forest gloom\n010101 cave\n101 hill\n0501-0701 road\n0101-0101 wall")
    assert terrains(made) == {"0101": "forest"}
    for part in ("“gloom”", "left out: 2.", "3 “101 hill”", "the road from 0501 to 0701", "“wall”"):
        assert part in remarks(made)


def test_a_label_is_only_text_that_a_gm_could_have_typed():
    made = draft(f'0101 grass "<b>A\x00B\u202eC</b>"\n0102 grass "{"x" * 121}"\n0103 grass "\u200b"')
    assert [it.name for it in made.texts.values()] == ["<b>A BC</b>", "x" * 119 + "…"]
    assert "cut short: 0102" in remarks(made)


def test_the_label_of_a_secret_site_does_not_name_its_hex():
    made = draft('0101 hill cave "Wyrm’s Hole"\n0102 hill "Bald Top"', secret_sites=True)
    assert [(it.name, it.secret) for it in made.sites] == [("Wyrm’s Hole", True)]
    assert [it.name for it in made.texts.values()] == ["", "Bald Top"]
