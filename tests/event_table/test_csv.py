"""The table as a spreadsheet."""

import csv
import io
import json
import re
from datetime import date
from pathlib import Path

import pytest

from tests.support.cast import Table
from tests.support.coming import start_clock
from tests.support.event_table import RAVENS, TOLL, add, events, exported, send, sheet
from tests.support.outcomes import one_of_each
from tests.support.rosters import workbook
from tests.support.sites import add_site, settle

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
FOG = {"Title": "Fog", "Text": "It is grey."}
AWKWARD = {
    "key": "none",
    "title": "=1+1",
    "text": '- First,\n\n“second”; "third"',
    "signs": "'@home",
    "hook": "n/a",
    "news": ["+44, in {domain}", "a | b"],
    "on": False,
    "weight": 0,
    "when": {
        "max_siz": 0,
        "wall": False,
        "structures": ["outpost or fort", "Mill, 2"],
        "months": [1, 2, 3, 4],
    },
}


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def awkward_campaign(web):
    table = Table(web)
    months = [{"name": name} for name in ("Thaw and Mud", "Deep-Winter", "3", "Seed")]
    table.gm.patch(f"{table.path}/calendar", {"months": months})
    table.gm.post(f"{table.path}/catalogue", {"name": "Mill, 2", "crewed": {"prices": {"wood": 9}}})
    table.den = table.domain("Wolfden", hidden=True)
    return table


def test_a_table_goes_to_another_campaign_exactly(web):
    source, target = awkward_campaign(web), awkward_campaign(web)
    add(source, RAVENS, outcomes=one_of_each(source.den))
    add(source, TOLL)
    add(source, AWKWARD)
    source.gm.delete(f"{source.path}/event-table/events/hail")
    done = send(target, data := exported(source))
    assert (done["added"], done["replaced"], done["removed"]) == (
        ["Ravens", "The toll", "=1+1"],
        [],
        ["Hail"],
    )
    assert json.dumps(events(target)) == json.dumps(events(source)).replace(source.den, target.den)
    assert exported(target) == data
    assert not [cell for row in cells(data) for cell in row if cell.startswith(("=", "+", "-", "@"))]


def saved_with(separator, encoding="utf-8"):
    def save(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        return text.getvalue().encode(encoding)

    return save


def _typed(cell):
    return int(cell) if cell.isdecimal() else {"yes": True, "no": False, "": None}.get(cell, cell)


SAVED = {
    "semicolons": saved_with(";"),
    "Excel’s plain CSV": saved_with(";", "cp1252"),
    "Unicode text": saved_with("\t", "utf-16"),
    "a title, and columns moved": lambda rows: saved_with(",")([["Events"], [], *(it[::-1] for it in rows)]),
    "options apart": lambda rows: saved_with(",")([rows[0], *sorted(rows[1:], key=lambda it: not it[2])]),
    "a workbook": lambda rows: workbook(Notes=[["Ours"]], Events=[list(map(_typed, it)) for it in rows]),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_back_however_it_was_saved(table, how):
    rows = cells(exported(table))
    done = send(table, SAVED[how](rows), dry_run=True)
    assert done["added"] == done["replaced"] == done["removed"] == []


def test_a_sheet_typed_by_hand_needs_no_keys(table):
    typed = sheet(
        FOG
        | {
            "Months": "November to February",
            "Seasons": "Fall or winter",
            "Wall": "none",
            "Weight": "5,0",
            "Mine": "x",
        },
        {"Option": "Pay", "Outcomes": "tax -0,5", "Leads to": "Hail", "Months later": "2"},
        {"Option": "Wait", "Default": "x"},
        {"Title": "Murrain", "Text": "Moo.", "Structures": "Fort; abbey", "War": "-"},
        separator=";",
    )
    done = send(table, typed, keep_others=True)
    assert (done["added"], done["replaced"], done["removed"]) == (["Fog"], ["Murrain"], [])
    assert done["remarks"] == ["These columns are not read: G (Mine)."]
    fog, murrain = events(table)["fog"], events(table)["murrain"]
    when = fog["when"]
    assert (when["months"], when["seasons"], when["wall"]) == ([1, 2, 11, 12], ["autumn", "winter"], False)
    assert (fog["weight"], fog["default"], fog["options"][0]["outcomes"]) == (5, 2, [{"tax_months": -0.5}])
    assert (murrain["when"]["structures"], murrain["when"]["war"]) == (["abbey", "outpost or fort"], None)


def test_every_fault_names_its_row_and_column_and_nothing_changes(table):
    before = exported(table)
    typed = sheet(
        FOG | {"Key": "a", "Outcomes": "siz lots", "Weight": "5000", "Leads to": "", "Months later": ""},
        FOG | {"Key": "b", "Leads to": "c", "Months later": "1"},
        FOG | {"Key": "c", "Leads to": "b", "Months later": "1", "Outcomes": 'reveal "Mordor"'},
        FOG | {"Key": "d", "Leads to": "a"},
        FOG | {"Key": "d"},
        {"Key": "e", "Title": "No text", "Min SIZ": "9", "Max SIZ": "2"},
        FOG | {"Key": "f"},
        {"Key": "f", "Option": "Pay", "Default": "yes", "Outcomes": "money -1"},
        {"Key": "f", "Option": "Run", "Weight": "3"},
        {"Key": "z", "Option": "Lost"},
        FOG | {"Key": "g", "Leads to": "nowhere", "Months later": "1", "Outcomes": "troops 5, kit [laser]"},
    )
    summary, *faults = send(table, typed, 422)["detail"].splitlines()
    expected = [
        ("row 2, column D (Outcomes)", "siz"),
        ("row 2, column E (Weight)", "from 0 to 1,000"),
        ("row 3, column F (Leads to)", "for ever"),
        ("row 4, column D (Outcomes)", "no domain called “Mordor”"),
        ("row 5, column G (Months later)", "is required"),
        ("row 6, column C (Key)", "The event in row 5 has this key already"),
        ("row 7, column H (Min SIZ)", "above Max SIZ"),
        ("row 7, column B (Text)", "is required"),
        ("row 9, column K (Default)", "“Pay” costs money"),
        ("row 10, column E (Weight)", "Put it in row 8"),
        ("row 11, column C (Key)", "No event has this option’s key"),
        ("row 12, column D (Outcomes)", "laser"),
        ("row 12, column F (Leads to)", "no event has that key"),
    ]
    assert [fault.partition(":")[0] for fault in faults] == [f"In {place}" for place, _ in expected]
    assert all(cause in fault for fault, (_, cause) in zip(faults, expected, strict=True))
    assert summary == "Nothing is imported. The sheet has 13 faults."
    assert exported(table) == before


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (workbook(A=[[*FOG, "Months"], [*FOG.values(), date(2027, 1, 2)]]), "looks like a date"),
        (workbook(A=[[*FOG], [date(2027, 1, 2), "Text of it"]]), "looks like a date"),
        (workbook(A=[[*FOG, "Outcomes"], [*FOG.values(), "=A1"]]), "The formula has no result"),
        (sheet(FOG | {"Months": "02-Jan"}), "looks like a date"),
        (sheet(FOG | {"Min SIZ": "1/2/2027"}), "looks like a date"),
        (sheet(FOG | {"Months": "3,1"}), "decimal number"),
        (sheet(FOG | {"Weight": "-"}), "not a whole number"),
        (sheet(FOG | {"Max troops": "none"}), "not a whole number"),
        (sheet(FOG | {"Months": "Smarch"}), "no month called “Smarch”"),
        (sheet(FOG | {"Text": "#NAME?"}), "a spreadsheet's error"),
        (sheet(FOG | {"Outcome": "siz 1"}), "Is “Outcome” meant as Outcomes?"),
        (sheet(FOG | {"SIZ": "3"}), "Is “SIZ” meant as Min SIZ?"),
        (sheet(FOG | {"Name": "Mist"}), "Column A is Title already"),
        ("Title,Text\nFog,Grey, and wet\n", "In row 2, column C"),
        ("Title,Text\n", "no event under its headings"),
        ("Name,SIZ\nAshford,3\n", "No row has the headings Title and Text"),
        (sheet(*[FOG] * 2_001), "at most 2,000 events"),
    ],
    ids=lambda each: str(each)[:25] if isinstance(each, str) else "xlsx",
)
def test_what_could_be_misread_is_refused(table, data, told):
    assert told in send(table, data, 422)["detail"]


def test_a_file_cannot_close_a_loop_with_the_events_that_stay(table):
    typed = sheet(FOG | {"Key": "clean-slate", "Leads to": "great-fire", "Months later": "1"})
    assert (
        "In row 2, column D (Leads to): These would follow"
        in send(table, typed, 422, keep_others=True)["detail"]
    )


def test_an_import_is_held_to_its_dry_run_and_happens_once(table):
    shown = {
        "Margrave-Shown": json.dumps({"fingerprint": send(table, sheet(FOG), dry_run=True)["fingerprint"]})
    }
    add(table, RAVENS)
    send(table, sheet(FOG), 409, shown)
    first = send(table, sheet(FOG), key="once")
    add(table, RAVENS)
    assert send(table, sheet(FOG), key="once") == first
    assert list(events(table)) == ["fog", "ravens"]


def test_the_manuals_sheet_and_notation_are_read(table):
    page = (Path(__file__).parents[2] / "docs/event-table.md").read_text(encoding="utf-8")
    assert send(table, page.split("```csv\n")[1].partition("```")[0])["added"] == ["Fog", "The troll"]
    table.domain("The Hollow", hidden=True)
    start_clock(table, "Doom")
    add_site(settle(table))
    table.domain("Greywatch", hex="0312")
    lines = re.findall(r"(?m)^\| (`.*?`) \|", page.partition("### Writing outcomes")[2].partition("\n## ")[0])
    written = [FOG | {"Outcomes": "; ".join(re.findall("`(.*?)`", line))} for line in lines]
    assert len(send(table, sheet(*written))["added"]) == len(lines) - 1 > 10
