import pytest

from domains.services.accounts.links import host_link
from tests.support.armies import enlist
from tests.support.browser import IN_A_BROWSER
from tests.support.reader import invitation

pytestmark = IN_A_BROWSER


def test_a_player_orders_arms_a_levy_and_downloads_on_a_phone(table, visit, inspect):
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-10T18:00:00Z"})
    tab = visit(table.robin, phone=True, zone="Asia/Tokyo")
    tab.goto(table.path)
    tab.get_by_text("11 Jan").wait_for()
    assert "3:00" in tab.locator(".decree time").inner_text()
    inspect(tab, "order-awaited")
    tab.get_by_role("button", name="Order Conscription").tap()
    tab.get_by_role("link", name="Name and arm the levy").tap()
    tab.get_by_label("Heads").first.fill("400")
    tab.get_by_role("button", name="Add a unit").tap()
    tab.get_by_label("Name").last.fill("Spears")
    tab.get_by_label("Heads").last.fill("100")
    tab.get_by_label("Weapon", exact=True).last.select_option("spear")
    tab.get_by_label("Weapon 2").last.select_option("dagger")
    tab.get_by_text("500 of 600 conscripts").wait_for()
    inspect(tab, "levy")
    tab.get_by_role("button", name="Give the order").tap()
    tab.get_by_text("100 conscripts, with spear, dagger").wait_for()
    inspect(tab, "order-given")

    table.close()
    tab.get_by_role("button", name="More").tap()
    inspect(tab, "tabs")
    tab.get_by_role("link", name="Books").tap()
    tab.get_by_role("link", name="Downloads").tap()
    with tab.expect_download() as saved:
        tab.get_by_role("listitem").get_by_role("link", name="History").tap()
    assert "1,Ashford,conscription" in saved.value.path().read_text(encoding="utf-8")
    tab.get_by_role("button", name="Menu").tap()
    inspect(tab, "menu")
    tab.get_by_role("link", name="Domains", exact=True).tap()
    tab.get_by_role("link", name="Saltmarch").wait_for()


def test_a_players_pages_pass_inspection(table, tour):
    table.domain("Unktar of the Nine Towers", siz=14, ruler="Primarch Elm Vroach")
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    for focus, roll in [("taxation", 20), ("growth", 20)] * 3 + [("conscription", 20), ("taxation", 1)]:
        table.order(table.ashford, focus)
        table.close({f"{table.ashford}/unrest/1": roll})
    ashford = f"{table.path}/domains/{table.ashford}"
    pages = {name: f"{ashford}/{name}" for name in ("reports", "history", "treasury")}
    pages |= {name: f"{table.path}/{name}" for name in ("domains", "events", "downloads")}
    rival = f"{table.path}/domains/{table.saltmarch}"
    pages |= {"own-events": f"{ashford}/events?kind=tax", "own-downloads": f"{ashford}/downloads"}
    tour(table.robin, pages | {"revolt": ashford, "rival": rival, "home": "/", "account": "/account"})


def test_the_ways_in_pass_inspection(table, server, visit, inspect):
    tab = visit(phone=True)
    for name, path in {"signed-out": "/", "join": invitation(table, table.sam), "spent": "/join/old"}.items():
        tab.goto(path)
        inspect(tab, name)
    tab.goto(host_link(server).path)
    tab.get_by_role("button", name="Sign in").tap()
    tab.get_by_role("link", name="New campaign").tap()
    tab.get_by_role("button", name="Create the campaign").tap()
    tab.get_by_text("Fill this in.").wait_for()
    assert tab.get_by_label("Time zone").input_value() == "Europe/London"
    inspect(tab, "new-campaign")
    tab.goto("/account")
    tab.get_by_role("button", name="Add a device").tap()
    tab.get_by_role("link", name="Done").wait_for()
    inspect(tab, "device")
    tab.goto("/account")
    tab.get_by_label("What it is for").fill("A bot")
    tab.get_by_role("button", name="Make a token").tap()
    tab.get_by_role("link", name="Done").wait_for()
    inspect(tab, "token")


@pytest.mark.parametrize("phone", [True, False], ids=["dark-phone", "light-desktop"])
def test_the_api_reference_makes_a_call_under_the_content_security_policy(visit, inspect, phone):
    tab = visit(phone=phone, dark=phone)
    tab.goto("/docs")
    tab.get_by_text("Server", exact=True).wait_for()
    inspect(tab, "reference")
    tab.get_by_text("Server", exact=True).click()
    tab.get_by_text("/healthz").click()
    tab.get_by_role("button", name="Try it out").click()
    tab.get_by_role("button", name="Execute").click()
    # The example of a reply has the same word.
    tab.locator(".live-responses-table").get_by_text('"ok"').wait_for()


def test_the_pages_of_a_reign_that_went_badly_pass_inspection(table, tour):
    ashford, saltmarch = (f"{table.path}/domains/{each}" for each in (table.ashford, table.saltmarch))
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 30_000, "reason": "A dowry"})
    table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "small keep", "material": "stone"})
    enlist(table, table.ashford, 5000)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})
    table.close()
    table.close()
    table.gm.post(f"{table.path}/months/2/undo", {"reason": "I misread the levy."})
    tour(table.robin, {"undone": ashford, "builders": f"{ashford}/forecast", "sums": f"{ashford}/reports"})
    tour(table.sam, {"landless": table.path, "lost": saltmarch, "lost-ledger": f"{saltmarch}/treasury"})
    table.gm.post(f"{table.path}/archive")
    tour(table.gm, {"archived": ashford})
