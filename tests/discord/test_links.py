"""Getting a seat in Discord, and losing it."""

import re
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest

from domains.storage.queries.backups import ways_in
from tests.support.cast import Table
from tests.support.random_campaign import download
from tests.support.reader import Reader

NO_SEAT = "Your Discord account has no seat"
BAD_CODE = "This code is wrong, has been used or has expired."


def code_of(table, client):
    return client.post(f"{table.path}/discord/code")["code"]


def linked(table):
    return {it["name"]: it["user_name"] for it in table.gm.get(f"{table.path}/discord/links")["items"]}


def ready(table):
    return [it["name"] for it in table.gm.get(f"{table.path}/players")["items"] if it["ready"]]


def sign_in_path(reply):
    return re.search(r"<http://[^/]+(/join/[\w-]+)>", reply.text)[1]


@pytest.fixture
def dm(table, bot):
    return bot.link(table, table.gm, "Dana")


def test_a_code_links_once_however_it_is_typed(table, bot, discord):
    ann, bob, code = discord.user("Ann"), discord.user("Bob"), code_of(table, table.robin)
    assert re.fullmatch(r"(\w{4}-){3}\w{4}", code)
    reply = ann.run("link", code=f" {code.lower().replace('-', ' ')}")
    assert reply.private and reply.text.startswith("You are linked to The Marches, as Robin.")
    assert bob.run("link", code=code).text.startswith(BAD_CODE)
    assert linked(table) == {"GM": None, "Robin": "ann", "Sam": None}
    assert [it["name"] for it in table.sam.get(f"{table.path}/discord/links")["items"]] == ["Sam"]


def test_a_code_ends_with_time_a_newer_one_or_a_new_token(table, bot, discord, clock):
    ann, old = discord.user("Ann"), code_of(table, table.robin)
    newer, sams = code_of(table, table.robin), code_of(table, table.sam)
    table.gm.post(f"{table.path}/players/{table.sam.id}/token")
    for code in (old, sams, "ÄÖ☃", "-"):
        assert ann.run("link", code=code).text.startswith(BAD_CODE)
    clock.advance(minutes=15)
    assert ann.run("link", code=newer).text.startswith(BAD_CODE)
    assert ann.run("ready").text.startswith(NO_SEAT)


def test_an_account_holds_one_seat_and_a_seat_one_account(table, bot):
    ann = bot.link(table, table.robin, "Ann")
    assert "already has the seat of Robin" in ann.run("link", code=code_of(table, table.sam)).text
    bot.link(table, table.robin, "Bob")
    assert ann.run("ready").text.startswith(NO_SEAT)
    assert linked(table)["Robin"] == "bob"


def test_a_gm_invites_a_new_player_to_a_domain_and_they_accept(table, dm, discord):
    kit, fen = discord.user("Kit"), table.domain("Fen")
    assert dm.suggest("invite", "domain", "fe") == [("Fen", fen)]
    assert "a new seat, as Kit. Kit rules Fen." in dm.run("invite", user=kit, domain="fen").text
    assert "kit is invited" in dm.run("players").text
    assert discord.user("Eve").run("join").text.startswith("No invitation waits for you.")
    assert kit.run("ready").text == "An invitation waits for you. Type /join to answer it."
    offer = kit.run("join")
    assert (offer.text, offer.private) == ("You are invited to The Marches, as Kit.", True)
    kit.press(offer, "Accept")
    kit.run("ready")
    assert ready(table) == ["Kit"]
    assert [it["name"] for it in table.books(fen)["players"]] == ["Kit"]


def test_an_invitation_to_a_seat_that_exists_says_who_would_lose_it(table, bot, dm, discord):
    ann, bob = bot.link(table, table.robin, "Ann"), discord.user("Bob")
    assert dm.suggest("invite", "seat", "ro") == [("Robin", table.robin.id)]
    assert "ann loses it" in dm.run("invite", user=bob, seat=table.robin.id).text
    bob.press(bob.run("join"), "Decline")
    assert linked(table)["Robin"] == "ann"
    dm.run("invite", user=bob, seat="robin")
    bob.press(bob.run("join"), "Accept")
    assert ann.run("ready").text.startswith(NO_SEAT)


def test_who_cannot_be_invited(table, bot, dm, discord):
    ann, sam = bot.link(table, table.robin, "Ann"), discord.user("Sam")
    assert ann.run("invite", user=sam, seat="GM").text == "Only a GM can do this."
    assert "There is a seat called Sam." in dm.run("invite", user=sam).text
    assert "is a bot" in dm.run("invite", user=discord.bot).text
    assert "already has the seat of Robin" in dm.run("invite", user=ann).text
    assert list(linked(table)) == ["GM", "Robin", "Sam"]


@pytest.mark.parametrize("how", ["time", "withdrawn", "replaced", "maker steps down", "removed"])
def test_an_invitation_ends(table, dm, discord, clock, how):
    bob = discord.user("Bob")
    dm.run("invite", user=bob, seat="Sam")
    offer = bob.run("join")
    table.player("Second", role="gm")
    {
        "time": lambda: clock.advance(days=7),
        "withdrawn": lambda: dm.press(dm.run("unlink", seat="Sam"), "Unlink"),
        "replaced": lambda: dm.run("invite", user=discord.user("Eve"), seat="Sam"),
        "maker steps down": lambda: table.gm.patch(f"{table.path}/players/{table.gm.id}", {"role": "player"}),
        "removed": lambda: table.gm.delete(f"{table.path}/players/{table.sam.id}"),
    }[how]()
    assert bob.press(offer, "Accept").text.startswith("This invitation has been answered, has expired")
    assert bob.run("ready").text.startswith(NO_SEAT)


@pytest.mark.parametrize("how", ["removed", "new token", "by the GM", "by themselves", "seat taken"])
def test_a_link_ends_and_its_buttons_and_sign_in_link_with_it(table, bot, how):
    Reader(table.web).join(table, table.robin)
    ann, seat = bot.link(table, table.robin, "Ann"), f"{table.path}/players/{table.robin.id}"
    earlier, way_in = ann.run("ready", ready=False), sign_in_path(ann.run("pages"))
    {
        "removed": lambda: table.gm.delete(seat),
        "new token": lambda: table.gm.post(f"{seat}/token"),
        "by the GM": lambda: table.gm.delete(f"{table.path}/discord/links/{table.robin.id}"),
        "by themselves": lambda: ann.press(ann.run("unlink"), "Unlink"),
        "seat taken": lambda: Reader(table.web).join(table, table.robin),
    }[how]()
    assert ann.press(earlier, "I am ready").text.startswith(NO_SEAT)
    assert ready(table) == []
    assert linked(table).get("Robin") is None
    Reader(table.web).open(way_in, expect=410)


def test_a_button_does_not_follow_its_person_to_another_seat(table, bot):
    ann = bot.link(table, table.robin, "Ann")
    earlier = ann.run("ready", ready=False)
    ann.press(ann.run("unlink"), "Unlink")
    bot.link(table, table.sam, ann)
    assert ann.press(earlier, "I am ready").text.startswith("This no longer works")
    assert ready(table) == []


def test_a_player_cannot_unlink_another_and_a_gm_not_one_unseen(table, bot, dm):
    ann = bot.link(table, table.robin, "Ann")
    assert ann.run("unlink", seat="GM").text == "Only a GM can do this."
    assert "dana" not in ann.run("players").text
    asked = dm.run("unlink", seat="Robin")
    bot.link(table, table.robin, "Bob")
    assert "Nothing was changed." in dm.press(asked, "Unlink").text
    assert linked(table)["Robin"] == "bob"


def test_a_player_on_discord_signs_in_to_the_pages_and_keeps_the_link(table, idle_bot):
    idle_bot.server = replace(idle_bot.server, public_url="http://marches.example")
    idle_bot.start()
    ann = idle_bot.link(table, table.robin, "Ann")
    for warned in (False, True):
        reply = ann.run("pages")
        assert reply.private and "<http://marches.example/join/" in reply.text
        assert ("Other browsers" in reply.text) == warned
        assert "Ashford" in Reader(table.web).open(sign_in_path(reply)).submit("Join the campaign").text
        Reader(table.web).open(sign_in_path(reply), expect=410)
    assert linked(table)["Robin"] == "ann"


def test_two_campaigns_in_one_server_ask_until_one_is_chosen_for_the_channel(table, bot, discord):
    fens = Table(table.web, name="The Fens")
    ann = bot.link(fens, fens.sam, bot.link(table, table.robin, "Ann"))
    asked = ann.run("ready")
    assert (asked.text, asked.buttons) == ("Which campaign?", ["The Fens", "The Marches"])
    assert ready(table) == ready(fens) == []
    ann.press(asked, "The Fens")
    assert asked.text.startswith("-# The Fens\n") and ready(fens) == ["Sam"]
    for name in ("The Fens", "The Marches"):
        ann.press(ann.run("campaign"), name)
    ann.run("ready")
    assert (ready(table), ready(fens)) == (["Robin"], ["Sam"])
    assert ann.run("ready", where=discord.guild.add_channel("other")).text == "Which campaign?"
    fens.gm.post(f"{fens.path}/archive")
    assert "The Marches" in ann.run("ready", where=ann.dm).text


def test_each_server_has_its_own_campaign_and_shows_nothing_of_the_others(table, bot, dm, discord):
    fens, far = Table(table.web, name="The Fens"), discord.add_guild("Far away")
    fens.domain("Mirewater")
    ann = bot.link(table, table.robin, "Ann")
    for user in (ann, dm):
        user.join(far)
    ann.run("link", code=code_of(fens, fens.sam), where=far.general)
    ann.run("ready", where=far.general)
    assert (ready(table), ready(fens)) == ([], ["Sam"])
    assert dm.suggest("invite", "domain", "Mire", where=far.general) == []
    assert dm.run("campaign", where=far.general).buttons == ["The Marches"]
    stranger = discord.user("Eve")
    assert stranger.suggest("invite", "seat") == stranger.suggest("invite", "domain") == []
    assert far.general.messages == discord.guild.general.messages == []


def test_a_link_survives_an_undo_is_in_no_archive_and_counts_as_a_way_in(table, bot, server):
    table.close()
    ann = bot.link(table, table.robin, "Annabelle")
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip"})
    assert linked(table)["Robin"] == "annabelle"
    with zipfile.ZipFile(BytesIO(download(table))) as archive:
        whole = "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    assert [it for it in (str(ann.id), "annabelle", bot.discord.token) if it in whole] == []
    with server.database.reading() as db:
        ways = ways_in(db, server.clock(), stored_host_tokens=False)
    assert sorted(it.means for it in ways if it.holder == "Robin (player)") == [
        "Discord link",
        "seat",
        "token",
    ]
