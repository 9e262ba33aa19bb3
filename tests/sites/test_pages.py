from tests.support.armies import enlist
from tests.support.maps import reveal
from tests.support.sites import RATS, add_site, ask_for_hold, change_site, site

WYRM = {
    "name": "Wyrm",
    "count": 1,
    "kit": ["spear", "axe"],
    "traits": {"hp": 30, "dice": [10, 6], "individual": True},
}


def test_a_gm_adds_a_site_and_makes_it_a_rumour(table, gm, robin):
    form = gm.open(f"{table.path}/sites").follow("Add a site")
    typed = {"name": "<b>Caves</b>", "hex": "2525", "text": "An hour’s *work*"}
    typed |= {"troops.units.0.name": "Rats", "troops.units.0.count": "40", "hoard": "1,200"}
    refused = form.submit("Add the site", typed)
    assert ("The map has no hex 2525" in refused.text, refused.value("troops.units.0.count")) == (True, "40")
    page = refused.submit("Add the site", {"hex": "0305"})
    assert all(words in page.text for words in ("Rats (40)", "1,200s", "No player knows of it"))
    page.submit("Mark rumoured")
    theirs = robin.open(f"{table.path}/sites").follow("<b>Caves</b>").text
    assert ("An hour’s work" in theirs, "You do not know what guards it" in theirs) == (True, True)


def test_a_site_begun_on_the_map_goes_on_to_its_whole_form_with_what_was_typed(table, gm):
    typed = {"name": "Old Mill", "kind": "ruin", "more": True}
    form = gm.open(f"{table.path}/map?hex=0305").submit("Add it", typed)
    assert [form.value(name) for name in ("name", "kind", "hex", "hoard")] == [
        "Old Mill",
        "ruin",
        "0305",
        "0",
    ]


def test_the_files_of_the_map_are_among_the_downloads(table, robin):
    add_site(table, state="rumoured")
    page = robin.open(f"{table.path}/downloads")
    for name in ("map.csv", "map.png", "map.svg", "sites.csv", "expeditions.csv"):
        assert f'href="{table.path}/{name}"' in page.html


def test_an_untouched_garrison_is_no_edit(table, gm):
    caves = add_site(table, garrison=[{"engine": "catapult", "count": 1}, WYRM, RATS])
    form = gm.open(f"{table.path}/sites/{caves}/edit")
    change_site(table, caves, garrison=[RATS])
    assert "is saved" in form.submit("Save", {"name": "Red Caves"}).text
    assert (site(table, caves)["name"], site(table, caves)["defenders"]) == ("Red Caves", "Rats (2)")


def test_a_player_marches_on_a_site_and_the_gm_fights_it_at_the_table(table, gm, robin):
    caves, spears = add_site(table, state="rumoured", garrison=[RATS]), enlist(table, table.ashford, 400)
    order = robin.open(f"{table.path}/sites/{caves}").follow("March on it from Ashford")
    marches = order.submit("Order the march", {"unit_ids": spears})
    assert "The march to clear Black Caves is ordered" in marches.text
    assert "You do not know what guards Black Caves" in marches.follow("Its odds").text
    gm.open(table.path).submit("Approve")
    room = gm.open(f"{table.path}/marches").follow("Its odds, or play it at the table")
    assert "Victory for Black Caves" in room.text
    battle = room.submit("Play round by round")
    assert "Black Caves is cleared, and any hoard is taken" in battle.text
    change_site(table, caves, hoard=70)
    ended = battle.submit("Settle the battle", {"winner": "attacker", "reason": "They fled"})
    assert "The site was cleared, and its hoard of 70s taken." in ended.text


def test_a_hold_is_asked_for_on_the_map_and_founded_on_the_desk(table, gm, sam):
    reveal(table, ["0307"])
    assert "Found a hold here" not in sam.open(f"{table.path}/map?hex=0303").text
    sam.open(f"{table.path}/map?hex=0307").submit("Send the petition", {"name": "Newhold"})
    ask_for_hold(table, table.robin, "Rival")
    desk = gm.open(table.path)
    assert "Robin has petitioned for the same hex" in desk.text
    desk = desk.submit("Found it")
    assert "is founded in hex 0307, at SIZ 1." in desk.text
    assert "stands in hex 0307" in desk.text


def test_the_form_of_outcomes_reveals_hexes_and_sites(table, gm):
    caves = add_site(table)
    form = gm.open(f"{table.path}/domains/{table.ashford}/gm").submit("Reveal hexes")
    form = form.submit("Reveal a site", {"outcomes.0.reveal.hexes": "1001 1002"})
    form = form.submit("See what will happen", {"outcomes.1.reveal.site_id": caves})
    assert "Word comes of hexes 1001 and 1002, now seen on the map." in form.text
    assert "The way is found to Black Caves" in form.text
    assert "With shared fog, it is on every player’s map either way" in form.text


def test_the_gms_text_for_a_site_that_is_gone_can_still_be_copied(table, gm):
    address = f"{table.path}/sites/{add_site(table)}"
    form = gm.open(f"{address}/edit")
    table.gm.delete(address)
    page = form.submit("Save", {"gm_text": "The miller is a ghoul"})
    assert (page.status, "The miller is a ghoul" in page.text) == (404, True)


def test_the_form_of_outcomes_shows_the_way_to_a_domain_that_is_not_hidden(table, gm):
    form = gm.open(f"{table.path}/domains/{table.ashford}/gm").submit("Reveal a domain")
    typed = {"outcomes.0.reveal.domain_id": table.saltmarch, "outcomes.0.reveal.way": "true"}
    form = form.submit("See what will happen", typed)
    assert "Saltmarch stands in hex 1717. The way there is on the map" in form.text
    assert "Saltmarch stands in hex 1717" in form.submit("Make it happen").text


def test_the_picture_is_linked_under_the_gms_map_and_not_in_the_menu(table, gm, robin):
    assert "Picture" not in gm.open(f"{table.path}/sites").text
    assert gm.open(f"{table.path}/map").follow("Your own picture").path == f"{table.path}/map/picture"
    assert "Your own picture" not in robin.open(f"{table.path}/map").text
