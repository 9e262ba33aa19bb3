"""What search reads, as far as a member may and in the words that they get."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select
from sqlmodel import Session

from domains.rules.realm.journal.wording.chronicle import NOTE
from domains.storage.bulk import Rows, plain_rows
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.gazette import GAZETTES
from domains.storage.queries.journal import JOURNAL
from domains.storage.queries.letters import CONVERSATIONS, LETTERS, from_and_to, readable_conversations
from domains.storage.queries.lines import DOMAIN_NAME, WITH_DOMAIN, Query
from domains.storage.queries.lore import TEXTS, known_pages, readable_texts
from domains.storage.queries.map import HEX_TEXTS
from domains.storage.queries.petitions import MESSAGES, PETITIONS, readable_messages, readable_petitions
from domains.storage.queries.search_index import LETTER_WORDS, OF_CONVERSATION, Source
from domains.storage.queries.sight import Sight
from domains.storage.queries.sites import SITES

_FIRST_BATCH, _LARGEST_BATCH = 16, 4096


def events(sight: Sight) -> Query:
    """But for the notes that stand, which have a query of their own."""
    line = JOURNAL.c
    query: Query = select(*line["month", "domain_id", "kind", "undone"], DOMAIN_NAME, *sight.words()[:2])
    query = query.add_columns(*sight.facts()).select_from(WITH_DOMAIN)
    return query.where(sight.lines(), (line.kind != NOTE) | line.undone)


def lore(sight: Sight) -> Query:
    pages = known_pages(sight)
    query: Query = select(pages, *TEXTS.c["readers", "plain"])
    # Given an inner join, SQLite looks for every serial number once for each page.
    query = query.outerjoin_from(TEXTS, pages, pages.c.id == TEXTS.c.page_id)
    return query.where(func.coalesce(pages.c.id, "") != "", readable_texts(sight))


def hexes(_: Sight) -> Query:
    """With no words, which are taken from the known map."""
    query: Query = select(*HEX_TEXTS.c["hex", "part"])
    return query


def gazettes(sight: Sight) -> Query:
    """The GMs' versions, some of which may be set aside."""
    it = GAZETTES.c
    query: Query = select(*it["month", "held", "headline", "text", "domain_ids", "note_ids"])
    return query.where(~it.undone, it.headline != "", ~it.held | sight.member.gm)


def letters(sight: Sight) -> Query:
    query: Query = select(
        *CONVERSATIONS.c["id", "subject"], *LETTERS.c["place", "month"], *from_and_to(sight)
    )
    return query.add_columns(LETTER_WORDS.label("text")).where(OF_CONVERSATION, readable_conversations(sight))


def petitions(sight: Sight) -> Query:
    query: Query = select(*PETITIONS.c["id", "writer", "domain"], *MESSAGES.c["place", "month", "text"])
    its_own = MESSAGES.c.petition_id == PETITIONS.c.id
    return query.where(its_own, readable_petitions(sight), readable_messages(sight))


def sites(_: Sight) -> Query:
    """All of them. Only the fog says which a player knows."""
    return select(*SITES.c["id", "name", "kind", "hex", "text", "gm_text"])


class Readable(NamedTuple):
    """The texts of one source that a member may read."""

    source: Source
    query: Callable[[Sight], Query]
    #: Leaves out of some rows what no condition could.
    sift: Callable[[Session, Sight, Sequence[Any]], Sequence[Any]] = lambda _db, _sight, rows: rows

    def among(self, db: Session, sight: Sight, serials: Iterator[int]) -> Iterator[Any]:
        """Those with these serial numbers, which fall. Each row begins with its number."""
        if not (batch := list(islice(serials, _FIRST_BATCH))):
            return
        serial, query = self.source.serial, self.query(sight)
        query = query.with_only_columns(serial.label("serial"), *query.selected_columns)
        here = serial.table.c.campaign_id == sight.campaign_id
        query = query.where(here, serial.in_(bindparam("serials", expanding=True)))
        while batch:
            rows = self.sift(db, sight, db.connection().execute(query, {"serials": batch}).all())
            yield from sorted(rows, key=lambda row: row.serial, reverse=True)
            batch = list(islice(serials, min(4 * len(batch), _LARGEST_BATCH)))


def named_things(db: Session, sight: Sight) -> Rows:
    """Every page that the member knows of: its ``KnownPage``, and then the ruler if it is a domain's."""
    pages = known_pages(sight)
    return plain_rows(
        db, select(pages, DOMAINS.c.ruler).outerjoin_from(pages, DOMAINS, DOMAINS.c.id == pages.c.id)
    )
