"""The search index: making its blocks, and finding the texts that may match.

It may name too many texts and never too few. ``search.py`` then reads each as the member gets it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, bindparam, case, func, insert, or_, select
from sqlmodel import Session

from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.lore.markdown import plain_words
from domains.rules.realm.search.blocks import Block, Text
from domains.rules.realm.search.matching import matches
from domains.storage.queries.chronicle import NOTES
from domains.storage.queries.domains import LOSSES
from domains.storage.queries.expeditions import EXPEDITIONS
from domains.storage.queries.gazette import GAZETTES
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.letters import CONVERSATIONS, LETTERS
from domains.storage.queries.lines import Query
from domains.storage.queries.lore import TEXTS
from domains.storage.queries.map import HEX_TEXTS
from domains.storage.queries.petitions import MESSAGES
from domains.storage.queries.serials import BLOCKS, highest, last_indexed
from domains.storage.queries.sight import Sight
from domains.storage.queries.sites import SITES
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow

_CAMPAIGNS = table_of(CampaignRow)
_LINE = JOURNAL.c
_READ_AT_ONCE = 2048
_MARKUP = re.compile(r"[][*_`~&<\\]")
_ID = re.compile(r'"id": ?"([^"]+)"')


@lru_cache(1024)
def _as_read(markdown: str) -> str:
    """Markup can stand within a word, as in ``[[Ashford]]'s``. A text with none is spared the parsing."""
    return plain_words(markdown) if _MARKUP.search(markdown) else markdown


@dataclass(frozen=True, eq=False)
class Source:
    """A table of texts, which never change without getting a higher serial number."""

    serial: Column[int]
    text: ColumnElement[str]
    #: What joins the tables that the text is from.
    joins: tuple[ColumnElement[bool], ...] = ()
    #: Further columns, in Markdown.
    markdown: tuple[ColumnElement[str], ...] = ()
    #: The most texts in a block. Each search reads all that are in none yet.
    size: int = 256
    #: How far the serial numbers move on before the next block is made.
    span: int = 256

    @cached_property
    def texts(self) -> Query:
        """Those after ``after`` and before ``before``."""
        here = self.serial.table.c.campaign_id == bindparam("campaign")
        between = self.serial > bindparam("after"), self.serial < bindparam("before")
        query: Query = select(self.serial, self.text, *self.markdown).where(here, *between, *self.joins)
        if self.serial.table is JOURNAL:
            # It may begin a sentence.
            unnamed = _LINE.text.contains(UNKNOWN_DOMAIN[1:])
            query = query.add_columns(*_LINE["audience", "domain_id", "type"], case((unnamed, _LINE.facts)))
        return query

    @cached_property
    def oldest_first(self) -> Query:
        return self.texts.order_by(self.serial).limit(self.size)

    @cached_property
    def newest_first(self) -> Query:
        return self.texts.order_by(self.serial.desc()).limit(_READ_AT_ONCE)

    def progress(self, campaign_id: Any) -> tuple[ColumnElement[int], ColumnElement[int]]:
        table = self.serial.table
        return last_indexed(table, campaign_id), highest(self.serial, table.c.campaign_id == campaign_id)


#: A conversation's subject counts as a part of its first letter.
LETTER_WORDS = case((LETTERS.c.place == 1, CONVERSATIONS.c.subject + "\n"), else_="") + LETTERS.c.text
OF_CONVERSATION = LETTERS.c.conversation_id == CONVERSATIONS.c.id

OF_EVENTS = Source(_LINE.seq, _LINE.text + "\n" + _LINE.reason, size=1024, span=1024)
OF_NOTES = Source(
    NOTES.c.seq, _LINE.text, (_LINE.campaign_id == NOTES.c.campaign_id, _LINE.seq == NOTES.c.seq), span=4096
)
OF_LORE = Source(TEXTS.c.serial, TEXTS.c.plain, size=64, span=64)
OF_LETTERS = Source(LETTERS.c.serial, LETTER_WORDS, (OF_CONVERSATION,))
OF_PETITIONS = Source(MESSAGES.c.serial, MESSAGES.c.text)
OF_GAZETTES = Source(GAZETTES.c.serial, GAZETTES.c.headline + "\n" + GAZETTES.c.text, size=64, span=64)
OF_SITES = Source(SITES.c.serial, SITES.c.name, markdown=(SITES.c.text, SITES.c.gm_text))
_ACCOUNT = EXPEDITIONS.c.report, EXPEDITIONS.c.gm_text
OF_EXPEDITIONS = Source(EXPEDITIONS.c.serial, EXPEDITIONS.c.title, markdown=_ACCOUNT, size=64, span=64)
OF_HEXES = Source(HEX_TEXTS.c.serial, HEX_TEXTS.c.text, size=1024)
SOURCES = (
    *(OF_EVENTS, OF_NOTES, OF_LORE, OF_GAZETTES, OF_LETTERS, OF_PETITIONS),
    *(OF_SITES, OF_EXPEDITIONS, OF_HEXES),
)


class Progress(NamedTuple):
    """Two serial numbers of one source."""

    indexed: int
    newest: int


_PROGRESS = select(*(each for source in SOURCES for each in source.progress(bindparam("campaign"))))


def progress_of(db: Session, campaign_id: str) -> dict[Source, Progress]:
    row = db.connection().execute(_PROGRESS, {"campaign": campaign_id}).one()
    return {source: Progress(*row[2 * place : 2 * place + 2]) for place, source in enumerate(SOURCES)}


def campaigns_behind(db: Session) -> Sequence[str]:
    """Those for which a block is due."""
    ends = {source: source.progress(_CAMPAIGNS.c.id) for source in SOURCES}
    due = (newest - indexed >= source.span for source, (indexed, newest) in ends.items())
    return db.scalars(select(_CAMPAIGNS.c.id).where(or_(*due))).all()


def add_blocks(db: Session, campaign_id: str) -> bool:
    """One for each source that is due, in a locked campaign. Returns whether there were any."""
    blocks = []
    for source, (indexed, newest) in progress_of(db, campaign_id).items():
        due = newest - indexed >= source.span
        if due and (texts := _texts(db, source, source.oldest_first, campaign_id, indexed, newest + 1)):
            key = {"campaign_id": campaign_id, "source": source.serial.table.name}
            blocks.append(key | Block.of(texts)._asdict())
    if blocks:
        db.connection().execute(insert(BLOCKS), blocks)
    return bool(blocks)


def _texts(
    db: Session, source: Source, query: Query, campaign_id: str, after: int, before: int
) -> list[Text]:
    rows = db.connection().execute(query, {"campaign": campaign_id, "after": after, "before": before}).all()
    if source is OF_EVENTS:
        return [_line(campaign_id, row) for row in rows]
    return [Text(serial, "\n".join([text, *map(_as_read, markdown)])) for serial, text, *markdown in rows]


def _line(campaign_id: str, row: Sequence[Any]) -> Text:
    """One that tells of an unknown domain also has the words that those get who know the domain."""
    seq, text, audience, domain_id, _, facts = row
    if facts:
        text += "\n" + Sight.public(campaign_id, set(_ID.findall(facts))).worded(text, row)
    return Text(seq, text, (audience, domain_id or ""))


def _marks_for(db: Session, sight: Sight) -> set[str]:
    """Every line that passes ``Sight.lines`` for a player has one of these as its audience or its domain."""
    member = sight.member
    audiences = [Audience.PUBLIC.value, *[Audience.BOOKS.value] * sight.open_books]
    lost = db.scalars(select(LOSSES.c.domain_id).filter_by(member_id=member.id))
    return {*audiences, *member.ruled, *member.known, *lost}


def candidates(
    db: Session, sight: Sight, source: Source, terms: Sequence[str], indexed: int, before: int
) -> Iterator[int]:
    """The serial numbers below ``before`` of the texts that may match for the member, the latest first."""
    if before <= 1:
        return
    marks = _marks_for(db, sight) if source is OF_EVENTS and not sight.member.gm else None
    while texts := _texts(db, source, source.newest_first, sight.campaign_id, indexed, before):
        alike = {each.text for each in texts}
        if matches("\n".join(alike), terms):
            found = {text for text in alike if matches(text, terms)}
            hits = (each for each in texts if each.text in found)
            yield from (each.serial for each in hits if marks is None or marks.intersection(each.marks))
        before = texts[-1].serial
        if len(texts) < _READ_AT_ONCE:
            break
    for block in _blocks(db, sight.campaign_id, source, terms, before):
        yield from (serial for serial in block.serials(terms, marks) if serial < before)


def _blocks(
    db: Session, campaign_id: str, source: Source, terms: Sequence[str], before: int
) -> Iterator[Block]:
    """Those with every term, from the one that holds ``before``. A common word needs only the first few."""
    asked = {"campaign": campaign_id, "source": source.serial.table.name, "before": before}
    for place, term in enumerate(terms):
        asked[f"term{place}"] = "%" + re.sub("[%_/]", r"/\g<0>", term) + "%"
    query, below, limit = _blocks_with(len(terms)), 2**62, 4
    while True:
        rows = db.connection().execute(query, asked | {"below": below, "limit": limit}).all()
        yield from (Block(*row) for row in rows)
        if len(rows) < limit:
            return
        below, limit = rows[-1].last, min(8 * limit, 128)


@cache
def _blocks_with(terms: int) -> Query:
    block, before = BLOCKS.c, bindparam("before", type_=BLOCKS.c.last.type)
    ours = block.campaign_id == bindparam("campaign"), block.source == bindparam("source")
    holder = select(func.min(block.last)).where(*ours, block.last >= before).correlate(None)
    so_far = block.last <= func.coalesce(holder.scalar_subquery(), before), block.last < bindparam("below")
    having = (block.words.like(bindparam(f"term{place}"), escape="/") for place in range(terms))
    query: Query = select(*block[Block._fields]).where(*ours, *so_far, *having)
    return query.order_by(block.last.desc()).limit(bindparam("limit"))
