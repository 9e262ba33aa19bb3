"""A piece of public news in words, for the chronicle and for Discord."""

from domains.storage.queries.chronicle import Found


def told(news: Found, worded: str = "") -> str:
    """A note is told with its writer's name, so that it never passes for something that happened."""
    text, about = with_reason(worded or news.text, news.reason), f" of {news.domain}" if news.domain else ""
    return f"{news.author} writes{about}: {text}" if news.author else text


def with_reason(text: str, reason: str) -> str:
    return f"{text} Reason: {reason}" if reason else text
