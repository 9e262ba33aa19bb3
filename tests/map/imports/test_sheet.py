import pytest

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import HexText
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import Ground, Terrain
from tests.support.map_files import draft, names, remarks, terrains
from tests.support.rosters import workbook

ROWS = [
    ["Hex", "Terrain", "Road", "Name"],
    ["0101", "Forest", "yes", "Owl Wood"],
    ["0201", "marsh", "", ""],
    ["1012", "gloom", "no", ""],
]


def as_csv(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "data",
    [
        as_csv(ROWS),
        as_csv(ROWS, "\t"),
        "2027 survey\n\n" + as_csv(ROWS, ";"),
        as_csv([row[::-1] for row in ROWS]),
        f"```csv\n{as_csv(ROWS)}```".replace(" ", "\xa0"),
        workbook(Notes=[["To do"]], Hexes=ROWS),
        workbook(Hexes=[ROWS[0], *([int(row[0]), *row[1:]] for row in ROWS[1:])]),
    ],
    ids=["commas", "tabs", "a title", "another order", "pasted", "a workbook", "hexes as numbers"],
)
def test_a_sheet_has_hexes_terrains_roads_and_names(data):
    made = draft(data)
    assert terrains(made) == {"0101": "forest", "0201": "swamp", "1012": "plains"}
    assert (names(made, "road"), made.texts) == (["0101"], {Hex(1, 1): HexText("Owl Wood")})
    assert "not known, and become plains: “gloom”" in remarks(made)


def test_column_and_row_can_stand_for_the_hex():
    assert terrains(draft("Col,Row,Terrain\n100,1,hills\n100,10,sea")) == {
        "100.01": "hills",
        "100.10": "water",
    }


def test_column_and_row_mend_a_hex_that_a_spreadsheet_took_for_a_number():
    made = draft("Hex,Column,Row,Terrain\n100.1,100,10,hills\n5.12,5,120,sea")
    assert terrains(made) == {"05.120": "water", "100.10": "hills"}


def test_notes_are_the_gms_unless_their_heading_says_that_they_are_public():
    made = draft(
        "Hex,Terrain,Name,Text,Notes,Description,Secret\n"
        "0101,hills,Top,Bare,Gold,Deep,no\n0102,hills,Den,Dark,,,yes\n0103,hills,Tor,,,,A wyrm\n"
    )
    assert list(made.texts.values()) == [
        HexText("Top", "Bare", "Gold\n\nDeep"),
        HexText(gm_text="Den\n\nDark"),
        HexText("Tor", gm_text="A wyrm"),
    ]


def test_a_ground_makes_a_terrain_of_the_gms_own():
    made = draft("Hex,Terrain,Ground,Colour\n0101,Salt Marsh,clear,#AABBCC\n0102,woods,rugged,")
    assert made.grid.terrain_at(Hex(1, 1)) == Terrain("salt marsh", Ground.CLEAR, "#aabbcc")
    assert terrains(made)["0102"] == "forest"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Hex,Terrain\n0101,hills\n101,sea", "In row 3: Hex 0101 is in row 2 already"),
        ("Hex,Terrain\nA1,hills", "In row 2: “A1” is not a hex"),
        ("Hex,Terrain\n,hills", "In row 2: The hex is missing"),
        ("Hex,Terrain\n100.1,hills", "may have lost a zero"),
        ("Hex,Terrain,Road\n0101,hills,perhaps", "Is there a road. “perhaps” is neither yes nor no"),
        ("Hex,Terrain,Name\n0101,hills,Here, there", "A cell has no heading"),
        ("Hex,Terrain,Biome\n0101,hills,sea", "says the same as column B"),
        ("Hex,Terrain,Ground\n0101,ash,soft", "“soft” is no ground"),
        ("Hex,Terrain,Orientation\n0101,hills,flat\n0102,hills,pointy", "flat in every row"),
        ('Hex,Terrain,Name\n0101,hills,"Cut', "does not end with one"),
        pytest.param('Hex,Terrain\n0101,"' + "long\n" * 30_000 + '"', "over 131,072 characters", id="long"),
        ("Hex,Terrain\n", "no hex under its headings"),
        ("Hex,Kind\n0101,hills", "the headings Hex and Terrain"),
        (workbook(Lands=[["Name", "SIZ"]]), "No row has the headings Hex and Terrain"),
        (workbook(Hexes=[["Hex", "Terrain"], ["0101", "=A1"]]), "A formula has no result"),
    ],
    ids=lambda each: each if isinstance(each, str) else "workbook",
)
def test_a_faulty_sheet_is_refused_with_its_row_and_cause(data, cause):
    with pytest.raises(Illegal, match=cause):
        draft(data)


def test_too_many_hexes_are_refused_once_and_not_for_each_row(monkeypatch):
    monkeypatch.setattr(limits, "HEXES", 1)
    with pytest.raises(Illegal, match=r"^A map can have 1 hexes, and this file has more\.$"):
        draft(workbook(Hexes=ROWS))
