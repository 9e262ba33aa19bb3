from tests.support.browser import IN_A_BROWSER
from tests.support.event_table import events, sheet

pytestmark = IN_A_BROWSER


def test_the_event_table_suits_a_phone_and_a_desktop(table, tour):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"event_die": 6}})
    table.gm.patch(f"{table.path}/event-table/events/subsidence", {"on": False})
    ends = {
        "event-table": "?q=dwar",
        "event-table-event": "/events/protection",
        "event-table-import": "/import",
    }
    tour(table.gm, {name: f"{table.path}/event-table{end}" for name, end in ends.items()})


def test_each_option_has_outcomes_and_a_preview_of_its_own(table, visit):
    tab = visit(table.gm)
    tab.goto(f"{table.path}/event-table/new")
    tab.get_by_label("Title").fill("The toll")
    tab.get_by_label("What the rulers read", exact=True).fill("Pay up.")
    tab.get_by_label("A dilemma, with options").check()
    for number, label, shillings, told in ((1, "Pay", "-50", "loses 50s"), (2, "Rob it", "70", "gains 70s")):
        option = tab.get_by_role("group", name=f"Option {number}")
        option.get_by_label("Label").fill(label)
        option.get_by_text("Add an outcome").click()
        option.get_by_role("button", name="Money").click()
        option.get_by_label("Shillings").fill(shillings)
        option.get_by_text(told).wait_for()
    tab.get_by_role("button", name="Add it").click()
    tab.wait_for_url("**/events/the-toll")
    options = events(table)["the-toll"]["options"]
    assert [each["outcomes"] for each in options] == [[{"money": -50}], [{"money": 70}]]


def test_a_file_is_chosen_once_for_its_preview_and_its_import(table, visit, inspect):
    tab, data = visit(table.gm), sheet({"Title": "Fog", "Text": "Grey."}).encode()
    tab.goto(f"{table.path}/event-table/import")
    tab.get_by_label("Spreadsheet").set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": data})
    tab.get_by_text("1 added").wait_for()
    inspect(tab, "event-table-preview")
    tab.get_by_role("button", name="Import", exact=True).click()
    tab.wait_for_url("**/event-table")
    assert list(events(table)) == ["fog"]
