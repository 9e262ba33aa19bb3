"""The stand-in as a test holds it. It serves from a thread of its own, so every call here is synchronous."""

import asyncio
import itertools
import math
import re
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web

from tests.support.discord_stand_in import gateway, rest
from tests.support.discord_stand_in.guilds import ADMINISTRATOR, Guild
from tests.support.discord_stand_in.limits import Refused
from tests.support.discord_stand_in.users import User
from tests.support.discord_stand_in.webhooks import Room

PATIENCE_SECONDS = 60
#: How discord.py names the tasks in which it handles an interaction.
_HANDLERS = (
    "CommandTree-invoker",
    "discord-ui-dynamic-item",
    "discord-ui-view-dispatch",
    "discord-ui-modal-dispatch",
    "discord.py: on_interaction",
)


class Discord:
    def __init__(self):
        #: As in Discord, an id starts with the milliseconds since 2015.
        self.new_id = itertools.count(int(time.time() * 1000 - 1_420_070_400_000) << 22).__next__
        self.token, self.token_valid = f"stand-in.{secrets.token_urlsafe()}", True
        #: Its clock, in seconds. Only ``advance`` moves it, so that a slow machine fails no test.
        self.now = 0
        self.users, self.channels, self.interactions, self.guilds = {}, {}, {}, []
        self.commands, self.guild_commands, self.registered = {}, {}, False
        self.calls, self.refused, self._faults = [], [], []
        #: Until when each path takes no more calls.
        self._spent = {}
        self.identifies = self.resumes = self.heartbeats = 0
        self.heartbeat_interval, self.acknowledges = 41_250, True
        self.sessions = gateway.Sessions(self)
        self.bot, self.owner = User(self, "Margrave", is_bot=True), User(self, "Owner")
        #: Fields of the application that differ from a new one's.
        self.application_id, self.application = self.bot.id, {}
        self.guild = self.owner.guild = self.add_guild("The Marches")
        self.rooms, self._waiters = [], ThreadPoolExecutor(64)
        self._bot_loop = None

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        port = self._run(self._start())
        self.origin, self.gateway = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/"
        self.api = f"{self.origin}/api/v10"
        self.environment = {
            "MARGRAVE_DISCORD_TOKEN": self.token,
            "MARGRAVE_DISCORD_API": self.api,
            "MARGRAVE_DISCORD_GATEWAY": self.gateway,
        }
        return self

    def __exit__(self, *_):
        for room in self.rooms:
            room.answering.set()
        self._waiters.shutdown()
        self.drop()
        self._run(self._runner.cleanup())
        self.soon(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/{at:(resume)?}", self.sessions.serve)
        app.router.add_route("*", "/{path:.+}", self._answer)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return self._runner.addresses[0][1]

    async def _answer(self, request):
        try:
            self.calls.append(call := await rest.read(request))
            if self._spent.get(call.path, 0) > self.now:
                raise Refused(429, 0, "You are being rate limited.")
            for fault in self._faults:
                if fault[0] in f"{call}":
                    self._faults.remove(fault)
                    return fault[1](call)
            if found := re.search(r"/webhooks/(\d{1,4})/", call.path):
                asked = request.path_qs, call.headers["User-Agent"], call.body
                room = self.rooms[int(found[1])]
                return rest.reply(*await self._loop.run_in_executor(self._waiters, room.answer, *asked))
            return rest.answer(self, call)
        except Refused as refusal:
            self.note_refusal(refusal, f"{request.method} {request.path}")
            return rest.reply(refusal.status, {"code": refusal.code, "message": refusal.message})

    def _run(self, coroutine, loop=None):
        return asyncio.run_coroutine_threadsafe(coroutine, loop or self._loop).result(PATIENCE_SECONDS)

    def soon(self, function, *arguments):
        self._loop.call_soon_threadsafe(function, *arguments)

    def accepts(self, token):
        return self.token_valid and token == self.token

    def note_refusal(self, refusal, where):
        refusal.args += (where,)
        self.refused.append(refusal)

    def take_refused(self):
        """Discord's code for each refusal so far. The test has then expected them."""
        taken, self.refused = self.refused, []
        return [each.code for each in taken]

    def add_guild(self, name):
        self.guilds.append(guild := Guild(self, name))
        self.sessions.tell_of_guild("GUILD_CREATE", guild.created_json())
        return guild

    def room(self, secret="very-secret-part", forum=False):
        self.rooms.append(Room(f"{self.origin}/api/webhooks/{len(self.rooms)}/{secret}", forum))
        return self.rooms[-1]

    def user(self, name, guild=None, admin=False):
        user = User(self, name, guild or self.guild)
        user.join(user.guild)
        if admin:
            user.guild.add_role("Admin", user, permissions=ADMINISTRATOR)
        return user

    def until(self, condition, what="it"):
        given_up = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert time.monotonic() < given_up, f"Waited in vain for {what}. Refused: {self.refused}"
            time.sleep(0.002)
        return found

    def wait_for_bot(self):
        self.until(lambda: (self.sessions.live and self.registered) or self.refused, "the bot")
        assert not self.refused, f"Discord refused: {self.refused}"

    def watch(self, loop):
        """With the bot's event loop, a user's deed returns only once its handler has ended."""
        self._bot_loop = loop

    def settle(self):
        """Wait for the bot's handlers to end. False if they cannot be seen from here."""

        async def ended():
            while handlers := [it for it in asyncio.all_tasks() if it.get_name().startswith(_HANDLERS)]:
                await asyncio.wait(handlers)
            return True

        return bool(self._bot_loop and self._bot_loop.is_running()) and self._run(ended(), self._bot_loop)

    def advance(self, seconds):
        self.now += seconds

    def drop(self, code=None, resumable=True):
        """Close each connection with that code, or else cut it."""
        self._run(self.sessions.drop(code, resumable))

    def reconnect(self):
        self._run(self.sessions.ask(gateway.RECONNECT))

    def invalidate(self, resumable=False):
        self._run(self.sessions.ask(gateway.INVALID_SESSION, resumable))

    def ask_for_heartbeat(self):
        self._run(self.sessions.ask(gateway.HEARTBEAT))

    def reject_token(self):
        """As when its owner resets it."""
        self.token_valid = False
        self.drop(4004, resumable=False)

    def fail(self, path_part, status=500, body=None, times=1, headers=(), after_acting=False):
        """Answer so to the next calls whose method and path hold ``path_part``. That is no refusal."""

        def failure(call):
            if after_acting:
                rest.answer(self, call)
            return rest.reply(status, body, headers)

        self._faults += [(path_part, failure)] * times

    def exhaust(self, path_part, seconds):
        """The next such call is answered, and is the last that its path takes for so long."""

        def last(call):
            self._spent[call.path] = self.now + seconds
            answer = rest.answer(self, call)
            answer.headers.update({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(seconds)})
            return answer

        self._faults.append((path_part, last))

    def rate_limit(self, path_part, retry_after=0.01, times=1, everywhere=False):
        body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": everywhere}
        headers = {
            "Retry-After": str(math.ceil(retry_after)),
            "X-RateLimit-Scope": "global" if everywhere else "user",
        }
        self.fail(
            path_part, 429, body, times, headers | ({"X-RateLimit-Global": "true"} if everywhere else {})
        )
