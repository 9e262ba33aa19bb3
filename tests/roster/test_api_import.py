import pytest
from typer.testing import CliRunner

from api.cli import app
from domains.rules.base import limits
from tests.support.rosters import SAMPLE, dry_run, refusal, send

ARMIES = """Domain,SIZ,Soldiers,Engines,Unit,Tier,Count,Kit,Trainable,Traits
Red Hill,4,12,"2 Ballistas, catapult with bombs",Pikes,Conscripts,"1,200","Spear, light armor",30,
,,,,Wyrm,champion,,,,"HP 30, STR 18, dice d10+d6, fearless, individual"
Unktar,2,,,,,,,,
red hill,,,,,champion,3,sword & shield,,
"""


def test_the_sample_founds_its_domains_and_players(blank):
    made = send(blank, SAMPLE.read_bytes(), 201)
    assert (made["created"], made["new_players"], made["remarks"]) == (4, ["Robin", "Sam"], [])
    held = blank.gm.get(f"{blank.path}/domains")["items"]
    assert [each["id"] for each in held] == [each["id"] for each in made["domains"]]
    assert [
        (d["name"], d["ruler"], [p["name"] for p in d["players"]], d["siz"], d["treasury"], d["wall"])
        for d in held
    ] == [
        ("Ashford", "Maud the Younger", ["Robin"], 5, 3000, "stone"),
        ("Känninge", "Åsa Grå", ["Sam"], 3, 1250, "wood"),
        ("Low Fen", "", [], 1, 0, None),
        ("Saltmarch", "Brother Odo", ["Robin"], 8, 25000, None),
    ]


def test_a_dry_run_shows_what_an_import_makes_and_changes_nothing(table):
    before = table.gm.csv(f"{table.path}/events.csv")
    shown = dry_run(table, ARMIES)
    assert table.gm.csv(f"{table.path}/events.csv") == before
    made = send(table, ARMIES)
    assert shown == made | {"dry_run": True, "domains": [each | {"id": None} for each in made["domains"]]}


def test_a_misspelt_dry_run_imports_nothing(blank):
    assert "dryrun" in refusal(blank, SAMPLE.read_bytes(), dryrun=True)


def test_armies_come_from_columns_and_from_rows(table):
    made = send(table, ARMIES)["domains"][0]
    assert [(u["name"], u["tier"], u["count"], u["kit"], u["trainable"]) for u in made["units"]] == [
        ("Soldiers", "soldier", 12, [], 0),
        ("Pikes", "conscript", 1200, ["spear", "light armour"], 30),
        ("Wyrm", "champion", 1, [], 0),
        ("Champions", "champion", 3, ["sword", "shield"], 0),
    ]
    wyrm = made["units"][2]["traits"]
    assert (wyrm["hp"], wyrm["strength"], wyrm["dice"], wyrm["fearless"]) == (30, 18, [10, 6], True)
    assert [tuple(each.values()) for each in made["engines"]] == [
        ("ballista", 2, False),
        ("catapult", 1, True),
    ]
    assert table.books(made["id"])["troops"] == 1216
    table.close()
    assert "starts with Soldiers (12 soldiers)" in table.report(made["id"])


def test_players_are_matched_in_any_case_or_created_once(table):
    table.player("Lee, the Elder")
    sheet = (
        'Name,SIZ,Treasury,Player\nA,1,5,ROBIN and Kim\nB,1,6,"kim, sam"\nC,1,7,NPC\nD,1,8,"lee, the elder"'
    )
    made = send(table, sheet)
    assert made["new_players"] == ["Kim"]
    assert [each["players"] for each in made["domains"]] == [
        ["Robin", "Kim"],
        ["Kim", "Sam"],
        [],
        ["Lee, the Elder"],
    ]
    table.order(made["domains"][0]["id"], "growth", by=table.robin)
    table.assert_ledgers_balance()


def test_a_new_player_who_is_spelt_much_like_another_is_remarked(table):
    (remark,) = dry_run(table, "Name,SIZ,Player\nA,1,Robin.")["remarks"]
    assert remark == "Spelt much alike, and taken for two players: “Robin.” and “Robin”."


def test_every_fault_is_named_by_row_and_column_and_nothing_is_made(table):
    before = table.gm.csv(f"{table.path}/events.csv")
    sheet = "Our lands\n\nName,Player,SIZ,Treasury,Wall\nFine,Kim,1,0,\n"
    sheet += "Big,,21,lots,\nASHFORD,,2,0,glass\n,,3,0,\n"
    summary, *faults = refusal(table, sheet).splitlines()
    assert summary == "Nothing is imported. The sheet has 5 faults."
    assert faults == [
        "In row 5, column C (SIZ): “21” is not a whole number from 0 to 20.",
        "In row 5, column D (Treasury): “lots” is not a sum of money. Write it as 3000, 3,000s or 12g 50s.",
        "In row 6, column E (Wall): There is no wall material called “glass”. "
        "Choose from: wood, clay, stone.",
        "In row 6, column A (Name): This campaign already has a domain called Ashford. "
        "Rename it here, or leave it out.",
        "In row 7, column A (Name): The domain has no name. Give it one, or leave the row out.",
    ]
    assert table.gm.csv(f"{table.path}/events.csv") == before


def test_a_sheet_that_is_wrong_throughout_gets_its_first_hundred_faults(blank):
    detail = refusal(blank, "Name,SIZ\n" + "".join(f"D{n},big\n" for n in range(500)))
    assert len(detail.splitlines()) == 101
    assert "reading stopped there" in detail


def test_a_repeated_request_imports_once(blank):
    first = send(blank, SAMPLE.read_bytes(), key="again")
    assert send(blank, SAMPLE.read_bytes(), key="again") == first
    assert "already has a domain called Ashford" in refusal(blank, SAMPLE.read_bytes())


def test_the_caller_is_checked_before_the_file(table, blank):
    send(table, b"x" * (limits.UPLOAD_BYTES + 1), 403, by=table.robin)
    send(table, "Name,SIZ\nA,1", 404, by=blank.gm)
    assert "at most 20 MB" in refusal(table, b"x" * (limits.UPLOAD_BYTES + 1), 413)


@pytest.mark.parametrize("dry", [True, False])
def test_a_campaign_takes_no_more_domains_than_its_limit(table, monkeypatch, dry):
    monkeypatch.setattr(limits, "DOMAINS", 3)
    assert "at most 3 domains, and this one has 2" in refusal(table, "Name,SIZ\nA,1\nB,1", dry_run=dry)
    assert "the sheet has more" in refusal(table, "Name,SIZ\nA,1\nB,1\nC,1\nD,1", dry_run=dry)


def test_a_form_in_place_of_the_file_is_told_apart(blank):
    reply = blank.gm.post(f"{blank.path}/domains/import", files={"file": SAMPLE.read_bytes()}, expect=422)
    assert "--data-binary" in reply["detail"]


def test_the_command_previews_imports_and_exports(blank, server, tmp_path):
    url = server.database.engine.url.render_as_string(hide_password=False)
    runner = CliRunner(env={"MARGRAVE_DATABASE_URL": url, "XDG_DATA_HOME": str(tmp_path)})
    command = ["import-roster", "the fens", str(SAMPLE)]
    shown = runner.invoke(app, [*command, "--dry-run"]).output
    assert "Känninge: SIZ 3, 1,250s, ruled by Åsa Grå, played by Sam\n  a wood wall" in shown
    assert shown.endswith("This would found 4 domains. Nothing is changed.\n")
    assert runner.invoke(app, command).output.endswith("Founded 4 domains.\n")
    again = runner.invoke(app, command)
    assert (again.exit_code, "In row 2, column A (Name)" in again.output) == (1, True)
    exported = runner.invoke(app, ["export-roster", blank.id]).stdout_bytes
    assert exported == blank.gm.raw("GET", f"{blank.path}/roster.csv").content
    assert "No such file" in runner.invoke(app, ["import-roster", blank.id, str(tmp_path / "no.csv")]).output
