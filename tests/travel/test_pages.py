"""The march form with its route, the overview's sightings, and a road's form, all without JavaScript."""

from tests.support.armies import enlist, march
from tests.support.maps import reveal
from tests.support.sieges import lay_siege
from tests.support.travel import down, on_the_road, paint, sightings
from tests.support.treaties import ALLIANCE, bind


def home(table, domain_id=None):
    return f"{table.path}/domains/{domain_id or table.ashford}"


def test_the_form_shows_the_route_before_the_order_and_holds_the_order_to_it(mapped, robin):
    riders = enlist(mapped, mapped.ashford, 9, "Riders", ("spear", "horse"))
    form = robin.open(f"{home(mapped)}/marches?target_id={mapped.saltmarch}")
    assert "100 miles to Saltmarch, and 8 days on foot. The army arrives as month 2 closes" in form.text
    form = form.submit("Show the route", {"unit_ids": riders})
    assert "5 days on horseback. The army arrives at the coming close" in form.text
    paint(mapped, down(5, 10), terrain="forest")
    form = form.submit("Order the march")
    assert (form.status, "not what you were shown" in form.text) == (409, True)
    assert "11 days by the map" in form.submit("Order the march").text


def test_the_form_says_why_there_is_no_route(mapped, robin, gm):
    troops = enlist(mapped, mapped.ashford, 9)
    reveal(mapped, ["0210"], "unknown")
    address = f"{home(mapped)}/marches?target_id={mapped.saltmarch}"
    assert "ask a GM to order this march" in robin.open(address).text
    assert robin.open(address).submit("Order the march", {"unit_ids": troops}).text.count("ask a GM") == 1
    by_ship = gm.open(address).submit("Show the route", {"unit_ids": troops, "travel": "3"})
    assert "the march has no route. The army arrives as month 4 closes" in by_ship.text
    assert "3 months each way" in by_ship.submit("Order the march").text


def test_a_gm_who_only_approves_leaves_the_route(mapped, gm):
    march(mapped.robin, mapped.ashford, "raid", mapped.saltmarch, enlist(mapped, mapped.ashford, 9))
    assert "8 days by the map" in gm.open(f"{mapped.path}/marches").submit("Approve").text


def test_a_ruler_sees_an_army_coming_on_the_overview_and_the_map(mapped, sam, robin):
    march(mapped.gm, mapped.ashford, "conquer", mapped.saltmarch, enlist(mapped, mapped.ashford, 440))
    mapped.close()
    told = "An army of about 400 from Ashford stands in hex 0219."
    assert f"{told}On the map" in sam.open(home(mapped, mapped.saltmarch)).text
    assert told not in robin.open(home(mapped, mapped.saltmarch)).text
    theirs, ours = (each.open(f"{mapped.path}/map?hex=0219").text for each in (sam, robin))
    assert (told in theirs, "conquer" in theirs, "440" in theirs) == (True, False, False)
    assert "marches to conquer Saltmarch" in ours


def test_an_army_that_has_just_raided_the_domain_does_not_top_its_overview(table, sam):
    on_the_road(table, apart=6)
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 440))
    table.close()
    assert [it["hex"] for it in sightings(table, table.sam)] == ["0207"]
    assert "hex 0207.On the map" not in sam.open(home(table, table.saltmarch)).text


def test_an_allys_army_does_not_top_the_overview(mapped, sam):
    goal = mapped.domain("Farhold", hex="0240")
    march(mapped.gm, mapped.ashford, "raid", goal, enlist(mapped, mapped.ashford, 440))
    mapped.close()
    told = "stands in hex 0219.On the map"
    assert told in sam.open(home(mapped, mapped.saltmarch)).text
    bind(mapped, mapped.ashford, mapped.saltmarch, ALLIANCE)
    assert told not in sam.open(home(mapped, mapped.saltmarch)).text


def test_a_besieger_tops_the_overview_only_when_it_comes(table, sam):
    on_the_road(table, apart=6)
    lay_siege(table, table.ashford, table.saltmarch)
    told = "stands in hex 0207.On the map"
    assert told in sam.open(home(table, table.saltmarch)).text
    table.close()
    assert [it["standing"] for it in sightings(table, table.sam)] == [True, True]
    assert told not in sam.open(home(table, table.saltmarch)).text


def test_an_army_that_only_passed_leaves_tracks_on_the_map(mapped, sam):
    mapped.gm.post(
        f"{mapped.path}/domains", {"name": "Waystop", "siz": 1, "hex": "0208", "player_id": mapped.sam.id}
    )
    march(mapped.gm, mapped.ashford, "raid", mapped.saltmarch, enlist(mapped, mapped.ashford, 440))
    mapped.close()
    stamps = sam.open(f"{mapped.path}/map/chart.json").reply.json()["stamps"]
    sighted = {it["name"]: it["hex"] for it in stamps if it["kind"] == "sighting"}
    assert sighted == {"Tracks of Ashford": [2, 9], "Army of Ashford": [2, 19]}


def test_the_map_leads_to_the_march_form(mapped, robin):
    enlist(mapped, mapped.ashford, 9)
    form = robin.open(f"{mapped.path}/map?hex=0221").follow("From Ashford")
    assert form.value("target_id") == mapped.saltmarch


def test_a_road_is_quoted_and_ordered_by_its_route(mapped, robin):
    form = robin.open(f"{home(mapped)}/construction/new?structure=road&route=0201+0203")
    assert "Road (clear, miles: 10)" in form.text
    assert "is begun, for 5,000s" in form.submit("Order the work").text
    (road,) = mapped.gm.get(f"/domains/{mapped.ashford}/projects")["items"]
    assert road["route"] == down(1, 3)


def test_a_campaign_with_no_map_is_offered_none_of_its_files(table, gm):
    offered = gm.open(f"{table.path}/downloads").text
    assert [name for name in ("Sightings", "Map", "Sites", "Expeditions") if name in offered] == []
