import re

from api.pages.toolkit import Group, Tab
from api.pages.toolkit.navigation import entries


def listed(page, kind):
    """The labels in one of the page's navigations. The current one is in brackets."""
    found = re.search(rf'<nav[^>]* class="{kind}".*?(<hr>|</nav>)', page.html, re.DOTALL)
    links = re.findall(r"<a [^>]*?( aria-current[^>]*)?>([^<]+)", found[0] if found else "")
    return [f"[{label}]" if current else label for current, label in links]


def test_a_domain_has_seven_tabs_at_most(gm, robin, ashford):
    tabs = ["[Overview]", "Books", "Army", "Construction", "Plan", "Court"]
    assert listed(robin.open(ashford), "tabs") == tabs
    assert listed(gm.open(ashford), "tabs") == [*tabs, "GM"]


def test_a_tab_lists_its_pages_on_each_of_them(robin, ashford):
    page = robin.open(f"{ashford}/treasury")
    assert "[Books]" in listed(page, "tabs")
    assert listed(page, "pages") == ["Reports", "[Treasury]", "History", "Events", "Downloads"]


def test_a_group_with_one_page_for_the_visitor_is_called_after_that_page(table, robin):
    page = robin.open(f"{table.path}/domains/{table.saltmarch}/events")
    assert "[Events]" in listed(page, "tabs")
    assert "Books" not in listed(page, "tabs")
    assert listed(page, "pages") == []


def test_the_menu_offers_a_player_nothing_of_the_gms(table, gm, robin):
    assert listed(gm.open(f"{table.path}/marches"), "pages") == ["Battles", "[Marches]", "War room"]
    assert not {"Players", "Settings", "War"} & set(listed(robin.open(f"{table.path}/dice"), "side"))


def test_the_menu_is_no_longer_than_the_22_entries_of_the_first_release(table, gm):
    assert len(listed(gm.open(table.path), "side")) <= 22


def test_a_group_counts_what_is_unread_and_opens_there():
    tabs = [
        Tab("campaign", "Petitions", "/petitions", group=Group.POST),
        Tab("campaign", "Letters", "/letters", group=Group.POST, unread=lambda _: 2),
    ]
    (post,) = entries(tabs, "/c", "/c/petitions/p1", None)
    assert (post.label, post.url, post.unread, post.current) == ("Post", "/c/letters", 2, True)
