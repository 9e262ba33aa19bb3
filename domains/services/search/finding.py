"""One search, as groups of results or as CSV. Nothing that the member may not read has any part in either."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from pydantic import BaseModel, Field

from domains.rules.base.fields import Label
from domains.rules.realm.search.matching import Piece, matches, snippet, terms_of
from domains.services.core.csv_export import Download, Rows, csv_chunks
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.search.hits import TEXTS, Among, Found
from domains.services.search.names import names_found
from domains.storage.database import Database, Session
from domains.storage.queries.search_index import Progress, Source, candidates, progress_of
from domains.storage.queries.sight import Sight

CSV_CHUNK = 500


class Query(BaseModel):
    q: Label = Field(
        default="", description="Words or parts of words. A text must have them all, in any order and case."
    )
    among: Among | None = Field(default=None, description="Only this group.")

    def groups(self) -> list[Among]:
        return [] if not terms_of(self.q) else [self.among] if self.among else list(Among)


class PagedQuery(Query, Paging):
    limit: int = Field(default=10, ge=1, le=100, description="The most results in each group.")


class Hit(View):
    title: str
    remark: str
    """What it is, where the title and the group do not say."""
    month: int | None
    snippet: list[Piece]
    """The words around the first match, in pieces of plain text."""
    url: str
    """The path of its page."""


class Hits(Page[Hit], View):
    among: Among


class Results(View):
    groups: list[Hits]
    """Those that have any result. Names come by name, and texts with the latest written first."""


@campaign_query(Who.MEMBER)
def search(seat: Seat, asked: PagedQuery) -> Results:
    terms, sight, groups = terms_of(asked.q), seat.sight, []
    progress = progress_of(seat.db, seat.campaign.id)
    for among in asked.groups():
        found: Iterable[Found]
        if among is Among.NAMES:
            found = names_found(seat, terms)
        else:
            found = (each for _, each in _texts_found(seat.db, sight, among, terms, progress))
        shown = islice(found, asked.cursor, asked.cursor + asked.limit + 1)
        hits = [
            Hit.copied_from(each, snippet=snippet(each.text, terms), url=_url(sight, each)) for each in shown
        ]
        if hits:
            groups.append(Hits(among=among, **dict(page_of(hits, asked))))
    return Results(groups=groups)


def _texts_found(
    db: Session,
    sight: Sight,
    among: Among,
    terms: Sequence[str],
    progress: dict[Source, Progress],
    before: int | None = None,
) -> Iterator[tuple[int, Found]]:
    """Each with its serial number, the latest first."""
    readable, read = TEXTS[among]
    indexed, newest = progress[readable.source]
    serials = candidates(db, sight, readable.source, terms, indexed, before or newest + 1)
    found = ((row.serial, read(sight, row)) for row in readable.among(db, sight, serials))
    return ((serial, each) for serial, each in found if matches(each.text, terms))


def _url(sight: Sight, found: Found) -> str:
    return f"/campaigns/{sight.campaign_id}{found.path}"


@campaign_query(Who.MEMBER)
def export_search(seat: Seat, asked: Query) -> Download:
    """Every result, each with its whole text."""
    terms, sight, database = terms_of(asked.q), seat.sight, seat.server.database

    def rows(among: Among, found: Iterable[Found]) -> Rows:
        return [
            (among.value, it.title, it.remark, it.month, it.text.strip(), _url(sight, it)) for it in found
        ]

    names = [rows(Among.NAMES, names_found(seat, terms))] if Among.NAMES in asked.groups() else []
    groups = (among for among in asked.groups() if among in TEXTS)
    texts = (rows(among, found) for among in groups for found in _chunks(database, sight, among, terms))
    columns = "among", "title", "remark", "month", "text", "url"
    return Download(
        f"{seat.campaign.name} search.csv", csv_chunks(columns, ("title", "text"), chain(names, texts))
    )


def _chunks(database: Database, sight: Sight, among: Among, terms: Sequence[str]) -> Iterator[list[Found]]:
    """Each is read in a short transaction of its own, so a slow download holds no connection."""
    before = None
    while True:
        with database.reading() as db:
            progress = progress_of(db, sight.campaign_id)
            found = list(islice(_texts_found(db, sight, among, terms, progress, before), CSV_CHUNK))
        yield [each for _, each in found]
        if len(found) < CSV_CHUNK:
            return
        before = found[-1][0]
