import csv
import io

from tests.support.rosters import send

NAMES = [
    "=1+1",
    "'=A1",
    "@home",
    "-",
    "Total",
    "Name",
    'Say "so", and; go',
    "007",
    "none",
    "GM and co",
    "Å  b",
]
FULL = """Name,SIZ,Treasury,Wall,Wall damage,Engines,Status,Hidden,Conscription barred,\
Unit,Tier,Count,Kit,Trainable,Traits
Keep,20,1000000000000000,clay,3,1200 cannon; catapult (bombs),,yes,yes,Guard,soldier,40,"lance, horse",7,
,,,,,,,,,Wyrm,champion,1,,,"hp 0, wil 9, armour 2, missile dice d8+d8, blast, individual, commander"
Lost,3,0,,,,usurped,,,Rebels,conscript,60,pitchfork,,
"""


def export(table, by=None):
    return (by or table.gm).raw("GET", f"{table.path}/roster.csv").content


def without_ids(made):
    return sorted((each | {"id": None} for each in made["domains"]), key=lambda each: each["name"])


def test_an_export_imports_again_unchanged(table, blank):
    made = send(table, FULL)
    for name in NAMES:
        players = [table.player(name).id, *[table.robin.id] * (len(name) % 2)]
        domain = table.domain(name, ruler=name, player_ids=players)
        unit = {"name": name, "count": 5, "reason": "A gift"}
        table.gm.post(f"/domains/{domain}/units", unit)
    again = send(blank, export(table))
    assert export(blank) == export(table)
    assert not any("left out" in remark for remark in again["remarks"])
    assert [each for each in without_ids(again) if each["name"] in ("Keep", "Lost")] == without_ids(made)
    named = [each for each in again["domains"] if each["name"] in NAMES]
    assert len(named) == len(NAMES)
    for each in named:
        assert each["name"] == each["ruler"] == each["units"][0]["name"]
        assert set(each["players"]) - {"Robin"} == {each["name"]}
    cells = [cell for row in csv.reader(io.StringIO(export(table).decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


def test_imported_rebels_disperse_when_the_ruler_is_restored(table):
    lost = send(table, FULL)["domains"][1]["id"]
    assert table.gm.patch(f"/domains/{lost}", {"status": "active", "reason": "Won back"})["troops"] == 0


def test_a_player_exports_only_what_they_may_see(table, blank):
    send(table, FULL.replace(",yes,yes,", ",,yes,") + "Lair,2,9,,,,,yes,,,,,,,")
    rows = {row["Name"]: row for row in table.robin.csv(f"{table.path}/roster.csv")}
    assert list(rows) == ["Ashford", "Keep", "Lost", "Saltmarch"]
    assert (rows["Ashford"]["Treasury"], rows["Ashford"]["Player"]) == ("5000", "Robin")
    shown = {column: cell for column, cell in rows["Keep"].items() if cell}
    assert shown == {"Name": "Keep", "SIZ": "20", "Wall": "clay", "Status": "active"}
    assert send(blank, export(table, table.robin))["created"] == 4
    table.gm.patch(table.path, {"open_books": True})
    opened = export(table, table.robin)
    assert (b"Wyrm" in opened, b"Lair" in opened) == (True, False)
