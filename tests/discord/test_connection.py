"""One connection among several processes, and what becomes of it when things go wrong."""

import logging
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from pydantic import ValidationError

import api.discord
from api.discord.toolkit import connection
from api.settings import Settings
from domains.services.discord.connection import Report, State, bot_status, hold_turn
from domains.storage.queries.matching import first_matching
from domains.storage.tables.discord import DiscordBotRow
from tests.support.bot import RunningBot, with_bot
from tests.support.cast import Table
from tests.support.live import LiveServer, environment

one_database = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture
def state_is(server, discord):
    """Waits until a process with no token says so."""
    return lambda state: discord.until(lambda: bot_status(server.operator()).state == state, state)


def calls_to(discord, part):
    return sum(part in str(each) for each in discord.calls)


def test_the_host_is_told_that_it_is_connected_and_how_to_invite_it(table, idle_bot, discord, state_is):
    assert table.host.get("/discord")["state"] == "off"
    idle_bot.start()
    state_is("connected")
    query = parse_qs(urlsplit(table.host.get("/discord")["invitation"]).query)
    assert query == {"client_id": [str(discord.application_id)], "scope": ["bot"], "permissions": ["52224"]}
    assert calls_to(discord, "/commands") == 1
    assert [it.session.intents for it in discord.sessions.live] == [0]
    idle_bot.stop()
    assert table.host.get("/discord")["state"] == "stopped"
    discord.until(lambda: not discord.sessions.resumable, "a clean close")


def test_of_many_that_ask_at_once_one_gets_the_turn(server):
    with ThreadPoolExecutor(6) as threads:
        got = threads.map(lambda name: hold_turn(server, name, Report(State.CONNECTING)), "abcdef")
    assert sum(got) == 1


@pytest.mark.parametrize(("seconds", "lost"), [(19, False), (20, True), (-3600, True)])
def test_a_silent_process_loses_its_turn(server, clock, seconds, lost):
    hold_turn(server, "first", Report(State.CONNECTED))
    clock.advance(seconds=seconds)
    assert bot_status(server.operator()).state == ("stopped" if lost else "connected")
    assert hold_turn(server, "second", Report(State.CONNECTING)) == lost
    assert hold_turn(server, "first", Report(State.CONNECTED)) != lost


def test_a_bot_that_was_given_up_is_forgotten_after_a_week(server, clock):
    hold_turn(server, "first", Report(State.CONNECTED))
    clock.advance(days=8)
    assert bot_status(server.operator()).state == "off"


def test_one_process_connects_and_another_takes_over(table, idle_bot, server, discord, clock, monkeypatch):
    looks = []
    monkeypatch.setattr(connection, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(connection, "hold_turn", lambda *it: (hold_turn(*it), looks.append(it[1]))[0])
    hold_turn(server, "one that will die", Report(State.CONNECTED))
    idle_bot.start(wait=False)
    discord.until(lambda: len(looks) > 2)
    assert discord.calls == []
    clock.advance(seconds=20)
    discord.wait_for_bot()
    robin, second = idle_bot.link(table, table.robin, "Robin"), RunningBot(server, discord)
    second.start(wait=False)
    try:
        discord.until(lambda: len(set(looks)) == 2)
        assert discord.identifies == 1
        idle_bot.stop()
        discord.until(lambda: discord.identifies == 2 and discord.sessions.live)
        assert "Not ready after all" in robin.run("ready").buttons
    finally:
        second.stop()


@one_database
def test_a_process_that_has_lost_its_turn_hangs_up(idle_bot, server, discord, monkeypatch):
    monkeypatch.setattr(connection, "TURN_SECONDS", 0.01)
    idle_bot.start()
    with server.database.writing() as db:
        first_matching(db, DiscordBotRow).holder = "another"
        db.commit()
    assert discord.until(lambda: not discord.sessions.live)


@one_database
@pytest.mark.parametrize("how", ["cut", "closed", "asked"])
def test_a_dropped_connection_resumes(table, bot, discord, state_is, how):
    robin = bot.link(table, table.robin, "Robin")
    {"cut": discord.drop, "closed": lambda: discord.drop(4000), "asked": discord.reconnect}[how]()
    assert "Not ready after all" in robin.run("ready").buttons
    state_is("connected")
    assert (discord.identifies, discord.resumes) == (1, 1)


@one_database
@pytest.mark.parametrize("code", [None, 4007, 4009])
def test_a_session_that_discord_ends_is_begun_again(table, bot, discord, code):
    robin = bot.link(table, table.robin, "Robin")
    if code:
        discord.drop(code)
    else:
        discord.invalidate()
    discord.until(lambda: discord.identifies == 2 and discord.sessions.live)
    assert "Not ready after all" in robin.run("ready").buttons


@one_database
def test_a_connection_that_keeps_dropping_is_given_a_pause(bot, discord, monkeypatch, state_is):
    monkeypatch.setattr(connection, "MOST_DROPS", 2)
    monkeypatch.setattr(connection, "FIRST_PAUSE_SECONDS", 100)
    discord.drop()
    discord.until(lambda: discord.resumes)
    discord.drop()
    state_is("unreachable")
    assert discord.identifies == 1


def test_pauses_keep_a_day_below_discords_thousand_sessions():
    pauses = [connection.pause_after(earlier) for earlier in (0, 1, 2, 3, 7, 5000)]
    assert pauses == [0, 5, 10, 20, 120, 120]
    assert 24 * 3600 / pauses[-1] < 1000


@one_database
@pytest.mark.parametrize("when", ["at the start", "later"])
def test_a_wrong_token_stops_the_bot_and_nothing_else(table, idle_bot, discord, state_is, caplog, when):
    with caplog.at_level(logging.DEBUG):
        discord.token_valid = when == "later"
        idle_bot.start(wait=discord.token_valid)
        discord.reject_token()
        state_is("wrong_token")
        idle_bot.stop()
    assert calls_to(discord, "/users/@me") == 1
    assert len(discord.take_refused()) == (when != "later")
    (line,) = (it.getMessage() for it in caplog.records if it.levelno >= logging.WARNING)
    assert line == table.host.get("/discord")["text"] and "MARGRAVE_DISCORD_TOKEN" in line
    assert discord.token not in caplog.text + repr(idle_bot.server)
    assert table.close()


@one_database
def test_a_token_that_no_header_can_hold_is_wrong_and_is_not_sent(server, discord, state_is, caplog):
    with api.discord.running(with_bot(server, discord, "first\nsecond")):
        state_is("wrong_token")
    assert discord.calls == [] and "second" not in caplog.text


@one_database
def test_commands_that_would_go_elsewhere_are_told_of(idle_bot, discord, state_is):
    discord.application["interactions_endpoint_url"] = "https://marches.example/interactions"
    idle_bot.start(wait=False)
    state_is("endpoint_set")
    assert discord.identifies == 0


@one_database
def test_it_keeps_trying_while_discord_is_away(idle_bot, discord, state_is, caplog):
    discord.fail("/users/@me", 503, times=3)
    idle_bot.start()
    state_is("connected")
    assert [it.getMessage() for it in caplog.records] == [
        "The Discord bot cannot reach Discord, and keeps trying.",
        "The Discord bot is connected.",
    ]


@one_database
def test_a_gateway_that_was_never_reached_is_no_fault_of_the_code(idle_bot, discord, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = replace(idle_bot.server.discord, gateway=f"ws://127.0.0.1:{deaf.getsockname()[1]}/")
        idle_bot.server = replace(idle_bot.server, discord=settings)
        idle_bot.start(wait=False)
        discord.until(lambda: calls_to(discord, "/users/@me") > 1)
        idle_bot.stop()
    assert [it.getMessage() for it in caplog.records] == [
        "The Discord bot cannot reach Discord, and keeps trying."
    ]
    assert calls_to(discord, "/commands") == 1


@one_database
def test_without_the_extra_one_line_says_what_to_install(server, discord, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "discord", None)
    with api.discord.running(with_bot(server, discord)):
        (line,) = caplog.text.splitlines()
    assert line.endswith("pip install '.[discord]'")
    assert bot_status(server.operator()).state == "not_installed"


def test_a_server_with_no_token_imports_no_discord():
    code = "import sys, api.discord, api.app; api.app.page_modules(); print('discord' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8").stdout
        == "False\n"
    )


@pytest.mark.parametrize(
    "alone", [{"discord_api": "http://127.0.0.1:1"}, {"discord_gateway": "ws://127.0.0.1:1"}]
)
def test_half_a_stand_in_is_refused(alone):
    with pytest.raises(ValidationError, match="must be set together"):
        Settings(**alone)


def test_the_bot_starts_and_stops_with_the_server(empty_url, tmp_path, discord):
    with LiveServer(environment(empty_url, tmp_path, **discord.environment), tmp_path / "log") as live:
        discord.wait_for_bot()
        table, robin = Table(live), discord.user("Robin")
        robin.run("link", code=table.robin.post(f"{table.path}/discord/code")["code"])
        assert f"<{live.address}/join/" in robin.run("pages").text
    assert live.process.returncode == 0
    discord.until(lambda: not discord.sessions.resumable, "a clean close")
    assert "WARNING" not in live.output and "ERROR" not in live.output
    written = [it for it in tmp_path.rglob("*") if it.is_file()]
    assert [it for it in written if discord.token.encode() in it.read_bytes()] == []
