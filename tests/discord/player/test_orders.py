"""At SIZ 5 the tax is 3,000s, Funding costs as much, and unrest needs a d20 below 5."""

import json

from tests.support.discord_replies import LONGEST_NAME, said
from tests.support.post import WHY, conquer


def given(table, expect=None):
    return table.gm.get(f"/domains/{table.ashford}/orders/{table.month}", expect=expect)


def units(table):
    return [(it["name"], it["count"], it["tier"], it["kit"]) for it in given(table)["levy"]]


def test_each_focus_has_its_chances_on_its_button(table, robin):
    offer = robin.run("order")
    assert "Month 1 awaits your order\nWith no order, the focus is Prosperity." in said(offer)
    assert offer.buttons[0] == "Taxation · unrest 20% · lost 20%"
    assert "+3,000s · Unrest 20% · Domain lost 20%" in said(offer)
    assert "75% to grow · Unrest " in said(offer)
    assert max(map(len, [*offer.buttons, *robin.run("order", focus="funding").buttons])) <= 38
    after = robin.press(offer, "Taxation")
    assert said(after).startswith("✅ The order for month 1 is Taxation.")
    assert (given(table)["focus"], given(table)["given_by"]) == ("taxation", "Robin")
    robin.press(after, "I am ready")
    assert "Not ready after all" in after.buttons
    robin.press(after, "Withdraw")
    given(table, expect=404)


def test_the_option_focus_gives_the_order_at_once_and_only_once(table, robin):
    robin.run("order", focus="growth", twice=True)
    events = table.robin.get(f"/domains/{table.ashford}/events?kind=order")["items"]
    assert (given(table)["focus"], len(events)) == ("growth", 1)
    robin.run("order", focus="funding", extra_focus="taxation")
    assert given(table)["extra_focus"] == "taxation"
    assert "Only Funding has an extra focus" in said(robin.run("order", focus="growth", extra_focus="growth"))


def test_funding_asks_for_its_second_focus_and_holds_to_its_price(table, robin):
    offer = robin.run("order", focus="funding")
    assert "Pay 3,000s to carry out one more focus" in said(offer)
    table.gm.patch(f"/domains/{table.ashford}", {"siz": 4, **WHY})
    assert "not the 3,000s that you were shown" in said(robin.press(offer, "Growth"))
    given(table, expect=404)
    robin.press(robin.press(robin.run("order"), "Funding"), "Growth")
    assert (given(table)["focus"], given(table)["extra_focus"]) == ("funding", "growth")


def test_a_button_replaces_no_order_that_it_has_not_seen(table, robin):
    offer = robin.run("order")
    table.order(table.ashford, "growth")
    assert "GM has ordered Growth" in said(robin.press(offer, "Taxation"))
    assert given(table)["focus"] == "growth"


def test_a_levy_is_named_split_and_armed(table, robin):
    most = table.robin.get(f"/domains/{table.ashford}/options")["levy_limits"]
    levy = robin.press(robin.run("order", focus="conscription"), "Name and arm")
    unit = robin.choose(robin.choose(levy, "Conscripts"), "Spear", "Shield")
    form = robin.press(unit, "Name and heads")
    assert "a levy raises at most" in said(robin.submit(form, {"Heads": "9999"}))
    unit = robin.submit(form, {"Name": LONGEST_NAME, "Heads": "100"})
    assert "The kit costs 1,500s" in said(unit)
    added = robin.submit(robin.press(robin.press(unit, "Done"), "Add conscripts"), {"Name": "Rest"})
    assert units(table) == [
        (LONGEST_NAME, 100, "conscript", ["spear", "shield"]),
        ("Soldiers of month 1", most["soldier"], "soldier", []),
        ("Rest", most["conscript"] - 100, "conscript", []),
    ]
    assert "does not fit" in said(robin.choose(added, "Club", "Shield"))
    levy = robin.press(added, "Remove")
    question = robin.press(robin.press(levy, "Done"), "Taxation")
    assert ("drops the 2 units" in said(question), len(units(table))) == (True, 2)
    robin.press(question, "Order Taxation")
    assert given(table)["focus"] == "taxation"


def test_a_levy_of_many_units_is_listed_in_parts_and_a_stale_one_changes_nothing(table, robin):
    many = [{"name": f"Band {place}", "count": 1} for place in range(30)]
    table.order(table.ashford, "conscription", levy=many)
    levy = robin.press(robin.press(robin.run("order"), "Name and arm"), "Next 25")
    unit = robin.choose(robin.choose(levy, "Band 29"), "Bow")
    assert units(table)[29] == ("Band 29", 1, "conscript", ["bow"])
    table.order(table.ashford, "conscription", levy=many[:2])
    assert "GM has ordered Conscription" in said(robin.choose(unit, "Axe"))
    assert "axe" not in json.dumps(given(table))


def test_nobody_orders_for_another_or_for_a_domain_that_is_lost(table, robin):
    assert "Only the rulers of Saltmarch" in said(robin.run("order", domain="Saltmarch"))
    offer = robin.run("order")
    conquer(table, table.saltmarch, table.ashford)
    assert "Only the rulers of Ashford" in said(robin.press(offer, "Taxation"))


def test_a_frozen_month_offers_no_buttons(table, robin):
    table.close()
    table.gm.post(f"{table.path}/months/1/undo", {**WHY, "confirm": True})
    offer = robin.run("order")
    assert ("only a GM can change an order" in said(offer), offer.buttons) == (True, [])
