"""What Discord takes: its addresses, and messages within its limits."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from urllib.parse import urlsplit

import httpx
from pydantic import JsonValue

from domains.rules.base.refusal import Illegal

CONTENT_LIMIT = 2000
DESCRIPTION_LIMIT = 4096
THREAD_NAME_LIMIT = 100
#: A note may be far longer than a message.
_LINE_LIMIT = 500

_WEBHOOK = re.compile(
    r"https://((ptb|canary)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?", re.ASCII
)
_THIS_MACHINE = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?")
#: ASCII punctuation that Discord reads as markup, a link, an emoji or a mention.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:-]")
#: Discord takes such a line for an item of a list, and gives it a number of its own.
_NUMBERED = re.compile(r"^( *\d+)\.(?= )", re.MULTILINE)


def check_address(url: str, other_origins: Collection[str]) -> None:
    """The refusal never repeats the address, which is a secret."""
    if not _WEBHOOK.fullmatch(url) and not any(url.startswith(f"{each}/") for each in other_origins):
        raise Illegal(
            "That is not a Discord webhook address. Copy it from the channel's settings, under Integrations; "
            "it starts with https://discord.com/api/webhooks/."
        )
    try:
        httpx.URL(url)
    except httpx.InvalidURL:
        raise Illegal("That webhook address holds characters that no address can.") from None


def posting_address(url: str) -> httpx.URL:
    """Without a version Discord serves its deprecated v6, and without ``wait`` it reports no failure."""
    address = httpx.URL(re.sub(r"/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", url, count=1))
    return address.copy_set_param("wait", "true")


def plain(text: str) -> str:
    """Users' text, as one line that Discord shows as it is."""
    line = " ".join(text.split())
    return escaped(line if len(line) <= _LINE_LIMIT else line[:_LINE_LIMIT] + "…")


def escaped(text: str) -> str:
    """Users' text, whole and with its lines, which Discord shows as it is."""
    return _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text))


def length(text: str) -> int:
    """An emoji may count as two characters."""
    return len(text.encode("utf-16-le")) // 2


def _first(text: str, limit: int) -> str:
    """As much as has this ``length``."""
    return text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def cut(text: str, limit: int) -> str:
    return text if length(text) <= limit else _first(text, limit - 1) + "…"


def when(moment: datetime) -> str:
    """Discord shows this in each reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:F> (<t:{int(moment.timestamp())}:R>)"


@dataclass(frozen=True, slots=True)
class Message:
    campaign_name: str
    #: This and the listing are Discord's markup.
    text: str
    listing: str = ""

    def body(self, link: str | None) -> dict[str, JsonValue]:
        content = f"**{plain(self.campaign_name)}**: {self.text}" + (f"\n<{link}>" if link else "")
        body: dict[str, JsonValue] = {
            "content": _first(content, CONTENT_LIMIT),
            "allowed_mentions": {"parse": []},
        }
        if self.listing:
            body["embeds"] = [{"description": self.listing}]
        return body

    @property
    def thread_name(self) -> str:
        return _first(self.campaign_name, THREAD_NAME_LIMIT)


def listing(items: Sequence[str], total: int, links: Sequence[str] = ()) -> str:
    """``items`` are users' text, listed as far as they fit, out of ``total``. Each may have a link."""
    lines: list[str] = []
    room = DESCRIPTION_LIMIT - len(f"… and {total:,} more.")
    for item, link in zip_longest(items, links):
        line = f"• {plain(item)}{f' [Open]({link})' if link else ''}\n"
        room -= length(line)
        if room < 0:
            break
        lines.append(line)
    more = total - len(lines)
    return "".join(lines) + (f"… and {more:,} more." if more else "")


def article(headline: str, paragraphs: Sequence[str]) -> str:
    """Users' text under its headline, as far as it fits."""
    whole = "\n\n".join([f"**{plain(headline)}**", *map(escaped, paragraphs)])
    more = "…\n\nThe rest is on the gazette’s page."
    if length(whole) <= DESCRIPTION_LIMIT:
        return whole
    return _first(whole, DESCRIPTION_LIMIT - len(more)).rstrip("\\") + more


def campaign_link(origin: str, campaign_id: str) -> str | None:
    """For those who read of it somewhere else. None if it would lead each reader to their own machine."""
    at_home = _THIS_MACHINE.fullmatch(urlsplit(origin).hostname or "")
    return None if at_home else f"{origin}/campaigns/{campaign_id}"
