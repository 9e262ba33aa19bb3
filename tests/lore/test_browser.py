from tests.support.browser import IN_A_BROWSER
from tests.support.lore import add_page, write

pytestmark = IN_A_BROWSER

TALE = """Ashford keeps the only ford below the hills, and takes a toll from [[Saltmarch]] for it.

# Faith

- The millers pray to [[The Drowned God]].
- The reeve has been seen with [[The Grey Hand|hooded strangers]], and fears [[Old Nettle]].

> Pay the ford, or feed the ford.

| Toll | Shillings |
|---|--:|
| A cart | 2 |
"""


def test_lore_and_search_suit_a_phone_and_a_desktop(table, tour):
    god = add_page(
        table, "The Drowned God", kind="god", public="He takes one in ten at the ford of [[Ashford]]."
    )
    add_page(
        table, "The Grey Hand", kind="faction", secret=True, gm="They meet under the ford of [[Ashford]]."
    )
    write(table, table.robin, table.ashford, TALE)
    write(table, table.robin, table.ashford, "The ford can be flooded from the mill.", "rulers")
    table.close()
    ends = {
        "lore": "lore",
        "lore-god": f"lore/{god}",
        "lore-domain": f"domains/{table.ashford}/lore",
        "lore-edit": f"lore/{table.ashford}/texts/public",
        "lore-new": "lore/new",
        "search": "search?q=ford",
    }
    tour(table.gm, {name: f"{table.path}/{end}" for name, end in ends.items()})


def test_search_is_in_reach_from_any_page(table, visit):
    for phone in (False, True):
        tab = visit(table.robin, phone=phone)
        if phone:
            tab.get_by_role("link", name="Search").click()
        tab.get_by_role("searchbox").fill("saltm")
        tab.keyboard.press("Enter")
        tab.locator(".hits a").first.click()
        tab.wait_for_url(f"**/domains/{table.saltmarch}")
        assert tab.get_by_role("heading", level=1).inner_text() == "Saltmarch"
