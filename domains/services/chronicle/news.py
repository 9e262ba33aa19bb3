"""A piece of public news in words, for the chronicle and for Discord."""

from domains.rules.realm.journal.wording.chronicle import byline
from domains.storage.queries.lines import Found


def told(news: Found, worded: str = "") -> str:
    text = with_reason(worded or news.text, news.reason)
    return f"{byline(news.author, news.domain)}: {text}" if news.author else text


def with_reason(text: str, reason: str) -> str:
    return f"{text} Reason: {reason}" if reason else text
