"""The bot's thread: waiting for its turn among the processes, and staying connected while it has it."""

import asyncio
import logging
import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Self

import aiohttp
import discord
from cachetools import TTLCache
from yarl import URL

from api.discord.toolkit.answering import acknowledge, answer, deed_of
from api.discord.toolkit.commands import described, load_features
from domains.services.core.server import BotSettings, Server
from domains.services.discord.connection import (
    FINAL,
    TURN_LASTS,
    WORDS,
    Report,
    State,
    give_up_turn,
    hold_turn,
)
from domains.services.hosting.outages import OUTAGES, report_outage

#: Between two looks at whose turn it is.
TURN_SECONDS = 5.0
#: The pause before a new session doubles with each of the last hour. 1,000 in a day would reset the token.
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5.0, 120.0
#: discord.py resumes with no pause at all. After so many drops in a minute, the bot makes one.
MOST_DROPS = 10
#: Its pauses between failed attempts grow to a quarter of an hour. After so many, the bot's own take over.
MOST_FAILURES = 5
#: How long the answers under way may go on, once the bot is asked to stop.
GRACE_SECONDS = 1.5
#: A thread starts only when it is needed. Those that wait for a campaign's lock leave enough for the rest.
MOST_THREADS = 256
AUTHENTICATION_FAILED = 4004
#: After these close codes Discord wants a new session, where discord.py would resume the old one.
SESSION_ENDED = 4007, 4009

log = logging.getLogger("margrave")


def pause_after(sessions: int) -> float:
    return min(FIRST_PAUSE_SECONDS * (1 << min(sessions, 20)) / 2, LONGEST_PAUSE_SECONDS) if sessions else 0


class _Stopped(Exception):
    """Trying again is of no use until the host has acted."""

    def __init__(self, state: State) -> None:
        self.state = state


class _Recent:
    """Counts what has happened within so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._times = seconds, deque[float]()

    def add(self) -> int:
        self._times.append(now := time.monotonic())
        while self._times[0] < now - self._seconds:
            self._times.popleft()
        return len(self._times)


class Bot:
    """It runs in its own thread for the length of a ``with``."""

    def __init__(self, server: Server, settings: BotSettings) -> None:
        self._server, self._settings, self._holder = server, settings, secrets.token_hex(8)
        self._report = Report(State.CONNECTING)
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="discord", daemon=True)
        self._threads = ThreadPoolExecutor(MOST_THREADS)
        self._stopping, self._news = False, asyncio.Event()
        self._sessions, self._registered = _Recent(3600), False
        #: The ids of interactions, for as long as Discord lets one be answered.
        self._seen = TTLCache[int, bool](maxsize=100_000, ttl=15 * 60)
        self._answers: dict[object, asyncio.Task[None]] = {}

    def __enter__(self) -> Self:
        # Its warnings are of voice and intents, and its debugging lines hold the tokens of interactions.
        logging.getLogger("discord").setLevel(logging.CRITICAL)
        discord.http.Route.BASE = self._settings.api
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(self._settings.gateway)
        load_features()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        # The loop is closed already if the bot has stopped by itself.
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(self._news.set)
        self._thread.join(GRACE_SECONDS + 1)
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._take_turns())

    async def _take_turns(self) -> None:
        connection: asyncio.Task[None] | None = None
        held_at = time.monotonic()
        while not self._stopping and self._report.state not in FINAL:
            self._news.clear()
            try:
                mine = await asyncio.to_thread(hold_turn, self._server, self._holder, self._report)
                held_at = time.monotonic()
            except OUTAGES as error:
                report_outage(error)
                # Another process may still reach a PostgreSQL that this one cannot, and takes over.
                lapsed = time.monotonic() - held_at > TURN_LASTS.total_seconds()
                mine = connection is not None and (self._server.database.sqlite or not lapsed)
            if mine and connection is None:
                connection = asyncio.create_task(self._stay_connected())
            elif connection and not mine:
                await self._hang_up(connection)
                connection, self._report = None, Report(State.CONNECTING)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), TURN_SECONDS)
        if connection:
            await self._hang_up(connection)
            try:
                await asyncio.to_thread(give_up_turn, self._server, self._holder, self._report)
            except OUTAGES as error:
                report_outage(error)

    async def _hang_up(self, connection: asyncio.Task[None]) -> None:
        if self._answers:
            await asyncio.wait(self._answers.values(), timeout=GRACE_SECONDS)
        connection.cancel()
        await asyncio.wait([connection])

    async def _stay_connected(self) -> None:
        while True:
            try:
                await self._connect()
            except _Stopped as stop:
                self._tell(stop.state)
                return
            except (discord.DiscordException, aiohttp.ClientError, OSError):
                self._tell(State.UNREACHABLE)
            except Exception:
                log.exception("The Discord bot met a fault, and will connect again")
                self._tell(State.UNREACHABLE)

    async def _connect(self) -> None:
        """Returns or raises when the connection has ended and discord.py will not resume it."""
        await asyncio.sleep(pause_after(self._sessions.add() - 1))
        if not re.fullmatch(r"[!-~]+", self._settings.token):
            raise _Stopped(State.WRONG_TOKEN)
        try:
            async with _Client(self._take, self._tell) as client:
                await client.login(self._settings.token)
                await self._register(client)
                await client.stay()
        except discord.LoginFailure:
            raise _Stopped(State.WRONG_TOKEN) from None
        except discord.ConnectionClosed as closed:
            if closed.code == AUTHENTICATION_FAILED:
                raise _Stopped(State.WRONG_TOKEN) from None
            log.error("Discord closed the bot's connection with the code %s.", closed.code)
            raise _Stopped(State.REFUSED) from None
        except discord.HTTPException as error:
            if error.status not in (400, 401):
                raise
            log.error("Discord refused the bot: %s", error)
            raise _Stopped(State.WRONG_TOKEN if error.status == 401 else State.REFUSED) from None

    async def _register(self, client: discord.Client) -> None:
        if client.application and client.user:
            self._report = Report(self._report.state, str(client.application.id), client.user.name)
            if client.application.interactions_endpoint_url:
                raise _Stopped(State.ENDPOINT_SET)
            if not self._registered:
                await client.http.bulk_upsert_global_commands(client.application.id, described())
                self._registered = True

    def _tell(self, state: State) -> None:
        if state is not self._report.state:
            if state in (*FINAL, State.UNREACHABLE) or self._report.state is State.UNREACHABLE:
                log.log(logging.ERROR if state in FINAL else logging.WARNING, WORDS[state])
            self._report = replace(self._report, state=state)
            self._news.set()

    async def _take(self, interaction: discord.Interaction) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = True
        # Once a slow press is deferred, its button looks idle and invites another, which would buy twice.
        if (deed := deed_of(interaction)) in self._answers:
            await acknowledge(interaction)
            return
        self._answers[deed] = asyncio.create_task(answer(self._server, self._threads, interaction))
        try:
            await self._answers[deed]
        finally:
            del self._answers[deed]


class _Client(discord.Client):
    def __init__(
        self, take: Callable[[discord.Interaction], Awaitable[None]], tell: Callable[[State], None]
    ) -> None:
        nobody = discord.AllowedMentions.none()
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._name_itself)
        super().__init__(
            intents=discord.Intents.none(), allowed_mentions=nobody, max_messages=None, http_trace=trace
        )
        self._take, self._tell = take, tell
        self._drops, self._failures = _Recent(60), 0
        self._limit = asyncio.timeout(None)

    async def _name_itself(
        self, _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        """Discord may block a request with no bot's User-Agent, and discord.py gives its answers none."""
        request.headers.setdefault("User-Agent", self.http.user_agent)

    async def stay(self) -> None:
        """Until the session is lost. The bot begins the next itself, so that it comes after a pause."""
        with suppress(TimeoutError):
            async with self._limit:
                await self.connect()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._take(interaction)

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        log.exception("The Discord bot met a fault")

    async def on_connect(self) -> None:
        self._failures = 0
        self._tell(State.CONNECTED)

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        if self.is_closed() or self._limit.expired():
            return
        self._failures += 1
        hopeless = self._drops.add() >= MOST_DROPS or self._failures >= MOST_FAILURES or self.ws is None
        # One drop is Discord's routine, and not worth telling.
        self._tell(State.UNREACHABLE if hopeless or self._failures > 1 else State.CONNECTING)
        if hopeless or self.ws.session_id is None or self.ws.socket.close_code in SESSION_ENDED:
            self._limit.reschedule(0)
