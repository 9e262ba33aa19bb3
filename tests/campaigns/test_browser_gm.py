import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.cast import Client, Table

pytestmark = IN_A_BROWSER


@pytest.fixture
def table(web):
    """Month 2, with a revolt that waits for the GM, and some orders in."""
    table = Table(web, schedule="0 18 * * 0", timezone="Europe/London", house_rules={"revolts": "gm"})
    kit = table.player("Kit Marlowe-Ashby")
    table.domain("The Free City of Unktar", siz=11, treasury=1_284_500, player_ids=[kit.id, table.robin.id])
    table.domain("Barrow Downs", siz=2, treasury=40, hidden=True)
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    table.order(table.saltmarch, "funding", extra_focus="conscription", by=table.sam)
    table.sam.put(f"{table.path}/months/2/ready", {"ready": True})
    return table


@pytest.mark.parametrize("phone", [True, False])
def test_the_gms_screens_are_accessible_and_fit_the_window(table, visit, inspect, phone):
    tab = visit(table.gm, phone=phone, dark=phone)
    screens = {
        "desk": "",
        "table": "/domains",
        "digest": "/digest",
        "close": "/months/2/close",
        "settings": "/settings",
        "players": "/players",
        "player": f"/players/{table.robin.id}",
        "new-domain": "/new-domain",
        "domain": f"/domains/{table.ashford}/gm",
        "dice": "/dice",
    }
    for name, path in screens.items():
        tab.goto(table.path + path)
        inspect(tab, f"gm-{name}")
    for name, button in (("invitation", "New invitation"), ("token", "Replace the token")):
        tab.goto(f"{table.path}/players/{table.sam.id}")
        tab.get_by_role("button", name=button).click()
        tab.get_by_role("link", name="Done").wait_for()
        inspect(tab, f"gm-{name}")
    tab.get_by_role("link", name="Done").click()
    tab.get_by_role("button", name="View as Robin").click()
    tab.get_by_text("You see what Robin sees").wait_for()
    inspect(tab, "gm-view-as")
    tab.get_by_role("button", name="Return to your own view").click()
    tab.wait_for_url(f"**{table.path}*")
    tab.goto(f"{table.path}/domains")
    tab.get_by_role("link", name="Treasury", exact=True).click()
    tab.wait_for_url("**sort=treasury*")
    assert "Unktar" in tab.locator("#roster tbody tr").first.inner_text()


def test_an_empty_campaign(web, tour, table):
    founded = table.host.post("/campaigns", {"name": "The Empty Quarter"})
    table.id, table.path = founded["id"], f"/campaigns/{founded['id']}"
    gm = Client(web, founded["gm_token"], founded["you"]["id"])
    ends = ("", "/undo", "/battles", "/marches", "/characters", "/encounters")
    tour(gm, {f"empty-{end[1:] or 'table'}": table.path + end for end in ends})


def test_a_player_of_two_domains_chooses_between_them(table, tour):
    tour(table.robin, {"own-domains": table.path})


def test_a_fallen_domain_and_an_archived_campaign(table, tour):
    table.gm.patch(f"/domains/{table.saltmarch}", {"status": "usurped", "reason": "A coup"})
    tour(table.gm, {"gm-usurped": f"{table.path}/domains/{table.saltmarch}/gm"})
    table.gm.post(f"{table.path}/archive")
    tour(table.gm, {"gm-archived": table.path})


@pytest.mark.parametrize("phone", [True, False])
def test_reminders(table, visit, inspect, phone):
    tab = visit(table.gm, phone=phone, dark=phone)
    tab.goto(f"{table.path}/reminders")
    inspect(tab, "reminders")
    tab.get_by_role("button", name="Get my calendar address").click()
    tab.get_by_label("Calendar address").wait_for()
    inspect(tab, "reminders-feed")
