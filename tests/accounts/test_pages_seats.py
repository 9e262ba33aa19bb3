"""No seat, and no link to one, is lost without a word."""

import pytest

from domains.services.accounts.links import host_link
from tests.accounts.test_pages_devices import device_link, link_on, token_of
from tests.support.cast import Table
from tests.support.reader import Reader, invitation


@pytest.fixture
def north(table):
    return Table(table.web, name="The North")


@pytest.fixture
def phone(north):
    """Robin's other browser, which joined another campaign on its own."""
    return Reader(north.web).join(north, north.sam)


def another_device(reader):
    device = Reader(reader.web)
    device.open(device_link(reader)).submit("Sign in")
    return device


def test_a_device_link_keeps_both_seats_after_asking(table, north, robin, phone):
    tablet, bot = another_device(phone), token_of(phone, campaign_id=north.id)
    waiting = device_link(phone)
    question = phone.open(device_link(robin))
    assert "already signed in as <b>Sam</b>, with The North" in question.html
    robin.open(north.path, expect=404)

    assert "Your two accounts are now one." in question.submit("Keep both").text
    late = Reader(table.web)
    late.open(waiting).submit("Sign in")
    for browser in (robin, phone, tablet, late):
        browser.open(table.path)
        browser.open(north.path)
    assert bot.get(north.path)["you"]["name"] == "Sam"
    bot.get(table.path, expect=404)


def test_no_answer_is_no_choice(table, north, robin, phone):
    refused = phone.open(device_link(robin)).submit("Keep both", {"keep": ""})
    assert (refused.status, "Choose what becomes" in refused.text) == (409, True)
    phone.open(north.path)
    phone.open(table.path, expect=404)
    assert refused.submit("Keep both").status == 200


def test_a_double_click_on_keep_both_signs_in(table, north, robin, phone):
    question, cookies = phone.open(device_link(robin)), dict(phone.client.cookies)
    question.submit("Keep both")
    phone.client.cookies.clear()
    phone.client.cookies.update(cookies)
    assert question.submit("Keep both").reply.history[0].status_code == 303


def test_keeping_only_the_new_account_says_what_it_costs_and_shares_nothing(table, north, robin, phone):
    question = phone.open(device_link(robin))
    assert "No other device holds The North" in question.text
    assert "no longer holds what Sam held" in question.submit("Keep only the new one").text
    phone.open(table.path)
    for browser in (robin, phone):
        browser.open(north.path, expect=404)


def test_a_seat_gained_since_the_question_is_asked_about_again(table, robin, phone):
    tablet, south = another_device(phone), Table(table.web, name="The South")
    question = phone.open(device_link(robin))
    tablet.join(south, south.sam)
    again = question.submit("Keep both")
    assert (again.status, "The North, The South" in again.text) == (409, True)
    robin.open(south.path, expect=404)


def test_two_seats_of_one_campaign_are_never_made_one(table, gm, robin):
    link = device_link(robin)
    question = gm.open(link)
    assert ("private window" in question.text, "Keep both" in question.text) == (True, False)
    assert question.submit("Keep only the new one", {"keep": "both"}).status == 409
    gm.open(f"{table.path}/players")
    robin.open(f"{table.path}/players", expect=403)
    assert Reader(table.web).open(link).submit("Sign in").status == 200


@pytest.mark.parametrize("host_moves", [True, False])
def test_the_hosts_rights_and_a_seat_are_both_kept(table, server, robin, host_moves):
    host = Reader(table.web)
    host.open(host_link(server).path).submit("Sign in")
    question = host.open(device_link(robin)) if host_moves else robin.open(host_link(server).path)
    question.submit("Keep both")
    for browser in (host, robin):
        browser.open(table.path)
        browser.open("/new-campaign")


def test_a_device_link_outlives_its_makers_signing_out_and_other_revocations(table, robin):
    another_device(robin)
    token_of(robin)
    link = device_link(robin)
    page = robin.open("/account").submit("Revoke").submit("Sign it out")
    assert "A device link, not yet used" in page.text
    assert "Your device link works until it expires." in page.submit("Sign out").text
    assert "The Marches" in Reader(table.web).open(link).submit("Sign in").text


def test_a_lost_devices_link_ends_with_it_and_that_is_said(robin):
    link = device_link(another_device(robin))
    page = robin.open("/account")
    assert "The device link that it made stops working too." in page.html
    assert "The device link that it made no longer works." in page.submit("Sign it out").text
    Reader(robin.web).open(link, expect=410)


def test_a_device_link_is_replaced_or_withdrawn_openly(robin):
    first, page = device_link(robin), robin.open("/account").submit("Add a device")
    assert "Your earlier link no longer works." in page.text
    assert "not yet used" not in robin.open("/account").submit("Withdraw the link").text
    for link in (first, link_on(page)):
        Reader(robin.web).open(link, expect=410)


def test_an_old_page_does_not_sign_out_the_last_device_unasked(table, robin):
    phone = another_device(robin)
    old = robin.open("/account")
    phone.open("/account").submit("Sign out")
    refused = old.submit("Sign out")
    assert (refused.status, "now your only device" in refused.text) == (409, True)
    robin.open(table.path)
    assert "You are signed out." in refused.submit("Sign out").text


def test_an_old_page_does_not_change_a_name_back(robin):
    old = robin.open("/account")
    robin.open("/account").submit("Change name", {"name": "Rob"})
    assert old.submit("Change name").value("name") == "Rob"
    clash = old.submit("Change name", {"name": "Bobbin"})
    assert (clash.status, "“Rob”" in clash.text, clash.value("name")) == (409, True, "Bobbin")


@pytest.mark.parametrize("why", ["a new invitation", "its token was replaced", "a GM removed it"])
def test_whoever_loses_a_seat_is_told_why(table, robin, why):
    if "invitation" in why:
        Reader(table.web).join(table, table.robin)
        assert "have lost it" in table.gm.raw("GET", f"{table.path}/events").text
    elif "token" in why:
        table.gm.post(f"{table.path}/players/{table.robin.id}/token")
    else:
        table.gm.delete(f"{table.path}/players/{table.robin.id}")
    home = robin.open("/")
    assert f"You lost the seat of Robin in The Marches: {why}" in home.text
    assert "You lost" not in home.submit("Dismiss").text


def test_a_seat_that_is_regained_is_no_longer_told_of(table, north, robin):
    robin.join(north, north.robin)
    for each in (table, north):
        each.gm.post(f"{each.path}/players/{each.robin.id}/token")
    robin.open(invitation(table, table.robin)).submit("Join the campaign")
    text = robin.open("/").text
    assert ("Robin in The Marches" in text, "Robin in The North" in text) == (False, True)
