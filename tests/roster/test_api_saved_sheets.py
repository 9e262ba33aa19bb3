"""A sheet as people save it gives the same as a clean one, and a doubtful one gets a message."""

import csv
import io
import re
import zipfile

import pytest

from domains.rules.base import limits
from tests.support.rosters import SAMPLE, dry_run, refusal, rewritten, workbook

CLEAN = SAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAME = {
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "a hint of the separator": "sep=;\r\n" + saved(delimiter=";"),
    "everything quoted": saved(quoting=csv.QUOTE_ALL),
    "old Mac lines": saved(lineterminator="\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16-le", "utf-16-be")},
    "Excel's Unicode text": saved(delimiter="\t").encode("utf-16"),
    "other headings": saved([[" DOMAIN", "ruler", "Played by", "Size:", "Treasury (s)", "WALLS"], *ROWS[1:]]),
    "a title": saved([["The Marches, year 3"], ["Domain", "list"], [], *ROWS], delimiter=";"),
    "empty rows and columns": saved([line for row in ROWS for line in (["", *row, ""], [], [""] * 8)]),
    "spaces": CLEAN.replace(",S", " , S").replace(',"', ', "'),
    "another order": saved([row[::-1] for row in ROWS]),
    "headings again": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "totals": CLEAN + "Total,,,17,29250,\n",
    "notes": saved([[*row, "Notes" if row is ROWS[0] else "two\nlines"] for row in ROWS]),
    "populace": saved(
        [[*r[:3], p, *r[4:]] for r, p in zip(ROWS, ["Populace", "3,000", 600, 100, "10 000"], strict=True)]
    ),
    "wrapped names": CLEAN.replace("Maud the Younger", '"Maud the\nYounger"'),
    "other words": CLEAN.replace("stone", "Stone wall").replace("wood", "Wooden").replace("none", "-"),
    "xlsx": workbook(Lands=[["Our lands"], [], *([int(c) if c.isdigit() else c for c in r] for r in ROWS)]),
    "xlsx among other sheets": workbook(Notes=[["Hello"], ["all"]], Lands=ROWS, Old=ROWS, hidden=["Old"]),
    "xlsx that misstates its size": rewritten(workbook(Lands=ROWS), lambda xml: xml.replace(b"A1:F5", b"A1")),
}


def test_each_way_of_saving_gives_the_same_domains(blank):
    clean = dry_run(blank, CLEAN)["domains"]
    assert [name for name, data in SAME.items() if dry_run(blank, data)["domains"] != clean] == []


def test_what_is_left_out_is_remarked(blank):
    assert dry_run(blank, SAME["notes"])["remarks"] == ["Columns left out: G (Notes)."]
    assert dry_run(blank, SAME["totals"])["remarks"] == ["Rows left out as totals: row 6."]
    assert (
        "left out: the rows of sheet “Notes”" in dry_run(blank, SAME["xlsx among other sheets"])["remarks"][0]
    )


DOUBTFUL = {
    "Name,SIZ,Populace\nA,2,3000": "3,000 people are SIZ 5, not SIZ 2",
    "Name;SIZ;Treasury\nA;2;3.000": "could mean 3,000 or 3",
    "Name,SIZ,Treasury,Notes\nA,2,3,000s,": "row 2, column C (Treasury): The row has 5 cells under 4",
    "Name,SIZ,Ruler\nA,2,Odo, the Fat": "row 2, column D: The row has 4 cells",
    "Name,SIZ,Gold\nA,2,12": "row 1, column C (Gold): Is “Gold” meant as Treasury or Treasury (g)?",
    "Name,SIZ,Tresury\nA,2,12": "Is “Tresury” meant as Treasury",
    "Name,SIZ,Hidden (y/n)\nA,2,y": "meant as Hidden?",
    "Name,Population (m)\nA,2": "meant as SIZ or Populace or Populace (k)?",
    "Name,SIZ,Size\nA,2,3": "column C (Size): Column B (SIZ) gives the SIZ already",
    "Name,SIZ\nA,2\na,2": "row 3, column A (Name): A is in row 2 already",
    "Name,SIZ,Tier,Count\nA,2,soldier,1\nA,3,soldier,1": "B (SIZ): This differs from what row 2",
    'Name,SIZ,Notes\nA,2,"open\nB,3,': "row 2: A cell opens with a quotation mark",
    "Name,SIZ\nA,": "No row gives the SIZ or populace of A",
    "Name,SIZ,Unit,Count\nA,2,Guard,10": "row 2, column Tier: The unit has no tier",
    "Name,SIZ,Tier\nA,2,soldier": "The unit has no count",
    "Name,SIZ,Tier,Count,Kit\nA,2,soldier,5,staff; shield": "column E (Kit): The kit does not fit",
    "Name,SIZ,Tier,Count,Trainable\nA,2,champion,5,1": "At most 0 of this unit",
    "Name,SIZ,Tier,Count,Traits\nA,2,champion,5,individual": "its count must be 1",
    "Name,SIZ,Tier,Count,Traits\nA,2,champion,5,HP 5000": "HP: must be at most",
    "Name,SIZ,Tier,Count,Traits\nA,2,champion,5,commander": "Only an individual can be a commander",
    "Name,SIZ,Tier,Count\n" + "A,2,soldier,1\n" * 201: "row 202, column Unit: A domain has at most 200 units",
    "Name,SIZ,Engines\nA,2,ballista (bombs)": "A ballista cannot throw bombs",
    "Name,SIZ,Wall,Wall damage\nA,2,wood,7": "A wood wall has 6 HP",
    "Name,SIZ,Wall\nA,2,yes": "no wall material called “yes”",
    "Name,SIZ,Hidden\nA,2,perhaps": "neither yes nor no",
    f"Name,SIZ\n{'A' * 121},2": "at most 120 characters",
    "Ashford,5\nLow Fen,1": "Say which columns hold the Name and the SIZ",
    "": "The file is empty",
    "Name,SIZ": "no domain under its headings",
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "old xls workbook",
    b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)): "neither UTF-8 text nor an xlsx",
    workbook(Lands=ROWS)[:900]: "damaged",
    rewritten(workbook(Lands=ROWS), lambda xml: xml[:-200]): "damaged",
    workbook(
        Lands=[["Name", "SIZ", "Treasury"], ["A", 2, "=5*5"]]
    ): "C (Treasury): The formula has no result",
    workbook(Lands=ROWS, Armies=[["Domain", "Soldiers"], ["Ashfrod", 3]]): "row 2 of sheet “Armies”",
}


def test_what_is_doubtful_or_wrong_gets_a_message(blank):
    details = [(cause, refusal(blank, data)) for data, cause in DOUBTFUL.items()]
    assert [(cause, detail) for cause, detail in details if cause not in detail] == []


@pytest.mark.parametrize("form", ["sheets", "tables"])
def test_armies_may_stand_apart_from_their_domains(blank, form):
    armies = [["Domain", "Unit", "Tier", "Heads"], ["Low Fen", "Eel guard", "soldier", 9]]
    data = workbook(Armies=armies, Lands=ROWS) if form == "sheets" else saved([*ROWS, [], *armies])
    made = {each["name"]: each["units"] for each in dry_run(blank, data)["domains"]}
    assert [(unit["name"], unit["count"]) for unit in made.pop("Low Fen")] == [("Eel guard", 9)]
    assert list(made.values()) == [[], [], []]


def test_one_sheet_of_a_workbook_can_be_chosen(blank):
    data = workbook(First=ROWS, Second=ROWS[:2])
    assert dry_run(blank, data, sheet="second")["created"] == 1
    assert "Choose from: First, Second" in refusal(blank, data, sheet="Third")


def test_a_formula_counts_as_its_result(blank):
    data = workbook(Lands=[["Name", "SIZ", "Treasury"], ["A", 2, "=0.1*30000"]])
    data = rewritten(data, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>2999.9999999999995</v>", xml))
    assert dry_run(blank, data)["domains"][0]["treasury"] == 3000


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unread(blank, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    data = rewritten(workbook(Lands=ROWS), lambda xml: xml + b" " * 1_000_000)
    assert "unpack to at most 1 MB" in refusal(blank, data, 413)


def with_shared_strings(rows, strings):
    """As Excel writes text. ``rows`` and ``strings`` are XML."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(A=[]))) as old, zipfile.ZipFile(written, "w") as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        types = re.sub("<Override[^>]*sharedStrings[^>]*>", "", parts["[Content_Types].xml"])
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        parts["[Content_Types].xml"] = types.replace("</Types>", listed)
        parts["xl/sharedStrings.xml"] = f"<sst {main}>{strings}</sst>"
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
        for name, xml in parts.items():
            new.writestr(name, xml)
    return written.getvalue()


def test_shared_text_is_read_without_its_styles_and_phonetic_hints(blank):
    hint = '<rPh sb="0" eb="3"><t>aka</t></rPh>'
    name = f'<r><t xml:space="preserve">Red </t></r>\n <r><rPr><b/></rPr><t>Hill</t></r>{hint}'
    strings = f"<si><t>Name</t></si><si><t/></si><si><t>SIZ</t></si><si>{name}</si>"
    rows = (
        '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>'
        '<row r="4"><c t="s"><v>3</v></c><c r="C4"><f>2+3</f><v>5</v></c></row>'
    )
    (made,) = dry_run(blank, with_shared_strings(rows, strings))["domains"]
    assert (made["name"], made["siz"]) == ("Red Hill", 5)


def test_a_workbook_that_declares_entities_is_refused(blank):
    doctype = b'<!DOCTYPE worksheet [<!ENTITY name "Fen">]><worksheet'
    data = rewritten(workbook(A=ROWS), lambda xml: xml.replace(b"<worksheet", doctype))
    assert "This file is damaged" in refusal(blank, data)
