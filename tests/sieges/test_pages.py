"""A siege on the pages, without JavaScript."""

from tests.support.armies import enlist
from tests.support.sieges import give_wall, lay_siege, siege_of
from tests.support.travel import on_the_road


def test_the_form_orders_a_siege_and_leaves_its_fields_out_of_a_raid(table, robin, ashford):
    order = {
        "target_id": table.saltmarch,
        "unit_ids": enlist(table, table.ashford, 100),
        "tribute.percent": "10",
    }
    page = robin.open(f"{ashford}/marches").submit("Order the march", order)
    assert "The march to raid Saltmarch is ordered" in page.text
    page = page.submit("Call off").submit("Order the march", order | {"aim": "besiege", "terms": "fealty"})
    assert "It is supplied from home, and its terms are fealty, with a tribute of 10% of the tax" in page.text


def test_the_choice_is_one_tap_beside_the_order(table, sam, gm):
    assert "/sieges" not in sam.open(f"{table.path}/battles").html
    lay_siege(table)
    page = sam.open(table.path)
    assert ("Under siege by Ashford" in page.text, "Prosperity, under siege" in page.text) == (True, True)
    assert "1 siege to choose in" in gm.open(table.path).text
    page = page.submit("Sally")
    assert "Saltmarch will sally in month 2." in page.text
    assert "With no choice, it holds." in page.submit("Take it back").text
    assert "The siege of Saltmarch" in sam.open(f"{table.path}/battles").follow("Sieges").text


def test_a_sieges_page_gives_each_viewer_their_own(table, gm, robin):
    siege = lay_siege(table, target=table.domain("Greywall"), supplied=True)
    path = f"{table.path}/sieges/{siege['id']}"
    text = robin.open(path).text
    assert all(
        part in text for part in ("4.7 months", "27.78%", "The odds of an assault", "covers 50 months")
    )
    assert not any(part in text for part in ("The odds of a sally", "At the table", "10 troops"))
    assert "Only the two sides know" in gm.open(f"{path}?view_as={table.sam.id}").text
    assert "Only the two sides know" in gm.open(f"{path}?view_as=table").text
    page = gm.open(path).submit("Set the Supplies", {"supplies": "9", "reason": "A barge"})
    assert (page.status, page.value("reason")) == (422, "A barge")
    assert "/battles/" in gm.open(path).submit("Fight now").path
    assert "the besiegers withdraw" in gm.open(path).submit("Lift the siege now").text


def test_the_gms_choose_from_the_desk(table, gm):
    redfang = table.domain("Redfang")
    lay_siege(table, redfang)
    assert gm.open(table.path).submit("Withdraw").path == table.path
    assert siege_of(table, redfang)["standing"]["sides"][1]["choice"] == "withdraw"


def test_an_archived_campaign_shows_its_siege_and_offers_no_choice(table, sam):
    siege = lay_siege(table)
    table.gm.post(f"{table.path}/archive")
    page = sam.open(f"{table.path}/sieges/{siege['id']}")
    assert "Defenders’ Supplies 3" in page.text
    assert not any("/choice" in (form["action"] or "") for form in page.forms)


def test_stores_are_offered_behind_a_wall_and_bought_once_from_two_tabs(table, robin, ashford):
    assert "Stores against a siege" not in robin.open(f"{ashford}/marches").text
    give_wall(table, table.ashford)
    one, other = (robin.open(f"{ashford}/marches") for _ in range(2))
    assert "Supplies are now 4" in one.submit("Lay in 1 for 3,000s").text
    assert other.submit("Lay in 1 for 3,000s").status == 409


def test_on_a_map_a_sally_is_weighed_against_what_the_watch_saw(table, sam):
    siege = lay_siege(on_the_road(table, apart=3), outside=870)
    text = sam.open(f"{table.path}/sieges/{siege['id']}").text
    assert "About 900, as your watch counts them" in text
    assert not any(part in text for part in ("870", "twice as strong"))
