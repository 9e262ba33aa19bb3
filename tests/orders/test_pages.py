"""The order's pages say what it risks, and no old tab undoes an order, a plan or an effect."""

import html

import pytest

from domains.services.hosting.worker import close_due_months
from tests.support.armies import enlist

SPEARS = [{"name": "Red Spears", "count": 100, "kit": ["spear"]}]
GROWTH = {"kind": "sequence", "sequence.0.order": "Growth"}


def order_of(table):
    return table.gm.get(f"/domains/{table.ashford}/orders/{table.month}")


def test_cards_show_the_chance_of_losing_the_domain(robin, ashford):
    text = robin.open(ashford).text
    assert "Unrest 20% Domain lost 20%" in text
    assert "Taxation Gains nothing: its tax of 3,000s only pays for it" in text
    assert "Prosperity Gains nothing: Prosperity alone is as calm, and 3,000s cheaper" in text


def test_the_chance_of_losing_the_domain_leads_the_forecast(table, robin, ashford):
    table.gm.patch(f"/domains/{table.ashford}", {"siz": 19, "reason": "An empire"})
    table.order(table.ashford, "taxation")
    page = robin.open(f"{ashford}/forecast")
    assert "Taxation in month 1, as ordered." in page.text
    assert "to a revolt within 12 months is 90%." in page.text
    assert page.text.index("chance of losing") < page.text.index("if every revolt is put down: SIZ")


def test_setting_a_plan_shows_its_chance(table, gm, robin, ashford):
    typed = {"kind": "sequence", "sequence.0.order": "Taxation"}
    # One month in five has a revolt, and there are no troops: 1 − 0.8²⁴.
    chance = "The chance of losing the domain to a revolt within 24 months is 99.53%."
    assert chance in robin.open(f"{ashford}/plan").submit("Set the plan", typed).text
    assert chance in robin.open(ashford).text
    text = gm.open(f"{table.path}/plans").submit("Apply to these domains", typed | {"which": "all"}).text
    assert "is up to 99.53%: on average, rebels take 2.0 of them." in text
    assert text.count("Chance of losing it within 24 months: 99.53%") == 2


@pytest.mark.parametrize(
    ("path", "button", "typed", "answer"),
    [
        ("forecast", "Look ahead", {"order": "Taxation", "months": "7"}, "The next 7 months Taxation"),
        ("forecast/advice", "Advise me", {"goal": "siz", "siz": "6", "months": "3"}, "To reach SIZ 6"),
        ("plan", "Forecast it first", {"conditions.0.siz_below": "8"}, "if you set it If SIZ is below 8"),
    ],
)
def test_an_answer_has_an_address_of_its_own(robin, ashford, path, button, typed, answer):
    request = robin.open(f"{ashford}/{path}").submit(button, typed).reply.request
    assert request.method == "GET"
    assert answer in robin.open(str(request.url)).text


def test_an_order_that_will_fail_has_a_warning_in_place_of_its_tick(table, robin, ashford):
    table.order(table.ashford, "funding", extra_focus="growth")
    assert "decree given" in robin.open(ashford).html
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 500, "reason": "A fine"})
    page = robin.open(ashford)
    assert "As things stand, that turns into Prosperity. Funding costs 3,000s" in page.text
    assert "decree given" not in page.html
    table.order(table.ashford, "conscription", levy=SPEARS)
    assert "the unit Red Spears musters unarmed" in robin.open(ashford).text


def test_the_advisers_button_asks_before_it_drops_a_levy(table, robin, ashford):
    enlist(table, table.ashford, 50_000)
    early = robin.open(f"{ashford}/forecast/advice?months=1")
    assert "data-confirm" not in early.html
    table.order(table.ashford, "conscription", by=table.robin, levy=SPEARS)
    asking = early.submit("Order Taxation")
    assert (asking.status, order_of(table)["focus"]) == (409, "conscription")
    assert "It would replace Conscription and its levy of Red Spears" in asking.text
    assert 'data-confirm="A new order drops the 1 unit that Robin named' in html.unescape(asking.html)
    asking.submit("Order Taxation")
    assert "That is the order for month 1 already." in robin.open(f"{ashford}/forecast/advice?months=1").text


def test_a_levy_with_no_rows_asks(table, robin, ashford):
    table.order(table.ashford, "conscription", levy=SPEARS)
    page = robin.open(f"{ashford}/levy")
    for form in page.forms:
        form["fields"] = [field for field in form["fields"] if not field[0].startswith("levy.")]
    page = page.submit("Give the order")
    assert "This levy has no units." in page.text
    assert order_of(table)["levy"][0]["name"] == "Red Spears"
    page.submit("Raise the whole levy, unarmed")
    assert (order_of(table)["focus"], order_of(table)["levy"]) == ("conscription", [])


@pytest.mark.parametrize(
    ("button", "typed"),
    [("Order Growth", {}), ("Order Funding", {"extra_focus": "growth"}), ("Withdraw the order", {})],
)
def test_an_old_overview_does_not_replace_a_newer_order(table, robin, ashford, button, typed):
    table.order(table.ashford, "taxation", by=table.robin)
    old = robin.open(ashford)
    table.order(table.ashford, "conscription", levy=SPEARS)
    told = old.submit(button, typed)
    assert (told.status, order_of(table)["focus"]) == (409, "conscription")
    assert "has ordered Conscription, with a levy of 1 named unit." in told.text
    assert told.submit(button, typed).status == 200


def test_funding_is_not_ordered_at_an_old_price(table, robin, ashford):
    old = robin.open(ashford)
    table.gm.patch(f"/domains/{table.ashford}", {"siz": 6, "reason": "Settlers"})
    assert "is now 5,000s, not the 3,000s" in old.submit("Order Funding", {"extra_focus": "growth"}).text


def test_an_old_levy_form_keeps_its_typing_and_the_newer_order(table, robin, ashford):
    table.order(table.ashford, "funding", extra_focus="conscription")
    old = robin.open(f"{ashford}/levy")
    table.order(table.ashford, "growth")
    told = old.submit("Give the order", {"levy.0.name": "The Old Guard"})
    assert (told.status, told.value("levy.0.name"), order_of(table)["focus"]) == (
        409,
        "The Old Guard",
        "growth",
    )
    told.submit("Give the order")
    assert (order_of(table)["focus"], order_of(table)["levy"][0]["name"]) == ("funding", "The Old Guard")


def test_an_old_plan_form_keeps_its_typing_and_the_newer_plan(table, robin, ashford):
    path = f"/domains/{table.ashford}/plan"
    old = robin.open(f"{ashford}/plan")
    table.gm.put(path, {"sequence": [{"focus": "taxation"}]})
    told = old.submit("Set the plan", GROWTH)
    assert (told.status, told.value("sequence.0.order")) == (409, "Growth")
    assert "it has changed to this: Taxation every month." in told.text
    assert table.gm.get(path)["text"] == "Taxation every month."
    done = told.submit("Set the plan")
    assert table.gm.get(path)["text"] == "Growth every month."
    table.gm.put(path, {"sequence": [{"focus": "prosperity"}]})
    assert done.submit("Withdraw the plan").status == 409


def test_a_plan_or_an_effect_meant_for_a_closed_month_is_told_so(table, gm, ashford):
    plague = {"name": "Plague", "months": "3", "tax_percent": "-50", "domain_ids": table.ashford}
    forms = [
        (gm.open(f"{ashford}/plan"), "Set the plan", GROWTH),
        (gm.open(f"{table.path}/plans"), "Apply to these domains", GROWTH | {"which": "all"}),
        (gm.open(f"{table.path}/effects"), "Begin the effect", plague),
    ]
    table.close()
    for old, button, typed in forms:
        told = old.submit(button, typed)
        assert (told.status, "Month 1 " in told.text) == (409, True)
        assert told.submit(button).status == 200
    (effect,) = table.gm.get(f"{table.path}/effects")["items"]
    assert (effect["name"], effect["first_month"]) == ("Plague", 2)


def test_a_change_of_order_by_somebody_else_shows_on_the_overview(table, robin, ashford):
    table.gm.patch(
        f"/domains/{table.ashford}", {"player_ids": [table.robin.id, table.sam.id], "reason": "A match"}
    )
    table.order(table.ashford, "growth", by=table.robin)
    assert "was changed" not in robin.open(ashford).text
    table.order(table.ashford, "taxation", by=table.sam)
    assert "The order was changed. Sam orders Taxation." in robin.open(ashford).text
    table.sam.delete(f"/domains/{table.ashford}/orders/1")
    page = robin.open(ashford)
    assert "The order is withdrawn. Sam," in page.text
    assert "was changed" not in page.submit("Order Growth").text


@pytest.mark.parametrize("early", [True, False])
def test_a_lock_says_that_the_deadline_has_passed_only_if_it_has(table, robin, ashford, clock, early):
    settings = {"deadline": "2027-01-05T12:00", "lock_only": True, "close_when_ready": True}
    table.gm.patch(f"{table.path}/schedule", settings)
    if early:
        for player in (table.robin, table.sam):
            player.put(f"{table.path}/months/1/ready", {"ready": True})
    clock.advance(hours=1 if early else 25)
    close_due_months(table.web.server)
    text = robin.open(ashford).text
    assert "The orders are locked, and wait for the GM." in text
    assert ("The deadline has passed" in text) is not early


def test_a_month_that_only_locks_is_not_said_to_close_early(table, server, robin, ashford):
    table.order(table.ashford, "growth")
    table.gm.patch(f"{table.path}/schedule", {"close_when_ready": True})
    assert "The month closes early once every player is ready." in robin.open(ashford).text
    table.gm.patch(f"{table.path}/schedule", {"lock_only": True})
    assert "The orders lock early once every player is ready." in robin.open(ashford).text
    for player in (table.robin, table.sam):
        player.put(f"{table.path}/months/1/ready", {"ready": True})
    close_due_months(server)
    locked = robin.open(ashford).text
    assert "The orders are locked" in locked and "early once" not in locked
