import re

import pytest

from api.pages.toolkit import Group, Tab
from api.pages.toolkit.navigation import entries
from tests.support.armies import enlist
from tests.support.treaties import propose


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


@pytest.mark.parametrize(
    ("start", "link", "pages"),
    [
        ("/domains", "Import", ["Domains", "Standing plans", "Lasting effects", "[Import]"]),
        ("", "Skip time", ["Events", "Downloads", "[Time skips]"]),
        ("", "The digest", ["Events", "Downloads", "[Digest]"]),
        ("/events", "Check the dice", ["Events", "[Dice]", "Downloads"]),
        ("/gazette", "The story so far", ["Gazette", "[The story so far]"]),
        ("/gazette", "All notes", ["Gazette", "[Notes]"]),
        ("/characters", "Encounters", ["Characters", "[Encounters]"]),
        ("/settings", "Begin a map", ["Settings", "Reminders and Discord", "[New map]"]),
    ],
)
def test_a_page_out_of_the_menu_is_linked_where_it_is_wanted_and_listed_on_itself(
    table, gm, start, link, pages
):
    table.close()
    assert listed(gm.open(table.path + start).follow(link), "pages") == pages


def test_a_player_reaches_the_calendar_and_a_domains_lore(table, robin, ashford):
    assert robin.open(f"{table.path}/house-rules").follow("Calendar").path == f"{table.path}/calendar"
    assert "[Lore]" in listed(robin.open(ashford).follow("Its lore"), "pages")


def test_treaties_are_listed_for_those_who_know_of_one(table, robin, sam):
    def post(reader):
        return listed(reader.open(f"{table.path}/letters"), "pages")

    assert post(robin) == ["Petitions", "[Letters]"]
    propose(table.robin, table.ashford, table.domain("Low Fen"))
    assert (post(robin)[2:], post(sam)[2:]) == (["Treaties"], [])


def test_a_group_counts_what_is_unread_and_opens_there():
    tabs = [
        Tab("campaign", "Petitions", "/petitions", group=Group.POST),
        Tab("campaign", "Letters", "/letters", group=Group.POST, unread=lambda _: 2),
    ]
    (post,) = entries(tabs, "/c", "/c/petitions/p1", None)
    assert (post.label, post.url, post.unread, post.current) == ("Post", "/c/letters", 2, True)


def test_an_overview_has_no_card_for_an_army_or_works_that_it_lacks(table, robin, ashford):
    def cards():
        return {"Whole army", "Timeline"} & {text for _, text in robin.open(ashford).links}

    assert cards() == set()
    enlist(table, table.ashford, 10)
    assert cards() == {"Whole army"}
