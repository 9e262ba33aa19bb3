"""Posting as the bot, over Discord's REST API. It needs only the token, so any worker can do it."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import httpx
from pydantic import JsonValue

from domains.services.core.server import BotSettings, Server
from domains.services.notices.posting import (
    PAUSED,
    Attempt,
    Verdict,
    answer_of,
    attempt_of,
    client_for,
    unreached,
)

#: How an address starts if the bot posts to it. An id of Discord's follows.
IN_CHANNEL, TO_USER = "channel:", "user:"
#: A longer wait for the next of several calls is left to the queue.
_LONGEST_SLEEP_SECONDS = 5.0

_GONE = "The channel is gone, or the bot has left its server. Choose another with /channel."
_SHUT_OUT = (
    "The bot may not post there. Add it in the channel's permissions, allow it View Channel, "
    "Send Messages and Embed Links, or for a thread Send Messages in Threads, and try again."
)
_WRONG_KIND = "The bot cannot post in a channel of that kind. Choose another with /channel."
SHUT_OUT = Attempt(Verdict.STOPPED, _SHUT_OUT)
#: By Discord's own error codes.
_STOPS = {
    10003: _GONE,
    10004: _GONE,
    50001: _SHUT_OUT,
    50013: _SHUT_OUT,
    **dict.fromkeys((40058, 50008), _WRONG_KIND),
    **dict.fromkeys((50083, 160005), "The thread is closed. Open it again, or choose another with /channel."),
    50007: "The bot may not write to you. Allow direct messages in the Discord server's Privacy Settings.",
    50278: "The bot can write to you only while you are in a server with it.",
}
_OPENING_TOO_FAST = 40003
#: A filter has blocked the message's words, and would again.
_FILTERED = 20009, 200000, 240000

#: Until when this process sends nothing with a token. Many refusals would get the host's address banned.
_held_until: dict[BotSettings, datetime] = {}
#: Until when Discord has said that it takes no more calls to a path.
_spent_until: dict[tuple[BotSettings, str], datetime] = {}


class Failed(Exception):
    def __init__(self, attempt: Attempt, code: int | None = None) -> None:
        self.attempt, self.code = attempt, code


def by_bot(address: str) -> bool:
    return address.startswith((IN_CHANNEL, TO_USER))


def may_post(server: Server) -> bool:
    now = server.clock()
    return server.discord is not None and _held_until.get(server.discord, now) <= now


class Calls:
    def __init__(self, server: Server, settings: BotSettings, client: httpx.Client) -> None:
        self._server, self._settings, self._client, self._rest = server, settings, client, 0.0

    def send(self, method: str, path: str, body: dict[str, JsonValue] | None = None) -> httpx.Response:
        time.sleep(self._rest)
        now, route = self._server.clock(), (self._settings, path)
        if (left := (_spent_until.get(route, now) - now).total_seconds()) > 0:
            raise Failed(Attempt(Verdict.RETRY, PAUSED, left))
        token = {"Authorization": f"Bot {self._settings.token}"}
        try:
            reply = self._client.request(method, self._settings.api + path, json=body, headers=token)
        except httpx.HTTPError as error:
            raise Failed(unreached(error)) from None
        spent = reply.headers.get("X-RateLimit-Remaining") == "0"
        rest = float(reply.headers.get("X-RateLimit-Reset-After", 0)) * spent
        self._rest = min(rest, _LONGEST_SLEEP_SECONDS)
        if rest:
            _spent_until[route] = self._server.clock() + timedelta(seconds=rest)
        if not reply.is_success:
            raise Failed(self._failure(reply), answer_of(reply).code)
        return reply

    def _failure(self, reply: httpx.Response) -> Attempt:
        answer, attempt = answer_of(reply), attempt_of(reply)
        if answer.code in _STOPS:
            return Attempt(Verdict.STOPPED, _STOPS[answer.code])
        if answer.code == _OPENING_TOO_FAST:
            return Attempt(Verdict.RETRY, PAUSED, 60)
        if answer.code in _FILTERED:
            return Attempt(Verdict.DROPPED, "One of Discord's filters blocked a message, which was dropped.")
        if reply.status_code == 401:
            # Another token takes a restart.
            _held_until[self._settings] = datetime.max.replace(tzinfo=UTC)
            return Attempt(
                Verdict.RETRY, "Discord rejects the bot's token. Messages wait until the host gives another."
            )
        # One with no words of Discord's own is a ban by what stands in front of it.
        if reply.status_code == 429 and ("X-RateLimit-Global" in reply.headers or answer.retry_after is None):
            _held_until[self._settings] = self._server.clock() + timedelta(seconds=attempt.pause or 60)
        return Attempt(Verdict.STOPPED, _GONE) if attempt.verdict is Verdict.STOPPED else attempt


@contextmanager
def calls(server: Server, origin: str) -> Iterator[Calls]:
    if server.discord is None or not may_post(server):
        raise Failed(Attempt(Verdict.RETRY, "The bot cannot call Discord just now. Try again later."))
    with client_for(origin) as client:
        yield Calls(server, server.discord, client)


def post_as_bot(
    bot: Calls, address: str, opened: str | None, body: dict[str, JsonValue], key: str
) -> Attempt:
    """``opened`` is a user's channel with the bot. Discord takes the same ``key`` and body only once."""
    nonce = hashlib.sha256(json.dumps([key, body]).encode()).hexdigest()[:25]
    try:
        if address.startswith(TO_USER) and not opened:
            recipient: dict[str, JsonValue] = {"recipient_id": address.removeprefix(TO_USER)}
            opened = answer_of(bot.send("POST", "/users/@me/channels", recipient)).id
        path = f"/channels/{opened or address.removeprefix(IN_CHANNEL)}/messages"
        bot.send("POST", path, body | {"nonce": nonce, "enforce_nonce": True})
    except Failed as failed:
        # The channel may be another bot's, so it is opened anew.
        return (
            failed.attempt
            if failed.attempt.verdict is Verdict.STOPPED
            else replace(failed.attempt, thread_id=opened)
        )
    return Attempt(Verdict.ARRIVED, thread_id=opened)
