import pytest

from tests.support.armies import enlist, march
from tests.support.discord_replies import LONGEST_NAME, said
from tests.support.maps import reveal
from tests.support.sites import RATS, add_site, settle
from tests.support.travel import on_the_road, paint
from tests.support.treaties import ALLIANCE, bind


@pytest.fixture(autouse=True)
def spears(table):
    return enlist(table, table.ashford, 100)


def marches(table):
    return table.robin.get(f"/domains/{table.ashford}/marches")["items"]


def with_everyone(user, **options):
    return user.press(user.run("march", **options), "All troops")


def test_the_route_and_days_come_before_the_order_and_a_march_is_called_off(table, robin):
    """20 hexes of 5 miles take 7 days of marching and one of rest, and a month has 7."""
    on_the_road(table)
    draft = robin.choose(robin.run("march"), "Saltmarch")
    assert "Order the march" not in draft.buttons
    robin.choose(robin.choose(draft, "Spears", menu="Troops"), "Conquer", menu="Aim")
    assert "It is 100 miles to Saltmarch, and 8 days" in said(draft) and "as month 2 closes" in said(draft)
    assert ("0201 0202 0203" in said(draft), marches(table)) == (True, [])
    card = robin.press(draft, "Order the march", twice=True)
    assert "The march to conquer Saltmarch is ordered. It waits for an answer." in said(card)
    assert [(it["aim"], it["travel"]) for it in marches(table)] == [("conquer", 1)]
    question = robin.press(robin.press(robin.run("status"), "March to Saltmarch"), "Call off")
    assert len(marches(table)) == 1
    robin.press(question, "Call off")
    assert marches(table) == []


def test_a_march_is_not_ordered_with_other_heads_or_months_than_were_shown(table, robin, spears):
    on_the_road(table, apart=18)
    draft = with_everyone(robin, target="Saltmarch")
    paint(table, [f"{column:02}{row:02}" for column in range(1, 13) for row in (5, 6, 7)], terrain="forest")
    assert "which is not what you were shown" in said(robin.press(draft, "Order the march"))
    draft = with_everyone(robin, target="Saltmarch")
    table.robin.post(f"/domains/{table.ashford}/units/{spears}/split", {"name": "Half", "count": 50})
    assert "Nothing was done" in said(robin.press(draft, "Order the march"))
    assert marches(table) == []


def test_a_siege_is_ordered_with_engines_and_terms(table, robin):
    table.robin.post(f"/domains/{table.ashford}/engines/buy", {"engine": "catapult", "count": 3})
    draft = with_everyone(robin, target="Saltmarch", aim="besiege")
    robin.submit(robin.press(draft, "Catapult: 0 of 3"), {"How many": "2"})
    form = robin.press(robin.press(robin.press(draft, "Do not supply"), "Demand fealty"), "Tribute")
    assert "not both" in said(robin.submit(form, {"Shillings": "5", "Or a": "10"}))
    robin.press(robin.submit(form, {"Or a": "10"}), "Order the march")
    (ordered,) = marches(table)
    assert ordered["siege"] == {"supplied": False, "terms": "fealty", "amount": 0, "percent": 10}
    assert ordered["engines"] == [{"engine": "catapult", "count": 2}]


def test_another_aim_drops_the_terms_of_a_siege(table, robin):
    draft = robin.press(with_everyone(robin, target="Saltmarch", aim="besiege"), "Demand fealty")
    robin.press(robin.choose(draft, "Raid", menu="Aim"), "Order the march")
    assert marches(table)[0]["aim"] == "raid"


def test_troops_are_chosen_across_the_parts_of_a_long_list(table, robin):
    for number in range(25):
        enlist(table, table.ashford, 1, f"{number} {LONGEST_NAME}"[:120])
    draft = robin.choose(robin.run("march", target="Saltmarch"), "Spears", menu="Troops")
    robin.press(robin.choose(robin.press(draft, "Next 25"), "24 ", menu="Troops"), "Order the march")
    assert [it["count"] for it in marches(table)[0]["units"]] == [100, 1]


def test_only_a_site_that_is_known_is_marched_on(table, robin):
    reveal(settle(table), ["0304"])
    caves = add_site(table, hex="0304", state="found", garrison=[RATS])
    add_site(table, "Black Pit", "1010")
    assert robin.suggest("march", "target", "black") == [("Black Caves (lair, 0304)", caves)]
    assert said(robin.run("march", target="Black Pit")) == said(robin.run("march", target="Nowhere"))
    robin.press(with_everyone(robin, target="black caves"), "Order the march")
    assert [(it["aim"], it["site_id"]) for it in marches(table)] == [("clear", caves)]


@pytest.mark.parametrize(("label", "left"), [("Accept the aid", [None]), ("Decline", [])])
def test_aid_is_answered(table, robin, sam, label, left):
    robin.press(with_everyone(robin, target="Saltmarch", aim="aid"), "Order the march")
    offer = sam.press(sam.run("status"), "March from Ashford")
    assert "Spears" not in said(offer)
    sam.press(offer, label)
    assert [it["awaits"] for it in marches(table)] == left


def test_an_attack_is_not_shown_to_its_target(table, sam, spears):
    before = said(sam.run("status")), said(sam.run("marches"))
    march(table.robin, table.ashford, "raid", table.saltmarch, spears)
    assert (said(sam.run("status")), said(sam.run("marches"))) == before


def test_aid_stays_with_an_ally_until_it_is_sent_away(table, robin, sam):
    bind(table, table.ashford, table.saltmarch, ALLIANCE)
    draft = robin.press(with_everyone(robin, target="Saltmarch", aim="aid"), "Stay as a garrison: no")
    robin.press(draft, "Order the march")
    table.close()
    guests = sam.choose(sam.run("marches"), "Ashford has troops in the garrison of Saltmarch")
    sam.press(sam.press(guests, "Send away"), "Send away")
    assert [it["stage"] for it in marches(table)] == ["returning"]


def test_an_allys_march_is_joined_if_its_leader_agrees(table, robin, sam):
    bind(table, table.ashford, table.saltmarch, ALLIANCE)
    fen = table.domain("Fen")
    march(table.gm, table.saltmarch, "raid", fen, enlist(table, table.saltmarch, 10))
    robin.press(with_everyone(robin, target="Fen", aim="join"), "Order the march")
    sam.press(sam.press(sam.run("status"), "March from Ashford"), "Let them join")
    assert marches(table)[0]["allied"]["aim"] == "raid"
