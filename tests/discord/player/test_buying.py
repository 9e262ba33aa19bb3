"""Kit, engines and building."""

from tests.support.armies import army, enlist
from tests.support.discord_replies import LONGEST_NAME, said
from tests.support.post import WHY


def treasury(table):
    return table.books(table.ashford)["treasury"]


def projects(table):
    return table.gm.get(f"/domains/{table.ashford}/projects")["items"]


def test_kit_is_quoted_and_then_bought_once(table, robin):
    unit_id = enlist(table, table.ashford, 100)
    assert robin.suggest("kit", "unit", "spe") == [("Spears", unit_id)]
    quote = robin.choose(robin.run("kit", unit=unit_id), "Club", "Shield")
    assert ("does not fit" in said(quote), quote.buttons) == (True, ["Back"])
    robin.choose(quote, "Axe", "Shield")
    assert ("It lays down spear" in said(quote), treasury(table)) == (True, 5000)
    robin.press(quote, "Equip for 1,500s", twice=True)
    assert (army(table, table.ashford)["units"][0]["kit"], treasury(table)) == (["axe", "shield"], 3500)


def test_kit_is_not_bought_for_a_unit_that_has_changed(table, robin):
    unit_id = enlist(table, table.ashford, 100)
    quote = robin.choose(robin.run("kit", unit="spears"), "Spear", "Bow")
    table.robin.post(f"/domains/{table.ashford}/units/{unit_id}/split", {"name": "Half", "count": 50})
    assert "now numbers 50" in said(robin.press(quote, "Equip for 100s"))
    assert treasury(table) == 5000


def test_every_unit_of_a_large_army_can_be_equipped(table, robin):
    for number in range(25):
        enlist(table, table.ashford, 1, f"Band {number}")
    enlist(table, table.ashford, 1, LONGEST_NAME)
    unit = robin.choose(robin.press(robin.run("kit"), "Next 25"), "@everyone", menu="Equip")
    assert LONGEST_NAME in said(unit)


def test_engines_are_bought_and_an_offer_is_accepted(table, robin, sam):
    robin.submit(robin.choose(robin.run("kit"), "Catapult", menu="Buy"), {"How many, at 100s": "3"})
    assert treasury(table) == 4700
    table.robin.post(f"/domains/{table.ashford}/offers", {"to": table.saltmarch, "engine": "catapult"})
    sam.press(sam.press(sam.run("status"), "Offer from Ashford"), "Accept")
    assert army(table, table.saltmarch)["batteries"][0]["count"] == 3


def test_a_structure_is_quoted_before_it_is_ordered(table, robin):
    """400 feet of stone cost 2,000s, which is 20 weeks of one crew at 50s."""
    quote = robin.choose(robin.run("build"), "Wall", menu="Get a quote")
    robin.choose(quote, "Stone", menu="Material")
    assert ("The treasury holds only 5,000s" in said(quote), quote.buttons[0]) == (True, "Feet and Name")
    robin.submit(robin.press(quote, "Feet"), {"Feet": "400", "Name": LONGEST_NAME})
    robin.choose(quote, "2 crews", menu="Crews")
    assert ("Price 2,000s · Wages 1,000s · In all 3,000s · Days 70" in said(quote), projects(table)) == (
        True,
        [],
    )
    robin.press(quote, "Order the work for 3,000s")
    (wall,) = projects(table)
    assert (wall["name"], wall["material"], wall["crews"], treasury(table)) == (
        LONGEST_NAME,
        "stone",
        2,
        3000,
    )


def test_a_quote_that_no_longer_holds_orders_nothing(table, robin):
    quote = robin.run("build", structure="wall")
    table.gm.patch(f"/domains/{table.ashford}", {"siz": 6, **WHY})
    assert "The price is now 2,400s, not the 2,000s" in said(robin.press(quote, "Order the work"))
    assert projects(table) == []


def test_a_project_is_queued_paused_and_cancelled(table, robin):
    assert robin.suggest("build", "structure", "hov") == [("Hovel", "hovel")]
    robin.press(robin.run("build", structure="hovel"), "Order the work for 1,000s")
    quote = robin.choose(robin.run("build", structure="house"), "After", menu="Start")
    works = robin.press(quote, "Order the work")
    assert "is queued" in said(works)
    hovel = robin.press(robin.choose(works, "Hovel", menu="Change"), "Pause")
    assert [it["paused"] for it in projects(table)] == [True, False]
    question = robin.press(hovel, "Cancel the project")
    assert len(projects(table)) == 2
    robin.press(question, "Cancel the project")
    assert [it["structure"] for it in projects(table)] == ["house"]
