import csv

import pytest

from tests.support.characters import Characters


@pytest.fixture
def url(table):
    made = {"name": "Foot", "count": 100, "trainable": 40, "reason": "A victory"}
    table.gm.post(f"/domains/{table.ashford}/units", made)
    return f"{table.path}/domains/{table.ashford}/army"


def army(table, domain_id=None):
    return table.gm.get(f"/domains/{domain_id or table.ashford}/army")


def units(table, domain_id=None):
    return [(unit["name"], unit["count"]) for unit in army(table, domain_id)["units"]]


def test_an_empty_army_says_how_to_get_one(table, sam):
    page = sam.open(f"{table.path}/domains/{table.saltmarch}/army")
    assert "The Conscription focus raises them" in page.text
    assert "It takes 2,000 feet" in page.follow("Plan a wall").text


def test_a_ruler_equips_renames_splits_merges_and_disbands(table, robin, url):
    page = robin.open(url).follow("Foot")
    assert "Spear (d6/d8) · 1,000s" in page.text
    page = page.submit("Equip the unit", {"kit": ["spear", "shield"]})
    assert "100 conscripts, spear, shield" in page.text
    assert table.books(table.ashford)["treasury"] == 3500
    page = page.submit("Rename", {"name": "<b>Pikes"}).submit("Split off", {"name": "Van", "count": "30"})
    assert "<b>Pikes" not in page.html
    assert units(table) == [("<b>Pikes", 70), ("Van", 30)]
    page = page.follow("Van").submit("Merge", {"unit_ids": army(table)["units"][0]["id"]})
    page = page.submit("Equip the unit", {"kit": ""}).submit("Send home", {"count": "10"})
    assert units(table) == [("Van", 90)]
    assert "Conscripts, unarmed" in page.text
    assert "No troops" in page.follow("Van").submit("Send home").text


def test_kit_that_does_not_fit_is_refused_and_stays_ticked(robin, url):
    page = robin.open(url).follow("Foot").submit("Equip the unit", {"kit": ["club", "shield"]})
    assert (page.status, "a club needs two hands" in page.text) == (422, True)
    assert 'value="club" checked' in page.html


def test_training_is_ordered_and_stopped(table, robin, url):
    page = robin.open(url)
    assert "40 heads may rise, but none is set to train" in page.text
    foot = army(table)["units"][0]["id"]
    page = page.submit("Save the instruction", {"unit_ids.0": foot})
    assert (army(table)["training"], page.value("unit_ids.0")) == ([foot], foot)
    page.submit("Save the instruction", {"unit_ids.0": ""})
    assert army(table)["training"] == []


def test_engines_are_bought_loaded_sold_and_scrapped(table, robin, url):
    page = robin.open(url).submit("Buy", {"engine": "catapult", "count": "3"})
    page = page.submit("Load bombs, 20s each")
    assert "3 catapults d10 Blast, 20s a bomb" in page.text
    assert "1 catapult " in page.submit("Sell").submit("Scrap").text
    assert table.books(table.ashford)["treasury"] == 5000 - 300 + 50


def test_offers_are_made_accepted_declined_and_withdrawn(table, robin, sam, url):
    theirs = f"{table.path}/domains/{table.saltmarch}"
    offer = {"to": table.saltmarch, "count": "10"}
    robin.open(url).follow("Foot").submit("Offer the troops", offer).submit("Withdraw")
    robin.open(url).submit("Buy").submit("Offer the engines", {"to": table.saltmarch})
    sam.open(f"{theirs}/army").submit("Decline")
    robin.open(url).follow("Foot").submit("Offer the troops", offer)
    page = sam.open(theirs).follow("1 offer of troops or engines to answer")
    assert "From Ashford: Foot (10 conscripts)." in page.text
    page.submit("Accept")
    assert (units(table), units(table, table.saltmarch)) == ([("Foot", 90)], [("Foot", 10)])
    assert army(table, table.saltmarch)["batteries"] == army(table)["offers"] == []


def test_the_gm_makes_changes_and_removes_a_monster(table, gm, url):
    dragon = {"name": "Wyrm", "count": "1", "traits.hp": "25", "traits.dice.0": "12", "reason": "Woken"}
    page = gm.open(url).follow("Add a unit or monster")
    assert (
        "must be 1" in page.submit("Add the unit", dragon | {"traits.individual": "true", "count": "2"}).text
    )
    page = page.submit("Add the unit", dragon | {"traits.individual": "true"}).follow("Wyrm")
    page = page.submit("Change the unit", {"traits.armour": "3", "reason": "Scales"})
    assert "HP 25 STR 10 WIL 10 Armour 3 Melee d12" in page.text
    page.submit("Remove the unit", {"reason": "Slain"})
    assert units(table) == [("Foot", 100)]


def test_a_plain_unit_of_the_gms_has_no_traits_and_so_can_merge(table, gm, url):
    gm.open(f"{url}/new").submit("Add the unit", {"name": "More", "count": "5", "reason": "Volunteers"})
    assert "Foot (100)" in gm.open(url).follow("More").text


def test_the_gm_grants_engines_and_a_wall(table, gm, url):
    page = gm.open(url).submit("Set the number", {"engine": "cannon", "count": "2", "reason": "Found"})
    page = page.submit("Set the wall", {"wall.material": "stone", "wall.damage": "3", "reason": "Old"})
    assert "2 cannons" in page.text
    assert "Stone, with 5 of 8 HP" in page.text
    assert "It mends 3 HP" in page.follow("Repair the wall").text
    page.submit("Set the wall", {"wall.material": "", "reason": "Earthquake"})
    assert army(table)["wall"] is None


def test_another_player_reads_only_open_books_and_gets_no_forms(table, robin, sam, url):
    unit = f"{url}/units/{army(table)['units'][0]['id']}"
    for path in (url, unit, f"{url}/units.csv"):
        assert "Foot" not in sam.open(path, expect=403).text
    assert "Foot" not in sam.open(f"{table.path}/army/units.csv").html
    assert "Foot" in robin.open(f"{table.path}/army/units.csv").html
    robin.open(f"{url}/new", expect=403)
    table.gm.patch(table.path, {"open_books": True})
    for path in (url, unit):
        page = sam.open(path)
        assert "Foot" in page.text
        assert not [form for form in page.forms if "/army" in (form["action"] or "")]


def test_a_mistake_in_a_group_of_ticks_is_announced(table, robin, url):
    table.gm.post(f"/domains/{table.ashford}/units", {"name": "Van", "count": 10, "reason": "A victory"})
    page = robin.open(url).follow("Foot").submit("Merge", {"unit_ids": "x" * 65})
    assert '<p class="error" role="alert" tabindex="-1" data-refusal>' in page.html


def test_a_shield_with_full_armour_is_said_to_give_nothing(table, robin, url):
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 20_000, "reason": "An inheritance"})
    page = robin.open(url).follow("Foot")
    assert "Shield (+1, but nothing with full armour)" in page.text
    page = page.submit("Equip the unit", {"kit": ["full armour", "shield"]})
    assert "The shield gives nothing with full armour." in page.text
    assert army(table)["units"][0]["figures"]["armour"] == 2
    page = page.submit("Equip the unit", {"kit": ["light armour", "shield"]})
    assert "The shield gives nothing" not in page.text


def test_units_of_one_name_are_told_apart(table, robin, url):
    table.gm.post(f"/domains/{table.ashford}/units", {"name": "Foot", "count": 7, "reason": "Volunteers"})
    first, second = army(table)["units"]
    assert (first["name"], second["name"], first["label"] != second["label"]) == ("Foot", "Foot", True)
    assert "7 conscripts" in robin.open(url).follow(second["label"]).text


def test_the_army_tab_and_its_csv_list_the_characters_who_serve(table, robin, url):
    Characters(table).command(table.ashford, "Ada", {"hp": 6})
    assert "Ada" in robin.open(url).text
    rows = csv.DictReader(robin.open(f"{url}/units.csv").html.splitlines())
    assert [row["name"] for row in rows if row["kind"] == "character"] == ["Ada"]
