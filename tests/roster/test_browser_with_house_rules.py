import os

import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.rosters import SAMPLE

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [True, False])
def test_a_chosen_file_is_previewed_and_then_imported(table, visit, inspect, phone):
    tab = visit(table.gm, phone=phone, dark=phone)
    tab.goto(f"{table.path}/import")
    inspect(tab, "import")
    tab.get_by_label("Spreadsheet").set_input_files(SAMPLE)
    tab.get_by_text("The sheet has 2 faults").wait_for()
    inspect(tab, "import-faults")
    example = tab.request.get("/static/roster-example.csv").body()
    tab.get_by_label("Spreadsheet").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": example}
    )
    tab.get_by_text("Nothing has changed yet").wait_for()
    inspect(tab, "import-preview")
    tab.get_by_role("button", name="Import 2 domains").click()
    tab.get_by_text("2 domains are founded").wait_for()


def choose(tab, path):
    with tab.expect_file_chooser() as chooser:
        tab.get_by_label("Spreadsheet").click()
    chooser.value.set_files(path)


def test_columns_rows_and_players_are_chosen_in_the_preview(table, visit, inspect, tmp_path):
    sheet = tmp_path / "states.csv"
    sheet.write_text("Id,State,Player,Total Population\n0,Neutrals,,9\n1,Thorn,Vacant,4210\n", "utf-8")
    tab = visit(table.gm)
    tab.goto(f"{table.path}/import")
    choose(tab, sheet)
    tab.get_by_label("State (B1) holds").select_option(label="Name")
    tab.get_by_label("Total Population (D1) holds").select_option(label="Populace")
    tab.get_by_label("Leave out row 2").check()
    tab.get_by_role("button", name="Preview with these choices").click()
    tab.get_by_label("Vacant").fill("")
    inspect(tab, "import-choices")
    tab.get_by_role("button", name="Preview with these choices").click()
    tab.get_by_role("button", name="Import 1 domain", exact=True).click()
    tab.get_by_text("1 domain is founded").wait_for()
    assert tab.url.endswith("/domains")


@pytest.mark.parametrize("button", ["Preview", "Import 1 domain"])
def test_a_sheet_mended_on_disk_shows_its_new_figures(table, visit, tmp_path, button):
    sheet = tmp_path / "lands.csv"
    sheet.write_text("Name,SIZ,Treasury\nThorn,5,111\n", "utf-8")
    tab = visit(table.gm, outage=True)
    tab.goto(f"{table.path}/import")
    choose(tab, sheet)
    tab.get_by_text("111s").wait_for()
    sheet.write_text("Name,SIZ,Treasury\nThorn,5,2222\n", "utf-8")
    os.utime(sheet, (0, sheet.stat().st_mtime + 60))
    tab.get_by_role("button", name=button, exact=True).click()
    tab.get_by_text("Choose it again").wait_for()
    assert not tab.get_by_text("111s").is_visible()
    choose(tab, sheet)
    tab.get_by_text("2,222s").wait_for()


def test_a_proxy_s_error_leaves_the_page_and_its_file(table, visit):
    tab = visit(table.gm, outage=True)
    tab.goto(f"{table.path}/import")
    tab.route("**/import", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), times=1)
    choose(tab, SAMPLE)
    tab.get_by_text("Margrave did not answer").wait_for()
    tab.get_by_role("button", name="Preview").click()
    tab.get_by_text("The sheet has 2 faults").wait_for()


def test_rules_calendar_notes_and_chronicle(table, tour):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"tax_per_head": 2}, "reason": "Silver is found."})
    note = {"text": "A feast for the harvest.\nAll neighbours are welcome.", "visibility": "public"}
    table.robin.post(f"{table.path}/notes", note | {"domain_id": table.ashford})
    table.gm.post(f"{table.path}/notes", {"text": "The abbot is a spy.", "visibility": "secret"})
    table.close()
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"wars": "free"}})
    tour(table.gm, {name: f"{table.path}/{name}" for name in ("house-rules", "calendar", "notes")})
    tour(
        table.robin,
        {f"player-{name}": f"{table.path}/{name}" for name in ("house-rules", "calendar", "chronicle")},
    )
