"""One message to one webhook, and what Discord's answer means."""

import logging
import ssl
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from importlib.metadata import version
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from domains.services.notices.discord import Message, posting_address

#: Discord may be slow to answer for a message that it has posted, so the wait is a long one.
TIMEOUT = httpx.Timeout(10, read=60)
LONGEST_PAUSE_SECONDS = 7 * 86_400
#: How the words of each failure end that the queue will retry.
TRYING_AGAIN = "Trying again."
PAUSED = f"Discord asked for a pause. {TRYING_AGAIN}"

# Discord's own error codes.
_NEEDS_THREAD = 220001
#: Deleted, archived or locked.
_THREAD_GONE = (10003, 50083, 160005)
#: The forum wants a tag, or dislikes the title.
_THREAD_REFUSED = (40067, 200001)

# httpx logs each address that it calls, and a webhook's is a secret.
for _library in ("httpx", "httpcore"):
    logging.getLogger(_library).setLevel(logging.WARNING)


class Verdict(Enum):
    ARRIVED = auto()
    #: Discord has it, and did not say what became of it.
    UNCONFIRMED = auto()
    #: Sending it again would change nothing, and would hold up every later message.
    DROPPED = auto()
    RETRY = auto()
    #: It waits, with every later one, until a GM has acted.
    STOPPED = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    """How one try to send a message went."""

    verdict: Verdict
    error: str | None = None
    #: The seconds for which Discord asked to be left alone.
    pause: float | None = None
    #: The forum's post, or the user's channel, in which the next message belongs.
    thread_id: str | None = None


class Answer(BaseModel):
    code: int | None = None
    retry_after: float | None = None
    id: str | None = None
    channel_id: str | None = None


def post(url: str, thread_id: str | None, message: Message, link: str | None, origin: str) -> Attempt:
    """In a forum, the first message starts a post and the others go in it. One that is gone is replaced."""
    address, body = posting_address(url), message.body(link)
    try:
        with client_for(origin) as client:
            where = address.copy_set_param("thread_id", thread_id) if thread_id else address
            reply = client.post(where, json=body)
            code = answer_of(reply).code
            if code == _NEEDS_THREAD or (thread_id and code in _THREAD_GONE):
                reply = client.post(address, json=body | {"thread_name": message.thread_name})
                thread_id = answer_of(reply).channel_id
            attempt = attempt_of(reply)
    except httpx.ReadTimeout:
        # A webhook cannot tell a repeat from a new message, so each further try would be one more copy.
        told = "Discord took a message and did not confirm it. Look in the channel: it is not sent again."
        attempt = Attempt(Verdict.UNCONFIRMED, told)
    except httpx.HTTPError as error:
        attempt = unreached(error)
    return replace(attempt, thread_id=thread_id)


def client_for(origin: str) -> httpx.Client:
    agent = f"DiscordBot ({quote(origin, safe=':/[]')}, {version('margrave')})"
    return httpx.Client(timeout=TIMEOUT, headers={"User-Agent": agent}, verify=_trust())


def unreached(error: httpx.HTTPError) -> Attempt:
    return Attempt(Verdict.RETRY, f"Discord could not be reached ({type(error).__name__}). {TRYING_AGAIN}")


@cache
def _trust() -> ssl.SSLContext:
    """Reading the certificates takes longer than posting."""
    return httpx.create_ssl_context()


def answer_of(reply: httpx.Response) -> Answer:
    """What stands in front of Discord answers with a page of HTML."""
    try:
        return Answer.model_validate_json(reply.content)
    except ValidationError:
        return Answer()


def attempt_of(reply: httpx.Response) -> Attempt:
    status, code = reply.status_code, answer_of(reply).code
    if reply.is_success:
        return Attempt(Verdict.ARRIVED)
    if status == 429:
        return Attempt(Verdict.RETRY, PAUSED, _pause(reply))
    if code in _THREAD_GONE:
        return Attempt(
            Verdict.STOPPED, "The thread that the address names is closed or gone. Give a new address."
        )
    if code in _THREAD_REFUSED:
        return Attempt(
            Verdict.STOPPED,
            "This forum does not let Margrave start a post. Start one yourself, and give the address "
            "again with ?thread_id= and that post's ID at its end.",
        )
    if status in (401, 404):
        return Attempt(Verdict.STOPPED, "Discord no longer knows this webhook. Give a new address.")
    if status in (400, 413):
        cause = f"status {status}" + (f", code {code}" if code else "")
        return Attempt(Verdict.DROPPED, f"Discord refused a message ({cause}), which was dropped.")
    return Attempt(Verdict.RETRY, f"Discord answered with status {status}. {TRYING_AGAIN}", _pause(reply))


def _pause(reply: httpx.Response) -> float | None:
    asked = [answer_of(reply).retry_after]
    with suppress(KeyError, ValueError):
        asked.append(float(reply.headers["Retry-After"]))
    return max((min(each, LONGEST_PAUSE_SECONDS) for each in asked if each and each > 0), default=None)
