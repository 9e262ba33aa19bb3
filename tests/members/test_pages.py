import re

import pytest

from domains.services.accounts.links import device_link
from tests.support.cast import Client, Table
from tests.support.reader import Reader


@pytest.fixture
def players(table, gm):
    return gm.open(f"{table.path}/players")


def link_on(page):
    return re.search(r"/join/[\w-]+", page.html)[0]


def test_an_invitation_seats_the_new_player(table, players):
    link = link_on(players.submit("Invite", {"name": "Kit"}))
    assert "You rule no domain yet" in Reader(table.web).open(link).submit("Join the campaign").text
    assert "Kit Joined" in players.reader.open(players.path).text
    assert "already has a member called kit" in players.submit("Invite", {"name": "kit"}).text


FEN = {"name": "Kit", "domain.name": "Low Fen", "domain.siz": "3", "domain.treasury": "1,200"}


def test_a_player_comes_with_a_domain_once_and_the_form_is_empty_for_the_next(table, players):
    players.submit("Invite", FEN)
    page = players.submit("Invite", FEN)
    assert (page.status, page.value("name"), page.value("domain.name")) == (200, "", "")
    home = Reader(table.web).open(link_on(page)).submit("Join the campaign")
    books = table.books(home.path.rpartition("/")[2])
    assert (books["name"], books["siz"], books["treasury"]) == ("Low Fen", 3, 1200)


@pytest.mark.parametrize("button", ["Invite", "Add, and invite later"])
@pytest.mark.parametrize(
    ("mistake", "told"),
    [({"domain.name": "Ashford"}, "a domain called Ashford"), ({"domain.siz": ""}, "Fill this in")],
)
def test_nobody_is_seated_if_their_domain_is_refused(players, button, mistake, told):
    page = players.submit(button, FEN | mistake)
    assert (told in page.text, page.value("name"), page.value("domain.treasury")) == (True, "Kit", "1,200")
    assert "Kit" not in players.reader.open(players.path).text


def test_a_seat_can_be_invited_later_and_the_invitation_withdrawn(table, players):
    page = players.submit("Add, and invite later", {"name": "Kit"})
    assert "Kit Not invited" in page.text
    invitation = page.submit("Invite Kit")
    assert "Kit Not invited" in invitation.follow("Done").submit("Withdraw invitation").text
    Reader(table.web).open(link_on(invitation), expect=410)


def test_the_last_gm_steps_down_only_after_another_steps_up(table, gm, players):
    own = gm.open(f"{players.path}/{table.gm.id}")
    assert "only GM" in own.submit("Save", {"role": "player"}).text
    assert "only GM" in own.submit("Leave the campaign").text
    assert "Robyn is a GM." in players.follow("Robin").submit("Save", {"name": "Robyn", "role": "gm"}).text
    page = own.submit("Save", {"role": "player"})
    assert (page.status, table.gm.get(table.path)["you"]["role"]) == (200, "player")


def test_a_removed_player_is_shut_out_and_the_domain_passes_to_the_gms(table, players, robin):
    assert "Robin has left" in players.follow("Robin").submit("Remove from the campaign").text
    robin.open(table.path, expect=404)
    assert table.books(table.ashford)["players"] == []


def test_replacing_a_token_shuts_every_old_way_in_and_gives_new_ones(table, players, robin):
    page = players.follow("Robin").submit("Replace the token")
    table.robin.get(table.path, expect=401)
    robin.open(table.path, expect=404)
    assert Client(table.web, re.search(r"mg_[\w-]+", page.html)[0]).get(table.path)["you"]["name"] == "Robin"
    assert robin.open(link_on(page)).submit("Join the campaign").path.endswith(table.ashford)


def test_a_gm_who_replaces_their_own_token_stays_seated_in_this_browser_alone(table, gm):
    other = Table(table.web)
    gm.join(other, other.gm)
    person = table.web.server.caller(signed_in_with(gm))
    phone = Reader(table.web)
    phone.open(device_link(person).path).submit("Sign in")
    phone.open(table.path)
    unused, key = device_link(person), signed_in_with(phone)
    page = gm.open(f"{table.path}/players/{table.gm.id}").submit("Replace the token")
    assert "The deadline" in gm.open(table.path).text
    gm.open(other.path)
    table.gm.get(table.path, expect=401)
    Client(table.web, key).get(table.path, expect=401)
    phone.open(unused.path, expect=410)
    Client(table.web, re.search(r"mg_[\w-]+", page.html)[0]).get(table.path)


def signed_in_with(reader):
    return next(value for value in reader.client.cookies.values() if value.startswith("mg_"))


def test_viewing_as_a_player_shows_only_their_view_and_changes_nothing(table, gm, players):
    secret = table.domain("Unktar", hidden=True)
    page = players.submit("View as Robin")
    assert page.path.endswith(table.ashford)
    assert "You see what Robin sees" in page.text
    gm.open(f"{table.path}/domains/{secret}", expect=404)
    gm.open(players.path, expect=403)
    assert players.submit("Invite", {"name": "Kit"}).status == 403
    assert "Unktar" in page.submit("Return to your own view").follow("Domains").text


def test_a_borrowed_view_stays_in_its_campaign_and_can_be_left_after_the_player_has(table, gm, players):
    other = Table(table.web)
    gm.join(other, other.gm)
    gm.open(players.path).submit("View as Robin")
    assert "The deadline" in gm.open(other.path).text
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    assert "The deadline" in gm.open(table.path, expect=404).submit("Return to your own view").text


def test_an_invitation_warns_of_an_address_that_players_cannot_reach(table, web, gm):
    at_home = Reader(web, "http://127.0.0.1:8000").join(table, table.player("Jo", role="gm"))
    for reader, warned in ((at_home, True), (gm, False)):
        page = reader.open(f"{table.path}/players/{table.sam.id}").submit("New invitation")
        assert ("only on the server’s own machine" in page.text) == warned
