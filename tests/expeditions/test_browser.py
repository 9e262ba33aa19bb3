"""Sites and expeditions in Chromium."""

import pytest

from tests.support.browser import IN_A_BROWSER
from tests.support.characters import Characters
from tests.support.maps import reveal
from tests.support.sites import RATS, add_site, ask_for_hold, record, site

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [False, True])
def test_the_form_follows_the_way_and_keeps_its_ticks(table, visit, inspect, phone):
    caves = add_site(table, hoard=900)
    add_site(table, "Old Mill", "0306", "ruin", state="rumoured")
    Characters(table).make("Bo", table.robin)
    gm = visit(table.gm, phone=phone)
    gm.goto(f"{table.path}/expeditions/new")
    way = gm.get_by_label("Hexes crossed")
    way.fill("0303 0304 0305")
    gm.get_by_label("Cleared").check()
    gm.get_by_label("Its hoard of 900s").select_option("party")
    way.fill("0303 0304 0305 0306")
    gm.get_by_text("Old Mill").wait_for()
    ids = gm.evaluate("[...document.querySelectorAll('[id]')].map(({ id }) => id)")
    assert len(set(ids)) == len(ids), "a label would lead to another's field"
    gm.get_by_label("Bo", exact=True).check()
    gm.get_by_label("Title").fill("Into the Black Caves")
    inspect(gm, "expeditions-form")
    gm.get_by_role("button", name="Record it").click()
    gm.get_by_text("The expedition is on the map").wait_for()
    assert (site(table, caves)["state"], site(table, caves)["hoard"]) == ("cleared", 0)


def test_the_pages_of_sites_and_expeditions_fit_and_can_be_read(table, tour):
    words = {"text": "A reek of *bats* hangs over the gorge.", "gm_text": "A wyrm sleeps below [[Ashford]]."}
    caves = add_site(table, garrison=[RATS], hoard=900, **words)
    add_site(table, "The Tower of the Seven Winds", "1002", "dungeon", state="rumoured")
    loot = [{"what": "Garnets", "amount": 250, "to": table.ashford}, {"what": "A singing sword"}]
    made = record(table, sites=[{"site_id": caves, "state": "found"}], loot=loot, report="We went *down*.")
    reveal(table, ["0308"])
    ask_for_hold(table, table.sam, hex="0308")
    sites, trips = f"{table.path}/sites", f"{table.path}/expeditions"
    one = {"sites-list": sites, "sites-one": f"{sites}/{caves}", "expeditions-one": f"{trips}/{made['id']}"}
    tour(table.gm, one | {"sites-form": f"{sites}/{caves}/edit", "sites-desk": table.path})
    tour(table.robin, {"sites-known": f"{sites}/{caves}", "expeditions-list": trips})
