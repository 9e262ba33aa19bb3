"""The real bot, on a test's server and against the stand-in for Discord."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from api.discord.links import join
from api.discord.toolkit import At, Button, Reply
from api.discord.toolkit.layout import lay_out
from domains.services.core.server import BotSettings
from domains.services.discord.connection import Report, State, give_up_turn
from domains.services.discord.invitations import use_code
from domains.services.discord.links import Place, User


def with_bot(server, discord, token=None):
    return replace(server, discord=BotSettings(token or discord.token, discord.api, discord.gateway))


def link_directly(table, client, name):
    """With no bot running."""
    code = client.post(f"{table.path}/discord/code")["code"]
    use_code(table.web.server, User(str(int.from_bytes(name.encode()[:7])), name), Place("1", "2"), code)


def fill_the_bots_tables(table):
    server = table.web.server
    link_directly(table, table.sam, "sam")
    table.robin.post(f"{table.path}/discord/code")
    at = At(server, User("1", "stranger"), Place(None, None), "1")
    lay_out(at, Reply("", [Button("Next invitation", join)]))
    give_up_turn(server, "a process", Report(State.CONNECTED, "1234", "Margrave"))


class RunningBot:
    def __init__(self, server, discord):
        self.server, self.discord, self._stack = with_bot(server, discord), discord, ExitStack()

    def start(self, wait=True):
        from api.discord.toolkit.connection import Bot

        self.discord.watch(self._stack.enter_context(Bot(self.server, self.server.discord)).loop)
        if wait:
            self.discord.wait_for_bot()

    def stop(self):
        self._stack.close()

    def restart(self):
        self.stop()
        self.discord.until(lambda: not self.discord.sessions.live, "the bot to leave")
        self.start()

    def link(self, table, client, user):
        """Give that client's seat to a Discord user, or to a new one of that name."""
        user = self.discord.user(user) if isinstance(user, str) else user
        reply = user.run("link", code=client.post(f"{table.path}/discord/code")["code"])
        assert "You are linked" in reply.text, reply.text
        return user


@pytest.fixture
def idle_bot(server, discord, monkeypatch):
    """Not yet started. So that a slow machine changes no answer, it defers only if a test says so."""
    from api.discord.toolkit import answering, connection

    monkeypatch.setattr(answering, "DEFER_SECONDS", 50)
    monkeypatch.setattr(answering, "SUGGEST_SECONDS", 50)
    monkeypatch.setattr(connection, "FIRST_PAUSE_SECONDS", 0.001)
    running = RunningBot(server, discord)
    yield running
    running.stop()


@pytest.fixture
def bot(idle_bot):
    idle_bot.start()
    return idle_bot
