import re

import pytest

from domains.services.accounts.links import host_link
from tests.support.reader import Reader


@pytest.fixture
def form(web, server):
    return Reader(web).open(host_link(server).path).submit("Sign in").follow("New campaign")


@pytest.mark.parametrize(("chosen", "die"), [({}, "6"), ({"preset": "book"}, "0")])
def test_the_frontier_is_preselected_and_the_book_can_be_chosen(form, chosen, die):
    players = form.submit("Create the campaign", {"name": "The North", **chosen})
    assert players.reader.open(players.path.replace("players", "house-rules")).value("rules.event_die") == die


def test_the_host_founds_a_campaign_and_an_invitation_works_once_despite_a_preview(web, form):
    players = form.submit("Create the campaign", {"name": "The North"})
    link = re.search(r"/join/[\w-]+", players.submit("Invite", {"name": "Kit"}).html)[0]
    Reader(web).open(link)
    assert Reader(web).send("HEAD", link).status == 200
    kit = Reader(web)
    kit.open(link).submit("Join the campaign")
    assert "The North Month 1 · orders due Sun 10 Jan 2027, 18:00" in kit.open("/").text
    Reader(web).open(link, expect=410)


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"time": ""}, "time"), ({"time": "25:00"}, "time"), ({"day": "cron", "schedule": "often"}, "schedule")],
)
def test_a_bad_schedule_is_marked_on_the_field_that_was_typed_in(form, typed, field):
    page = form.submit("Create the campaign", {"name": "The North", **typed})
    assert re.findall(r'name="(\w+)" aria-invalid', page.html) == [field]
    assert page.value("name") == "The North"


def test_a_deadline_every_minute_is_confirmed_before_the_campaign_begins(form):
    page = form.submit("Create the campaign", {"name": "The North", "day": "cron", "schedule": "* 18 * * 0"})
    assert (page.status, "Sunday 10 January 2027 at 18:04" in page.text) == (422, True)
    assert "The North begins." in page.submit("Create the campaign", {"confirmed": "* 18 * * 0"}).text


def test_only_the_host_is_offered_the_form(robin):
    robin.open("/new-campaign", expect=403)
