from tests.support.rosters import workbook

SHEET = "Name,Player,SIZ,Treasury,Soldiers,Colour\n<b>Thorn</b>,Kim,5,12g 50s,30,red\nMire,robin,1,0,,\n"


def upload(data):
    return {"file": ("lands.csv", data)}


def names(table):
    return [each["name"] for each in table.gm.get(f"{table.path}/domains")["items"]]


def test_a_gm_previews_a_sheet_and_then_imports_it(table, gm):
    page = gm.open(f"{table.path}/import").submit("Preview", files=upload(SHEET))
    for shown in (
        "1 new player: Kim",
        "<b>Thorn</b>",
        "1,250s",
        "30 soldiers",
        "Columns left out: F (Colour)",
    ):
        assert shown in page.text
    assert names(table) == ["Ashford", "Saltmarch"]
    page = page.submit("Import 2 domains and add 1 player", files=upload(SHEET))
    assert (page.path, "2 domains are founded" in page.text) == (f"{table.path}/players", True)
    assert names(table) == ["<b>Thorn</b>", "Ashford", "Mire", "Saltmarch"]


def test_faults_are_listed_and_nothing_can_be_imported(table, gm):
    form = gm.open(f"{table.path}/import")
    page = form.submit("Preview", files=upload("Name,SIZ\nAshford,1\nMire,99"))
    assert page.status == 422
    assert "In row 2, column A (Name): This campaign already has" in page.text
    assert "In row 3, column B (SIZ): “99” is not" in page.text
    assert 'value="import"' not in page.html
    assert "Choose a file." in form.submit("Preview").text
    assert "Say which columns" in form.submit("Preview", files=upload("Hello\nall")).text
    book = workbook(Lands=[["Name", "SIZ"]])
    assert "Choose from: Lands" in form.submit("Preview", {"read.sheet": "Seas"}, files=upload(book)).text


def test_a_gm_assigns_columns_leaves_out_rows_and_says_who_players_are(table, gm):
    files = upload("State,Run by,People\nThorn,Vacant,4210\nThe south,,\nMire,Robin (away),600\nFen,Kim,100")
    page = gm.open(f"{table.path}/import").submit("Preview", files=files)
    page = page.submit("Preview", {"column": ["A1=Name", "B1=Player", "C1=Populace"]}, files=files)
    assert "In row 3, column SIZ: No row gives" in page.text
    page = page.submit("Preview", {"leave_out": "3", "meant": ["", "Robin", "Kim"]}, files=files)
    page = page.submit("Import 3 domains and add 1 player", files=files)
    held = table.gm.get(f"{table.path}/domains")["items"]
    made = {each["name"]: (each["siz"], [player["name"] for player in each["players"]]) for each in held}
    assert [made[name] for name in ("Thorn", "Mire", "Fen")] == [(5, []), (3, ["Robin"]), (1, ["Kim"])]


def test_only_what_was_previewed_is_imported(table, gm):
    page = gm.open(f"{table.path}/import").submit("Preview", files=upload("Name,SIZ\nThorn,5"))
    mended = upload("Name,SIZ,Treasury\nThorn,5,777")
    page = page.submit("Import 1 domain", files=mended)
    assert (page.status, "differs from the last preview" in page.text, "777s" in page.text) == (
        409,
        True,
        True,
    )
    assert "Thorn" not in names(table)
    page.submit("Import 1 domain", files=mended)
    assert "Thorn" in names(table)


def test_a_row_is_not_left_out_of_a_file_that_has_changed(table, gm):
    files = upload("Name,SIZ\nOld,1\nThorn,5")
    page = gm.open(f"{table.path}/import").submit("Preview", files=files)
    page = page.submit("Preview", {"leave_out": "2"}, files=files)
    assert "Import 1 domain" in page.text
    assert "Import 2 domains" in page.submit("Preview", files=upload("Name,SIZ\nThorn,5\nMire,1")).text


def test_a_row_below_those_shown_can_be_left_out(table, gm):
    files = upload("Name,SIZ\n" + "".join(f"D{n},1\n" for n in range(300)) + "* As of spring,")
    page = gm.open(f"{table.path}/import").submit("Preview", files=files)
    page = page.submit("Preview", {"more_rows": "301, 302"}, files=files)
    assert "299 domains are founded" in page.submit("Import 299 domains", files=files).text


def test_a_sheet_of_many_new_players_is_imported(table, gm):
    files = upload("Name,SIZ,Player\n" + "".join(f"D{n},1,P{n}\n" for n in range(600)))
    page = gm.open(f"{table.path}/import").submit("Preview", files=files)
    assert (
        "600 domains are founded" in page.submit("Import 600 domains and add 600 players", files=files).text
    )


def test_a_file_may_be_larger_than_other_forms(table, gm):
    padded = "Name,SIZ,Notes\n" + "".join(f"D{n},1,{'x' * 2000}\n" for n in range(600))
    page = gm.open(f"{table.path}/import").submit("Preview", files=upload(padded))
    assert "The other 100 are checked too" in page.text


def test_the_example_imports(table, gm):
    form = gm.open(f"{table.path}/import")
    example = form.follow("Download an example").reply.content
    assert "Import 2 domains" in form.submit("Preview", files=upload(example)).text


def test_a_player_downloads_the_roster_and_cannot_import(table, robin):
    robin.open(f"{table.path}/import", 403)
    token = robin.open(f"{table.path}/notes").value("_token")
    assert (
        robin.send("POST", f"{table.path}/import", data={"_token": token}, files=upload(SHEET)).status == 403
    )
    assert "Saltmarch,,,5,," in robin.open(f"{table.path}/roster.csv").html
