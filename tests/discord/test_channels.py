"""The gazette, reminders and the desk in channels that a GM chooses, sent by a worker with the token."""

from dataclasses import replace

import pytest

from tests.support.cast import Table
from tests.support.discord import connect, send_all
from tests.support.discord_stand_in.guilds import EMBED_LINKS, FORUM, SEND_IN_THREADS, VIEW_CHANNEL
from tests.support.post import petition


@pytest.fixture
def server(server, discord):
    return replace(server, webhook_origins=(discord.origin,))


@pytest.fixture
def table(web):
    """Month 1 is due on Sunday 10 January at 18:00."""
    return Table(web, schedule="0 18 * * 0")


@pytest.fixture
def gwen(bot, table):
    return bot.link(table, table.gm, "Gwen")


def chosen(bot, gwen, channel, use="table"):
    assert f"is #{channel.name}," in gwen.run("channel", use=use, where=channel).text.replace("\\", "")
    send_all(bot.server)
    assert "Margrave will" in channel.messages.pop().text
    return channel


@pytest.fixture
def news(bot, gwen, discord):
    return chosen(bot, gwen, discord.guild.add_channel("news"))


def hook(table, channel="table"):
    return table.gm.get(f"{table.path}/webhook?channel={channel}")


def stoppages(table):
    return [it["text"] for it in table.gm.get(f"{table.path}/desk")["items"] if it["kind"] == "webhook"]


def test_a_worker_posts_the_reminder_and_the_gazette_with_the_bot_offline(bot, table, news, clock):
    bot.stop()
    table.domain("Thornwick", player_id=table.player("@everyone").id)
    clock.advance(days=6)
    send_all(bot.server)
    table.close()
    send_all(bot.server)
    reminder, gazette = news.texts
    assert "Robin" in reminder and "everyone" in reminder and "(month 1) has closed" in gazette
    assert news.pings == []


def test_the_bot_and_a_webhook_take_each_others_place(bot, table, gwen, discord):
    connect(table, room := discord.room())
    news = chosen(bot, gwen, discord.guild.general)
    table.close()
    send_all(bot.server)
    assert (len(news.messages), room.posted) == (1, [])
    connect(table, room)
    table.close()
    send_all(bot.server)
    assert (len(news.messages), len(room.posted), hook(table)["bot_channel"]) == (1, 1, None)


def test_only_a_gm_chooses_and_only_where_the_table_reads_and_the_bot_may_post(bot, table, gwen, discord):
    assert "Only a GM" in bot.link(table, table.robin, "Robin").run("channel", use="table").text
    assert "cannot read your direct messages" in gwen.run("channel", use="table", where=gwen.dm).text
    discord.guild.general.deny(EMBED_LINKS)
    assert "Embed Links" in gwen.run("channel", use="table").text
    assert not hook(table)["connected"]


def test_the_gms_channel_is_refused_while_any_player_can_read_it(bot, table, gwen, discord):
    robin, guild = bot.link(table, table.robin, "Robin"), discord.guild
    scouts = guild.add_role("Scouts", robin)
    assert "Everybody in the server can read" in gwen.run("channel", use="gm").text
    thread = guild.add_channel("plots", parent=guild.general)
    assert "Everybody in the server can read" in gwen.run("channel", use="gm", where=thread).text
    for reader in (robin, scouts):
        screen = guild.add_channel("screen", readers=[gwen, reader])
        assert "Robin can read" in gwen.run("channel", use="gm", where=screen).text
    screen.deny(VIEW_CHANNEL, robin)
    chosen(bot, gwen, screen, "gm")
    assert "need a channel that no player reads" in gwen.run("channel", use="table", where=screen).text


def test_the_gms_channel_falls_silent_once_a_player_can_read_it(bot, table, gwen, discord, clock):
    screen = chosen(bot, gwen, discord.guild.add_channel("screen", readers=[gwen]), "gm")
    sam = bot.link(table, table.sam, discord.user("Sam", admin=True))
    petition(table)
    clock.advance(seconds=5)
    send_all(bot.server)
    assert screen.messages == [] and "Sam can read #screen" in stoppages(table)[0]
    discord.guild.members[sam].clear()
    gwen.press(gwen.run("channel"), "Try again for the GMs")
    send_all(bot.server)
    assert "dwarves" in screen.texts[0]


def test_the_desk_goes_to_a_gms_direct_messages_only_while_they_are_a_gm(bot, table, gwen, clock):
    gwen.run("channel", use="gm", where=gwen.dm)
    send_all(bot.server)
    other = table.player("Kit", role="gm")
    other.patch(f"{table.path}/players/{table.gm.id}", {"role": "player"})
    petition(table)
    clock.advance(seconds=5)
    send_all(bot.server)
    assert len(gwen.dm.messages) == 1 and other.get(f"{table.path}/webhook?channel=gm")["stopped"]


def test_a_deleted_channel_is_tried_once_and_its_messages_go_to_the_next(
    bot, table, gwen, news, discord, clock
):
    news.delete()
    for _ in range(2):
        table.close()
        send_all(bot.server)
        clock.advance(hours=1)
    assert discord.take_refused() == [10003] and "/channel" in stoppages(table)[0]
    first, second = chosen(bot, gwen, discord.guild.general).texts
    assert "(month 1)" in first and "(month 2)" in second and not stoppages(table)


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_429_is_obeyed_as_far_as_it_reaches(bot, table, gwen, news, discord, clock, everywhere):
    discord.rate_limit(f"/channels/{news.id}/", retry_after=30, everywhere=everywhere)
    table.close()
    send_all(bot.server)
    gwen.run("notify", reports=True)
    clock.advance(seconds=29)
    send_all(bot.server)
    assert (len(news.messages), len(gwen.dm.messages)) == (0, 0 if everywhere else 1)
    clock.advance(seconds=1)
    send_all(bot.server)
    assert (len(news.messages), len(gwen.dm.messages)) == (1, 1)


def test_nothing_is_sent_to_a_channel_whose_limit_is_used_up(bot, table, news, discord, clock):
    discord.exhaust(f"/channels/{news.id}/", 30)
    table.close()
    table.close()
    send_all(bot.server)
    assert (len(news.messages), discord.refused) == (1, [])
    clock.advance(seconds=30)
    discord.advance(30)
    send_all(bot.server)
    assert len(news.messages) == 2


@pytest.mark.parametrize("code", [20009, 200000, 240000])
def test_a_message_that_a_filter_blocks_holds_up_no_other(bot, table, news, discord, code):
    discord.fail("/messages", 403, {"code": code, "message": "Blocked"})
    table.close()
    table.close()
    send_all(bot.server)
    assert len(news.messages) == 1 and "(month 2)" in news.text


def test_a_forum_stops_the_posting_and_loses_no_message(bot, table, news, discord):
    news.kind = FORUM
    table.close()
    send_all(bot.server)
    assert discord.take_refused() == [40058] and "of that kind" in stoppages(table)[0]
    assert hook(table)["waiting"] == 1


def test_a_refused_thread_names_the_permission_that_it_needs(gwen, discord):
    discord.guild.general.deny(SEND_IN_THREADS)
    thread = discord.guild.add_channel("news", parent=discord.guild.general)
    assert "Send Messages in Threads" in gwen.run("channel", use="table", where=thread).text


def test_a_message_whose_answer_was_lost_is_posted_once(bot, table, news, discord, clock):
    discord.fail("/messages", 502, after_acting=True)
    table.close()
    send_all(bot.server)
    clock.advance(seconds=5)
    send_all(bot.server)
    assert (len(news.messages), hook(table)["waiting"]) == (1, 0)


def test_a_rejected_token_is_tried_once(bot, table, news, discord, clock):
    bot.stop()
    discord.reject_token()
    table.close()
    for _ in range(3):
        send_all(bot.server)
        clock.advance(minutes=15)
    assert discord.take_refused() == [0] and "rejects the bot's token" in stoppages(table)[0]


def test_messages_wait_for_a_process_with_the_token_and_the_desk_says_so(bot, server, table, news, clock):
    table.close()
    clock.advance(minutes=15)
    send_all(server)
    assert news.messages == [] and "MARGRAVE_DISCORD_TOKEN" in stoppages(table)[0]
    send_all(bot.server)
    assert len(news.messages) == 1 and not stoppages(table)


def test_the_page_shows_and_ends_the_channel_and_an_old_button_ends_no_other(
    bot, table, gwen, news, discord, gm
):
    old = gwen.run("channel")
    chosen(bot, gwen, discord.guild.general)
    assert "nothing was changed" in gwen.press(old, "Stop posting").text
    page = gm.open(f"{table.path}/reminders")
    assert "The bot posts in #general" in page.text
    page.submit("Disconnect")
    assert not hook(table)["connected"]
