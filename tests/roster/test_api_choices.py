"""The GM says what a sheet's columns, rows and names mean."""

import json

import pytest
from typer.testing import CliRunner, _NamedTextIOWrapper

from api.cli import app
from domains.services.domains.coats_of_arms import coat_of
from tests.support.rosters import preview, refusal, send, workbook

STATES = """Id,State,Full Name,Form,Total Population,Rural Population,Urban Population
0,Neutrals,,,900,900,0
1,Thorn,Duchy of Thorn,Duchy,4210,4000,210
2,Mire,Free Mire,Republic,20000,15000,5000
"""
UNTIDY = """Name,Player,SIZ
The north,,
Thorn,The GMs,1
Mire,GM (NPC),2
Subtotal,,3
Fen,Vacant,3
Moor,Alex (away),4
Holt,Alex,5
Average,,3
* As of last spring,,
"""
WHO = ["The GMs=", "gm (npc)=", "Vacant=", "Alex (away)=Alex"]


def figures(made, field="siz"):
    return {each["name"]: each[field] for each in made["domains"]}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_the_gm_says_which_column_is_which(blank, separator):
    sheet = STATES.replace(",", separator)
    assert "Say which columns hold the Name and the SIZ or Populace" in refusal(blank, sheet)
    (table,) = preview(blank, sheet)["tables"]
    assert (table["cells"][1], table["headings"][1], table["holds"][1]) == ("B1", "State", None)
    assert [row["cells"][1] for row in table["rows"]] == ["Neutrals", "Thorn", "Mire"]
    made = send(blank, sheet, 201, column=["B1=Name", "e1=populace"], leave_out=2)
    assert figures(made) == {"Thorn": 5, "Mire": 10}


def test_a_choice_outranks_a_heading(blank):
    sheet = "Name,Land,SIZ,Gold,Hidden\nOdo,Thorn,2,12,perhaps"
    (made,) = send(blank, sheet, column=["B1=Name", "D1=Treasury (g)", "E1="])["domains"]
    assert (made["name"], made["treasury"], made["hidden"]) == ("Thorn", 1200, False)


def test_the_gm_says_where_the_headings_are(blank):
    bare = preview(blank, "Thorn,2\nMire,3", headings=0, column=["A0=Name", "B0=SIZ"])
    titled = preview(
        blank, "Our,own,lands\nLand,Rank\nThorn,2\nMire,3", headings=2, column=["A2=Name", "B2=SIZ"]
    )
    assert figures(bare) == figures(titled) == {"Thorn": 2, "Mire": 3}


def test_an_empty_heading_does_not_make_headings_of_the_first_domain(blank):
    made = send(blank, ",Land,People\n1,Thorn,3000\n2,Mire,600", column=["B1=Name", "C1=Populace"])
    assert figures(made) == {"Thorn": 5, "Mire": 3}


def test_choices_name_their_sheet(blank):
    armies = [
        ["Domain", "Name", "Tier", "Heads"],
        ["Thorn", "Old", "soldier", 1],
        ["Thorn", "New", "soldier", 9],
    ]
    data = workbook(Lands=[["Name", "SIZ"], ["Thorn", 2]], Armies=armies)
    assert "column B (Name): Column A (Domain) gives the Name already" in refusal(blank, data)
    (made,) = send(blank, data, column="Armies!B1=Unit", leave_out="Armies!2")["domains"]
    assert [(unit["name"], unit["count"]) for unit in made["units"]] == [("New", 9)]


def test_a_preview_asks_about_each_new_player_and_lets_rows_be_left_out(blank):
    shown = preview(blank, UNTIDY)
    assert shown["unknown_names"] == ["The GMs", "GM (NPC)", "Vacant", "Alex (away)", "Alex"]
    assert [fault.partition(",")[0] for fault in shown["faults"]] == ["In row 2", "In row 10"]
    assert [row["row"] for row in shown["tables"][0]["rows"] if row["left_out"]] == ["5", "9"]
    made = send(blank, UNTIDY, 201, leave_out=[2, 10], player=WHO)
    assert figures(made, "players") == {
        "Thorn": [],
        "Mire": [],
        "Fen": [],
        "Moor": ["Alex"],
        "Holt": ["Alex"],
    }
    assert made["new_players"] == ["Alex"]


def test_the_troops_of_a_domain_that_is_left_out_go_to_no_other(blank):
    sheet = "Name,SIZ,Tier,Count\nThorn,2,,\n,,soldier,5\nMire,3,,\n,,champion,90"
    assert "In row 5, column B (SIZ): No row gives the SIZ or populace of Mire" in refusal(
        blank, sheet, leave_out=4
    )
    (thorn,) = send(blank, sheet, leave_out=[4, 5])["domains"]
    assert [unit["count"] for unit in thorn["units"]] == [5]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"column": "B7=Name"}, "No heading, row or player is called “b7”"),
        ({"column": "B1=Colour"}, "There is no column called “Colour”"),
        ({"column": "B1"}, "needs an equals sign"),
        ({"leave_out": "9"}, "is called “9”"),
        ({"player": "Vacnat="}, "is called “vacnat”"),
        ({"player": f"Vacant={'x' * 121}"}, "at most 120 characters"),
    ],
)
def test_a_mistaken_choice_imports_nothing(blank, choice, cause):
    assert cause in refusal(blank, "Name,SIZ,Player\nThorn,2,Vacant", **choice)


def test_an_import_makes_what_was_shown_or_nothing(table):
    sheet = "Name,SIZ,Player\nThorn,2,Sam"
    shown = {"Margrave-Shown": json.dumps({"fingerprint": preview(table, sheet)["fingerprint"]})}

    def status(text):
        return table.gm.raw("POST", f"{table.path}/domains/import", content=text, headers=shown).status_code

    assert status(sheet.replace("2", "3")) == 409
    table.gm.patch(f"{table.path}/players/{table.sam.id}", {"name": "Samira"})
    assert status(sheet) == 409
    table.gm.patch(f"{table.path}/players/{table.sam.id}", {"name": "Sam"})
    assert status(sheet) == 201


def test_a_key_is_for_one_set_of_choices(blank):
    send(blank, "Name,SIZ\nThorn,2\nMire,1", key="once", leave_out=2)
    assert "different request" in refusal(blank, "Name,SIZ\nThorn,2\nMire,1", key="once", leave_out=3)


def test_imported_domains_bear_different_arms(blank):
    made = send(blank, "Name,SIZ\n" + "".join(f"D{n},1\n" for n in range(60)))
    assert len({coat_of(each["id"])[0] for each in made["domains"]}) == 60


def test_the_command_takes_the_same_choices(blank, server, tmp_path, monkeypatch):
    url = server.database.engine.url.render_as_string(hide_password=False)
    runner = CliRunner(env={"MARGRAVE_DATABASE_URL": url, "XDG_DATA_HOME": str(tmp_path)})
    (tmp_path / "lands.csv").write_text(UNTIDY.replace("Name", "Land"), "utf-8")
    command = ["import-roster", blank.id, str(tmp_path / "lands.csv")]
    shown = runner.invoke(app, [*command, "--preview"])
    assert (shown.exit_code, "Column A1 “Land”: left out" in shown.output) == (1, True)
    command += ["--column", "A1=Name", "--leave-out", "2", "--leave-out", "10"]
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda _: True)
    declined = runner.invoke(app, command, input="n\n")
    assert (declined.exit_code, "--player 'The GMs=NAME'" in declined.output) == (1, True)
    made = runner.invoke(app, [*command, *(f"--player={each}" for each in WHO)], input="y\n").output
    assert ("Add Alex as a new player?" in made, made.endswith("Founded 5 domains.\n")) == (True, True)
