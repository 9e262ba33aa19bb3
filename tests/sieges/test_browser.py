"""Sieges in Chromium."""

from tests.support.armies import enlist, march
from tests.support.browser import IN_A_BROWSER
from tests.support.sieges import choose, give_wall, lay_siege

pytestmark = IN_A_BROWSER


def test_a_siege_is_ordered_and_answered_on_two_phones(table, visit, inspect, ashford):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"wars": "free"}})
    for domain_id, heads in ((table.ashford, 300), (table.saltmarch, 80)):
        give_wall(table, domain_id)
        enlist(table, domain_id, heads)
    robin, sam = (visit(each, phone=True) for each in (table.robin, table.sam))
    robin.goto(f"{ashford}/marches")
    assert not robin.get_by_label("Supply it from home").is_visible()
    robin.get_by_label("Target").select_option(label="Saltmarch")
    for label in ("Besiege", "Fealty", "Spears (300)"):
        robin.get_by_label(label, exact=True).check()
    robin.get_by_label("Tribute").fill("250")
    inspect(robin, "sieges-order")
    robin.get_by_role("button", name="Order the march").tap()
    robin.get_by_text("The march to besiege Saltmarch is ordered.").wait_for()
    table.close()
    sam.reload()
    inspect(sam, "sieges-overview")
    sam.get_by_role("button", name="Hold").tap()
    sam.get_by_text("Saltmarch will hold in month 2.").wait_for()


def test_the_pages_of_sieges_fit_and_can_be_read(table, tour):
    towns = table.domain("The Free Towns of Unktar")
    siege = lay_siege(table, towns, outside=400, inside=120, supplied=True)
    choose(table.gm, towns, siege, "assault")
    table.close()
    choose(table.sam, table.saltmarch, siege, "sally")
    march(table.gm, table.ashford, "aid", table.saltmarch, enlist(table, table.ashford, 300))
    pages = f"{table.path}/sieges"
    tour(table.sam, {"sieges-defender": f"{pages}/{siege['id']}", "sieges-list": pages})
    tour(table.gm, {"sieges-gm": f"{pages}/{siege['id']}", "sieges-desk": table.path})
