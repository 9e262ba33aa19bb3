"""Two GMs at the forms for players."""

import json

import pytest

from tests.members.test_pages import link_on
from tests.support.reader import Reader, invitation


@pytest.fixture
def jo(table):
    return table.player("Jo", role="gm")


@pytest.fixture
def robins(table):
    return f"{table.path}/players/{table.robin.id}"


def test_a_rename_does_not_make_a_demoted_gm_a_gm_again(table, gm, jo):
    path = f"{table.path}/players/{jo.id}"
    old = gm.open(path)
    table.gm.patch(path, {"role": "player"})
    old.submit("Save", {"name": "Joan"})
    assert jo.get(table.path)["you"].items() >= {"name": "Joan", "role": "player"}.items()


def test_two_renames_clash_and_the_typing_is_kept(table, gm, robins):
    old = gm.open(robins)
    table.gm.patch(robins, {"name": "Rob"})
    clash = old.submit("Save", {"name": "Bobbin"})
    assert (clash.status, "“Rob”" in clash.text, clash.value("name")) == (409, True, "Bobbin")
    assert "Bobbin is a player." in clash.submit("Save").text


@pytest.mark.parametrize("button", ["New invitation", "Replace the token", "Remove from the campaign"])
def test_a_seat_that_has_become_a_gms_is_not_taken_for_a_players(table, gm, robins, button):
    old = gm.open(robins)
    table.gm.patch(robins, {"role": "gm"})
    refused = old.submit(button)
    assert (refused.status, "Robin is now a GM." in refused.text) == (409, True)
    table.robin.get(table.path)
    assert refused.submit(button).status == 200


def test_a_player_who_has_been_given_a_domain_is_not_removed_unseen(table, gm, robins):
    old = gm.open(robins)
    table.domain("Eastwatch", player_id=table.robin.id)
    assert "Robin now rules 2 domains." in old.submit("Remove from the campaign").text
    table.robin.get(table.path)


@pytest.mark.parametrize("button", ["New invitation", "Replace the token"])
def test_another_gms_invitation_is_not_ended_unseen_and_a_double_click_passes(table, gm, robins, button):
    old, link = gm.open(robins), invitation(table, table.robin)
    refused = old.submit(button)
    assert (refused.status, "has been given an invitation" in refused.text) == (409, True)
    Reader(table.web).open(link)
    refused.submit(button)
    Reader(table.web).open(link_on(refused.submit(button)))
    Reader(table.web).open(link, expect=410)


def test_a_player_who_has_joined_is_not_invited_again_unseen(table, gm):
    old = gm.open(f"{table.path}/players")
    Reader(table.web).join(table, table.robin)
    refused = old.submit("Invite Robin")
    assert (refused.status, "Robin has joined since." in refused.text) == (409, True)


def test_withdrawing_says_when_it_came_too_late(table, gm):
    invitation(table, table.robin)
    old = gm.open(f"{table.path}/players")
    newer = invitation(table, table.robin)
    assert old.submit("Withdraw invitation").status == 409
    Reader(table.web).open(newer).submit("Join the campaign")
    assert "somebody holds the seat of Robin" in old.submit("Withdraw invitation").text


@pytest.mark.parametrize("button", ["Save", "Replace the token", "Remove from the campaign"])
def test_the_invitations_that_end_with_their_maker_are_named(table, gm, jo, robins, button):
    link = link_on(Reader(table.web).join(table, jo).open(robins).submit("New invitation"))
    page = gm.open(f"{table.path}/players/{jo.id}")
    assert "Jo made the invitations that wait for Robin." in page.text
    told = "The invitations that Jo made no longer work. Invite again: Robin."
    assert told in page.submit(button, {"role": "player"} if button == "Save" else {}).text
    assert told in table.gm.raw("GET", f"{table.path}/events").text
    assert "Robin Not invited" in gm.open(f"{table.path}/players").text
    Reader(table.web).open(link, expect=410)


@pytest.mark.parametrize(("method", "end"), [("DELETE", ""), ("POST", "/token")])
def test_the_api_checks_what_it_is_told_was_shown(table, robins, method, end):
    for shown, status in (({"role": "gm"}, 409), ({"rôle": "gm"}, 422), ({"role": "player"}, None)):
        table.gm.call(method, robins + end, expect=status, headers={"Margrave-Shown": json.dumps(shown)})
