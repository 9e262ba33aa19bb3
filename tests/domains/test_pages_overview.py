"""Ashford has SIZ 5, 3,000 people and 5,000s."""

import re

import pytest


def order_of(table):
    return table.robin.get(f"/domains/{table.ashford}/orders/{table.month}")


def test_the_campaign_page_offers_a_player_five_focuses_with_their_chances(table, robin):
    page = robin.open(table.path)
    assert re.findall(r"</svg>(\w+)</h3>", page.html) == [
        "Taxation",
        "Growth",
        "Conscription",
        "Prosperity",
        "Funding",
    ]
    # Unrest is a d20 below SIZ. Growth is one above it, and then unrest is rolled at SIZ 6.
    assert "Treasury +3,000s Unrest 20%" in page.text
    assert "Growth 75% Unrest 23.75%" in page.text
    assert "Pay 3,000s" in page.text


def test_an_order_stands_until_it_is_withdrawn(table, robin, ashford):
    page = robin.open(ashford).submit("Order Taxation")
    assert "Month 1: Taxation" in page.text
    assert order_of(table)["focus"] == "taxation"
    assert "Month 1 awaits your order" in page.submit("Withdraw the order").text
    table.robin.get(f"/domains/{table.ashford}/orders/1", expect=404)


def test_funding_asks_for_its_extra_focus(table, robin, ashford):
    page = robin.open(ashford).submit("Order Funding")
    assert "Choose the focus that Funding pays for." in page.text
    assert "Month 1: Funding with Growth" in page.submit("Order Funding", {"extra_focus": "growth"}).text


def test_a_barred_focus_gives_its_reason_and_no_button(table, robin, ashford):
    table.order(table.ashford, "funding", extra_focus="conscription")
    table.close()
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 10, "reason": "Thieves"})
    text = robin.open(ashford).text
    assert "Barred Conscription is barred until SIZ next increases." in text
    assert "and the treasury holds 10s." in text
    assert "Order Conscription" not in text
    assert "Order Funding" not in text


def test_a_levy_is_split_into_named_units_with_kit(table, robin, ashford):
    assert "No levy is called" in robin.open(f"{ashford}/levy").text
    form = robin.open(ashford).submit("Order Conscription").follow("Name and arm the levy")
    typed = {"levy.0.name": "<b>Pikes", "levy.0.kit": ["spear", "dagger", "", "shield"]}
    refused = form.submit("Give the order", typed | {"levy.0.count": "601"})
    assert "at most 600 conscripts" in refused.text
    page = refused.submit("Give the order", {"levy.0.count": "100"})
    assert "<b>Pikes: 100 conscripts, with spear, dagger, shield" in page.text
    page.follow("Name and arm the levy").submit("Give the order")
    assert [(each["count"], each["tier"], each["kit"]) for each in order_of(table)["levy"]] == [
        (100, "conscript", ["spear", "dagger", "shield"]),
        (30, "soldier", []),
    ]


def test_the_levy_form_keeps_every_item_that_a_unit_was_given(table, robin, ashford):
    kit = ["spear", "sword", "dagger", "bow", "sling"]
    table.order(table.ashford, "conscription", levy=[{"name": "Laden", "count": 5, "kit": kit}])
    robin.open(f"{ashford}/levy").submit("Give the order")
    assert order_of(table)["levy"][0]["kit"] == kit


def test_the_order_card_names_what_decides_without_an_order(table, robin, ashford):
    assert "With no order, the focus is Prosperity." in robin.open(ashford).text
    robin.open(f"{ashford}/plan").submit("Set the plan", {"kind": "sequence", "sequence.0.order": "Growth"})
    page = robin.open(ashford)
    assert "With no order, the standing plan chooses Growth." in page.text
    assert "the focus is Prosperity" not in page.text
    assert "With no order" not in page.submit("Order Taxation").text


def test_a_page_of_a_closed_month_gives_no_order_for_the_next(table, robin, ashford):
    page = robin.open(ashford)
    table.close()
    told = page.submit("Order Growth").text
    assert "Your order was not taken. Month 1 has closed. The open month is 2." in told
    table.robin.get(f"/domains/{table.ashford}/orders/2", expect=404)


def test_a_player_says_that_they_are_ready_and_takes_it_back(table, robin, ashford):
    def ready():
        return [each["name"] for each in table.gm.get(f"{table.path}/players")["items"] if each["ready"]]

    page = robin.open(ashford)
    assert page.text.index("Order Funding") < page.text.index("I am ready")
    page = page.submit("I am ready")
    assert ready() == ["Robin"]
    page.submit("Not ready yet")
    assert ready() == []


def test_the_deadline_says_how_long_is_left(table, robin, ashford):
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-06T15:00:00Z"})
    assert "Due Wed 6 Jan 2027, 15:00 UTC, in 2 days 3 hours." in robin.open(ashford).text


def test_an_open_revolt_comes_before_all_else_and_marks_every_page(table, robin, ashford):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "gm"}})
    table.close()
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    text = robin.open(ashford).text
    assert text.index("Revolt!") < text.index("Populace") < text.index("Report of month 2")
    assert "In revolt" in robin.open(f"{ashford}/treasury").text


@pytest.mark.parametrize("path", ["/levy", "/reports", "/history", "/treasury", "/downloads", "/ledger.csv"])
def test_a_rival_cannot_open_the_books(sam, ashford, path):
    assert "Saltmarch" in sam.open(ashford + path, expect=403).follow("Back to the campaign").text


def test_a_rival_sees_only_the_face_of_a_domain(table, sam, ashford):
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 7391, "reason": "Hoard"})
    table.order(table.ashford, "conscription")
    for path in (ashford, f"{ashford}/events", f"{table.path}/domains", f"{table.path}/events"):
        # The filter of events lists every kind, whatever has happened.
        text = re.sub(r"(?s)<optgroup.*?</optgroup>", "", sam.open(path).html)
        assert "Ashford" in text
        assert not re.search("7,391|Hoard|Conscription", text)


def test_an_undone_month_shows_a_player_the_focuses_and_takes_no_order(table, robin, ashford):
    table.close()
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip"})
    text = robin.open(ashford).text
    assert "Month 1 has no order" in text
    assert "only a GM can change an order. GM gave the reason: A slip" in text
    assert "Treasury +3,000s" in text
    assert not re.search("Order Taxation|Order Funding|I am ready", text)


def test_an_undo_with_new_dice_is_explained_until_its_month_closes(table, robin, ashford):
    table.close()
    table.close()
    for month in (2, 1):
        table.gm.post(f"{table.path}/months/{month}/undo", {"reason": f"Slip {month}", "reroll": True})
    text = robin.open(ashford).text
    assert "Month 1 awaits your order This month was undone and has new dice" in text
    assert "Slip 1" in text
    table.close()
    assert not re.search("Slip|undone", robin.open(ashford).text)


def test_an_archived_campaign_awaits_no_order_and_a_gm_can_reopen_it(table, gm, robin, ashford):
    gm.open(f"{table.path}/settings").submit("Archive the campaign")
    assert not re.search("awaits|paused|Reopen", robin.open(ashford).text)
    gm.open(ashford).submit("Reopen")
    assert "Month 1 awaits your order" in robin.open(ashford).text


def test_a_reports_heading_is_the_sum_of_its_lines_after_the_opening_treasury(table, robin, ashford):
    table.robin.post(f"/domains/{table.ashford}/transfers", {"to": table.saltmarch, "amount": 10})
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 20})
    for path in (ashford, f"{ashford}/reports"):
        text = robin.open(path).text
        assert "Change in treasury +2,990s That is −10s during the month, and +3,000s at the close." in text
