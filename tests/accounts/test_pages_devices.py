import re
from dataclasses import replace

import pytest

from domains.services.accounts.links import host_link
from tests.support.cast import Client, Table
from tests.support.reader import Reader, invitation


def link_on(page):
    return re.search(r"/join/[\w-]+", page.html)[0]


def device_link(reader):
    return link_on(reader.open("/account").submit("Add a device"))


def token_of(reader, **typed):
    page = reader.open("/account").submit("Make a token", {"label": "Bot", **typed})
    return Client(reader.web, re.search(r"mg_[\w-]+", page.html)[0])


@pytest.fixture
def north(table, robin):
    """A second campaign, in which Robin also has a seat."""
    north = Table(table.web, name="The North")
    robin.join(north, north.robin)
    return north


def test_a_second_device_opens_every_campaign_until_it_is_signed_out(table, robin, north):
    phone = Reader(table.web)
    home = phone.open(device_link(robin)).submit("Sign in")
    assert "The Marches" in home.text
    assert "The North" in home.text
    robin.open("/account").submit("Sign it out")
    phone.open(table.path, expect=401)
    robin.open(table.path)


def test_signing_out_ends_the_session(table, robin):
    cookies = dict(robin.client.cookies)
    assert "You are signed out." in robin.open("/account").submit("Sign out").text
    assert "margrave_session" not in robin.client.cookies
    robin.client.cookies.update(cookies)
    robin.open(table.path, expect=401)


def test_a_name_is_changed(robin):
    assert robin.open("/account").submit("Change name", {"name": "Rob"}).value("name") == "Rob"


def test_a_token_works_where_it_was_meant_to_until_it_is_revoked(table, robin, north):
    bot = token_of(robin, campaign_id=table.id)
    assert bot.get(table.path)["you"]["name"] == "Robin"
    bot.get(north.path, expect=404)
    assert bot.token not in robin.open("/account").html
    robin.open("/account").submit("Revoke")
    bot.get(table.path, expect=401)
    assert token_of(robin, campaign_id="").get(north.path)["name"] == "The North"


def test_a_token_opens_no_account_and_a_cookie_no_api(table, robin):
    holder = Reader(table.web)
    holder.client.cookies.set("margrave_session", token_of(robin, campaign_id="").token)
    holder.open("/account", expect=401)
    robin.open(f"/api/v1{table.path}", expect=401)


def test_a_new_invitation_gives_one_seat_and_none_of_its_holders_others(table, robin, north):
    bot, newcomer = token_of(robin, campaign_id=table.id), Reader(table.web)
    offer = newcomer.open(invitation(table, table.robin))
    assert "Another browser holds this seat" in offer.text
    offer.submit("Join the campaign")
    newcomer.open(table.path)
    newcomer.open(north.path, expect=404)
    assert "The North" not in newcomer.open("/").text + newcomer.open("/account").text
    robin.open(north.path)
    robin.open(table.path, expect=404)
    bot.get(table.path, expect=404)


def test_a_gm_who_opens_a_players_invitation_does_not_use_it_up(table, gm):
    link = invitation(table, table.robin)
    assert "pass it on" in gm.open(link, expect=409).text
    assert Reader(table.web).open(link).submit("Join the campaign").status == 200


def test_signing_in_returns_to_the_wanted_page(table, ashford):
    reader = Reader(table.web)
    assert "not signed in" in reader.open(f"{ashford}/reports?month=1", expect=401).text
    page = reader.open(invitation(table, table.robin)).submit("Join the campaign")
    assert (page.path, page.reply.url.query) == (f"{ashford}/reports", b"month=1")


def test_each_kind_of_link_expires(table, robin, server, clock):
    links = [device_link(robin), host_link(server).path, invitation(table, table.sam)]
    start = clock.now
    for link, minutes in zip(links, (15, 60, 7 * 24 * 60), strict=True):
        clock.now = start
        clock.advance(minutes=minutes - 1)
        offer = Reader(table.web).open(link)
        clock.advance(minutes=1)
        assert offer.submit("Join the campaign" if minutes > 60 else "Sign in").status == 410


def test_a_double_click_on_a_link_signs_in_and_nobody_else_can_follow(table):
    link = invitation(table, table.robin)
    offer, late = Reader(table.web).open(link), Reader(table.web).open(link)
    offer.submit("Join the campaign")
    offer.reader.client.cookies.clear()
    assert offer.submit("Join the campaign").status == 200
    assert late.submit("Join the campaign").status == 410


@pytest.mark.parametrize(
    ("typed", "headers"),
    [
        ({"_token": ""}, {}),
        ({"_token": "é"}, {}),
        ({}, {"Origin": "https://elsewhere.test"}),
        ({}, {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_a_form_from_elsewhere_changes_nothing(table, robin, ashford, typed, headers):
    page = robin.open(ashford)
    robin.client.headers.update(headers)
    assert page.submit("Order Taxation", typed).status == 403
    table.robin.get(f"/domains/{table.ashford}/orders/1", expect=404)


@pytest.mark.parametrize("back", ["//elsewhere.test", "/\\elsewhere.test", "https://elsewhere.test"])
def test_a_form_leads_only_to_our_own_pages(robin, back):
    page = robin.open("/account").submit("Change name", {"_back": back})
    assert page.reply.url == "http://margrave.test/"


@pytest.mark.parametrize("public_url", [None, "https://marches.test"])
def test_behind_an_https_proxy_cookies_are_secure_and_links_public(table, server, public_url):
    table.web.serve(replace(server, public_url=public_url))
    reader = Reader(table.web)
    reader.client.headers["Origin"] = public_url or "http://margrave.test"
    joined = reader.open(invitation(table, table.robin)).submit("Join the campaign").reply.history[0]
    (cookie,) = (each for each in joined.headers.get_list("set-cookie") if "margrave_session" in each)
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert ("Secure" in cookie) == bool(public_url)
    # The proxy passes the cookie on over plain http.
    reader.client.headers["Cookie"] = cookie.partition(";")[0]
    assert (
        f'"{public_url or "http://margrave.test"}/join/'
        in reader.open("/account").submit("Add a device").html
    )


def test_a_session_is_renewed_by_use(robin, ashford):
    ordered = robin.open(ashford).submit("Order Growth").reply.history[0]
    assert re.search(r"margrave_session=mg_[^,]*Max-Age=34560000", ordered.headers["set-cookie"])


@pytest.mark.parametrize(("path", "status"), [("/", 401), ("/docs", 200), ("/nowhere", 404)])
def test_pages_load_nothing_from_another_site(web, path, status):
    page = Reader(web).open(path, expect=status)
    assert (
        "default-src 'none'; script-src 'self'; style-src 'self';"
        in page.reply.headers["content-security-policy"]
    )
    for address in re.findall(r'<(?:script|link|img) [^>]*(?:src|href)="([^"]+)"', page.html):
        assert address.startswith("/static/")
        assert web.request("GET", address).status_code == 200
