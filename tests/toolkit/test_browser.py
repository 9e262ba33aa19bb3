from domains.rules.realm.economy.orders import Order
from domains.services.domains.search import MOST_SHOWN
from tests.support.browser import IN_A_BROWSER
from tests.support.workbench import PATH, workbench

pytestmark = IN_A_BROWSER


def test_rows_inside_rows_can_be_added_and_removed(table, visit, inspect):
    fields = '{{ ui.schema(order) }}{{ ui.chart("SIZ", "<i>Mean", [(1, 5), (2, 6)]) }}'
    with workbench(table.web, fields, lambda at: at.parse(Order), order=Order) as got:
        tab = visit(table.gm, phone=True)
        tab.goto(PATH)
        tab.get_by_label("Focus", exact=True).select_option("conscription")
        for name in ("Bows", "Pikes"):
            tab.locator("form > .fields > .rows > [data-add-row]").click()
            tab.get_by_label("Name").last.fill(name)
            tab.get_by_label("Count").last.fill("12")
        tab.locator(".row [data-add-row]").last.click()
        tab.get_by_label("Kit").fill("pike")
        tab.get_by_role("button", name="Remove").first.click()
        inspect(tab, "toolkit")
        tab.get_by_role("button", name="Send").click()
        tab.get_by_text("Received.").wait_for()
    assert [(each.name, each.count, each.kit) for each in got[0].levy] == [("Pikes", 12, ("pike",))]


def test_domains_are_found_by_name_among_more_than_a_list_shows(table, visit, inspect):
    last = [table.domain(f"Thorp {number:02}") for number in range(MOST_SHOWN + 1)][-1]
    tab = visit(table.gm, phone=True)
    tab.goto(f"{table.path}/effects")
    tab.get_by_text("Add an effect").click()
    tab.get_by_label("Name", exact=True).fill("Tribute")
    tab.get_by_label("Months").fill("3")
    tab.get_by_label("A payment to another domain").check()
    tab.get_by_label("Paid to: search by name").fill("saltm")
    tab.locator("option:checked", has_text="Saltmarch").wait_for(state="attached")
    tab.get_by_label("Amount").fill("10")
    tab.get_by_role("checkbox", name="Ashford").check()
    tab.get_by_label("Tick the domains: search by name").fill(f"thorp {MOST_SHOWN}")
    tab.get_by_role("checkbox", name=f"Thorp {MOST_SHOWN}").check()
    inspect(tab, "picker")
    tab.get_by_role("button", name="Begin the effect").click()
    tab.get_by_text("Tribute lies on 2 domains.").wait_for()
    assert table.gm.get(f"/domains/{last}/effects")["items"][0]["paid_to"]["name"] == "Saltmarch"
