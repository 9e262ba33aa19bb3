import pytest

from tests.api.roster.sheets import SAMPLE

pytestmark = pytest.mark.browser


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
