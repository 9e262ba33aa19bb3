"""The host's view of the bot, and a campaign's Discord page."""

import re

import pytest

from domains.services.accounts.links import host_link
from domains.services.discord.connection import Report, State, give_up_turn, hold_turn
from tests.support.reader import Reader

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
CONNECTED = Report(State.CONNECTED, "1234", "Herald")


def code_on(screen):
    return re.search(r"(\w{4}-){3}\w{4}", screen.reply.text)[0]


def test_the_hosts_page_says_how_the_bot_fares(table, server, robin):
    host = Reader(table.web)
    assert "set MARGRAVE_DISCORD_TOKEN" in host.open(host_link(server).path).submit("Sign in").text
    hold_turn(server, "another process", CONNECTED)
    page = host.open("/")
    assert "It is called Herald" in page.text
    assert "https://discord.com/oauth2/authorize?client_id=1234&scope=bot&permissions=52224" in dict(
        page.links
    )
    give_up_turn(server, "another process", Report(State.WRONG_TOKEN))
    assert "Discord refused its token" in host.open("/").text
    assert "Discord" not in robin.open("/").text
    assert "The bot is not connected" in robin.open(f"{table.path}/discord").text


def test_a_campaign_lists_the_page_only_if_there_is_a_bot(table, server, robin):
    assert f"{table.path}/discord" not in dict(robin.open(f"{table.path}/reminders").links)
    hold_turn(server, "another process", CONNECTED)
    assert f"{table.path}/discord" in dict(robin.open(f"{table.path}/reminders").links)


def test_a_player_links_with_the_pages_code_and_a_gm_sees_and_ends_it(table, bot, discord, robin, sam, gm):
    ann, page = discord.user("Ann"), f"{table.path}/discord"
    ann.run("link", code=code_on(robin.open(page).submit("Get my code")))
    assert "@ann acts for you" in robin.open(page).text
    assert "@ann" not in sam.open(page).text
    assert "On Discord" in gm.open(f"{table.path}/players").text
    assert "no longer linked" in gm.open(page).submit("Unlink Robin").text
    assert "has no seat" in ann.run("ready").text


def test_a_gm_who_views_as_a_player_gets_no_code_of_theirs(table, gm):
    gm.open(f"{table.path}/players").submit("View as Robin")
    assert gm.open(f"{table.path}/discord").submit("Get my code").status == 403


@pytest.mark.browser
def test_the_pages_in_a_browser(table, bot, discord, server, visit, inspect):
    bot.link(table, table.robin, "Ann")
    bot.link(table, table.gm, "Dana").run("invite", user=discord.user("Kit"))
    for phone in (True, False):
        tab = visit(table.sam if phone else table.gm, phone=phone, dark=phone)
        tab.goto(f"{table.path}/discord")
        inspect(tab, "discord")
        tab.get_by_role("button", name=re.compile("Get my code|Link another")).click()
        tab.get_by_label("Your code").wait_for()
        inspect(tab, "discord-code")
    tab = visit(phone=True)
    tab.goto(host_link(server).path)
    tab.get_by_role("button", name="Sign in").click()
    tab.get_by_label("Invitation address").wait_for()
    inspect(tab, "discord-host")
