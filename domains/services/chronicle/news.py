"""The public news, which the chronicle and Discord both tell. It is the same for whoever asks."""

from typing import Any

from sqlalchemy import ColumnElement, Row, Select, case, select

from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.sight import Sight

#: The kind of a note that stands.
NOTE = "note"
#: Public, but no part of the story: a month's seed and commitment.
_SEEDS = "month"


def public_news(campaign_id: str, *where: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """The oldest first. Each row has the fields of ``chronicle.News``, but for the month's name."""
    line = JOURNAL.c
    author = case((line.kind == NOTE, line.actor)).label("author")
    return (
        select(*line["month", "kind", "domain_id", "text", "reason"], DOMAINS.c.name.label("domain"), author)
        .outerjoin_from(JOURNAL, DOMAINS, DOMAINS.c.id == line.domain_id)
        .where(Sight.public(campaign_id).lines(), ~line.undone, line.kind != _SEEDS, *where)
        .order_by(line.month, line.seq)
    )


def told(news: Row[*tuple[Any, ...]]) -> str:
    """A note is told with its writer's name, so that it never passes for something that happened."""
    text = with_reason(news.text, news.reason)
    return (
        f"{news.author} writes{f' of {news.domain}' if news.domain else ''}: {text}" if news.author else text
    )


def with_reason(text: str, reason: str) -> str:
    return f"{text} Reason: {reason}" if reason else text
