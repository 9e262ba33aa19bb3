"""A reload, Back, a restored tab and an outage lose nothing, and each says what came of it."""

import re

import pytest
from sqlalchemy.exc import OperationalError

from api.pages.toolkit.slots import page_modules
from tests.support.reader import Reader, invitation

UNCHANGED = "What you sent was not taken, and nothing was changed."


def out_of_reach(*_):
    raise OperationalError("", None, Exception("gone"))


def test_an_order_in_an_outage_can_be_sent_again(table, robin, ashford, database, monkeypatch):
    page = robin.open(ashford)
    with monkeypatch.context() as outage:
        outage.setattr(type(database), "reading", out_of_reach)
        page = page.submit("Order Growth").submit("Try again")
        plain = robin.open(f"{ashford}/treasury", expect=503)
    assert (page.status, UNCHANGED in page.text, UNCHANGED in plain.text) == (503, True, False)
    assert "Ledger" in plain.follow("Try again").text
    assert "Month 1 awaits your order" in page.follow("Go back").text
    assert "Month 1: Growth" in page.submit("Try again").text


def test_a_form_that_cannot_be_stored_stays_filled_in(robin, ashford, table, database, monkeypatch):
    page = robin.open(f"{ashford}/treasury")
    monkeypatch.setattr(type(database), "writing", out_of_reach)
    page = page.submit("Send", {"to": table.saltmarch, "amount": "12"})
    assert (page.status, UNCHANGED in page.text, page.value("amount")) == (503, True, "12")


@pytest.mark.parametrize(
    ("address", "page"),
    [("/encounters/new/itdr/odds", "/encounters/new/itdr"), ("/reminders/feed", "/reminders")],
)
def test_a_forms_address_leads_back_to_its_page(table, gm, address, page):
    reached = gm.open(table.path + address)
    assert reached.path == table.path + page
    assert "Nothing was sent again." in reached.text


def test_no_forms_address_is_a_dead_end(table, gm, web):
    routers = [module.router for module in page_modules() if hasattr(module, "router")]
    routes = [route for router in routers for route in router.routes]
    posted = {each.path for each in routes} - {each.path for each in routes if "GET" in each.methods}
    assert len(posted) > 50
    ends = {}
    for path in posted:
        address = path.replace("{campaign_id}", table.id).replace("{domain_id}", table.ashford)
        reply = web.send(gm.client, "GET", re.sub(r"\{\w+\}", "1", address), follow_redirects=False)
        ends[path] = reply.status_code
    assert {path: status for path, status in ends.items() if status != 303} == {}
    gm.open(f"{table.path}/nowhere", expect=404)


def test_a_calendar_address_is_replaced_only_on_purpose(table, robin, web):
    def address(page):
        return re.search(r'href="webcal://margrave.test(/feeds/[\w-]+\.ics)"', page.html)[1]

    fresh = robin.open(f"{table.path}/reminders")
    first = address(fresh.submit("Get my calendar address"))
    later = fresh.submit("Get my calendar address")
    assert "it still works" in later.text
    assert 'data-confirm="Replace your calendar address?' in later.html
    assert web.request("GET", first).status_code == 200
    second = address(later.submit("Replace my calendar address"))
    assert later.submit("Replace my calendar address").status == 409
    assert [web.request("GET", each).status_code for each in (first, second)] == [404, 200]


def test_back_after_signing_in_leads_to_the_campaign(table, web):
    link, robin = invitation(table, table.robin), Reader(web)
    robin.open(link).submit("Join the campaign")
    page = robin.open(link, expect=410)
    assert "signed in as Robin" in page.text
    assert "Ask your GM" not in page.text
    assert table.path in [href for href, _ in page.links]
    assert "Ask your GM" in Reader(web).open(link, expect=410).text
