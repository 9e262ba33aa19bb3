"""How many clicks the usual tasks take, and how many entries the menus have."""

import pytest

from domains.services.accounts.links import host_link
from tests.support.browser import IN_A_BROWSER
from tests.support.discord import would_post
from tests.support.draws import dilemmas, pose, use_rows
from tests.support.gazette import gazette, hold
from tests.support.hand import Hand
from tests.support.map_browser import MapTab
from tests.support.reader import Reader

pytestmark = IN_A_BROWSER

TABLE = {"Robin": "Ashford", "Sam": "Saltmarch", "Kit": "Low Fen", "Jo": "Crowfell"}
#: Counted in Chromium at 58d611d, whose menus had no entries under entries. The main menu's include "Your
#: campaigns" and "Account". The settings are the cards of that page, and a player's those of Reminders.
RELEASED = {"gm": {"menu": 24, "tabs": 13, "settings": 7}, "robin": {"menu": 15, "tabs": 12, "settings": 1}}


def place_on_land(hand, column):
    small, element = MapTab(hand.tab, small=True), hand.tab.locator(".hex-map")
    across = (f"{each:02}{row:02}" for each in range(column, 33) for row in range(6, 22))
    name = next(each for each in across if "water" not in small.drawn(each).lower())
    point = small.ask("viewport.map.latLngToContainerPoint(viewport.pointOf(named(it)))", name)
    hand.click(element, position=point)
    return hand.tab.get_by_role("textbox", name="Hex").input_value()


def test_a_frontier_campaign_with_a_map_and_four_rulers_takes_at_most_25_clicks(server, web, visit, inspect):
    gm = Hand(visit(), host_link(server).path)
    gm.press("Sign in")
    gm.follow("New campaign")
    gm.type("Campaign’s name", "The North")
    gm.click(gm.tab.get_by_label("Begin with a generated map"))
    gm.press("Create the campaign")
    invited = {}
    for place, (player, domain) in enumerate(TABLE.items()):
        gm.type("Name", player)
        gm.type("Their domain", domain)
        gm.type("SIZ", "5")
        gm.type("Treasury", "5000")
        chosen = place_on_land(gm, 6 + 5 * place)
        gm.press("Invite")
        invited[gm.copy()] = domain, chosen
    inspect(gm.tab, "players-invited")
    assert gm.clicks <= 25

    assert len(invited) == len(TABLE)
    for link, (domain, chosen) in invited.items():
        page = Reader(web).open(link[link.index("/join/") :]).submit("Join the campaign")
        assert f"{domain} Hex {chosen}" in page.text
        assert "Month 1 awaits your order" in page.text
    gm.follow("Rules")
    assert gm.tab.locator("[name='rules.event_die']").input_value() == "6"


@pytest.mark.parametrize("held", [False, True])
def test_a_gms_quiet_month_takes_at_most_10_clicks(table, server, visit, held):
    table.gm.put(f"{table.path}/webhook", {"url": "https://discord.com/api/webhooks/1/abc"})
    table.order(table.ashford, "prosperity", table.robin)
    if held:
        hold(table)
    gm = Hand(visit(table.gm), "/")
    gm.follow("The Marches")
    gm.follow("Close the month")
    gm.press("Close month 1")
    if held:
        gm.follow("To the desk")
        gm.press("Publish")
        gm.tab.get_by_role("button", name="Publish").wait_for(state="detached")
        gm.follow("Gazette")
    else:
        gm.follow("The gazette")
    headline = gm.tab.locator(".leaf h2").inner_text()
    assert gm.clicks <= 10
    assert gazette(table, by=table.sam)["headline"] == headline
    assert any(headline in text for text in would_post(server))


@pytest.mark.parametrize(("focus", "extra"), [("Taxation", None), ("Funding", "Growth")])
def test_a_players_month_on_a_phone_takes_at_most_5_taps(table, visit, focus, extra):
    use_rows(table)
    table.order(table.ashford, "prosperity")
    pose(table, table.ashford)
    robin = Hand(visit(table.robin, phone=True), "/")
    robin.follow("The Marches")
    robin.click(robin.tab.get_by_role("button", name="Wait"))
    robin.tab.get_by_text("Change the answer").wait_for()
    if extra:
        robin.click(robin.tab.get_by_role("radio", name=extra))
    robin.press(f"Order {focus}")
    robin.tab.get_by_role("button", name="Withdraw the order").wait_for()
    robin.press("I am ready")
    robin.tab.get_by_role("button", name="Not ready yet").wait_for()
    assert robin.clicks <= 5
    assert dilemmas(table, table.ashford)[0]["answer"] == 2
    assert table.robin.get(f"/domains/{table.ashford}/orders/2")["focus"] == focus.lower()


def every_entry(tab, navigation):
    """An entry that stands for several pages counts once for each of them."""
    found = 0
    for address in tab.locator(f"{navigation} a").evaluate_all("(links) => links.map((it) => it.href)"):
        tab.goto(address)
        found += max(tab.locator("#pages a").count(), 1)
    return found


@pytest.mark.parametrize("who", RELEASED)
def test_a_campaign_by_the_book_has_no_more_entries_than_the_first_release(table, visit, who):
    table.close()
    tab = visit(getattr(table, who))
    counted = {"menu": every_entry(tab, "#menu")}
    tab.goto(f"{table.path}/domains/{table.ashford}")
    counted["tabs"] = every_entry(tab, ".tabs")
    tab.goto(f"{table.path}/{'settings' if who == 'gm' else 'reminders'}")
    counted["settings"] = tab.locator("main h2").count()
    assert {name: count for name, count in counted.items() if count > RELEASED[who][name]} == {}
