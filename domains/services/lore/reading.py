"""Reading lore: the list of pages, one page with its backlinks, and all of it as CSV."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

from pydantic import Field

from domains.rules.realm.lore.pages import PageKind, Readers, title_of
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.lore.linking import Reading, backlinks, labelled
from domains.storage.queries import lore
from domains.storage.queries.lore import SUMMARY_LENGTH, KnownPage
from domains.storage.queries.reigns import reign_of
from domains.storage.tables.lore import LoreTextRow


class LoreFilter(Paging):
    kind: PageKind | None = Field(default=None, description="Only pages of this kind.")
    unwritten: bool = Field(default=False, description="Also domains and characters with no text for you.")


class LoreHeading(View):
    id: str
    """A domain's or a character's page has its id."""
    kind: PageKind
    name: str
    secret: bool
    """Some players do not know of it. Only its GMs, rulers or player are told so."""
    gone: bool
    """Its domain or character was undone or removed, so only the GMs have it."""


class LoreListed(LoreHeading):
    summary: str
    """The start of its public text, without markup."""


class LoreText(View):
    readers: Readers
    title: str
    text: str
    """Markdown. For a player, `[[name|words]]` that leads them to no page reads `[[?|words]]`."""
    html: str
    version: str
    """Send it in `Margrave-Shown`, and an edit is refused if the text has changed since."""
    can_edit: bool
    written_at: datetime | None
    author: str | None
    """Who last wrote it. Only the GMs are told."""


class LorePage(LoreHeading):
    public: LoreText
    rulers: LoreText | None
    """For a domain's rulers or a character's player. Null if it is not yours to read, and on a free page."""
    gm: LoreText | None
    earlier: list[LoreText]
    """What the rulers of earlier reigns wrote for themselves, if you were one of them or are a GM."""
    backlinks: list[LoreHeading]


def find_page(seat: Seat, page_id: str) -> KnownPage:
    if page := lore.load_known_page(seat.db, seat.sight, page_id):
        return page
    raise NotFound("There is no such page of lore.")


def writes(seat: Seat, page: KnownPage, readers: Readers) -> bool:
    if readers is Readers.RULERS and page.kind.free:
        return False
    return seat.member.gm if readers is Readers.GM else page.theirs


def reign_for(seat: Seat, page: KnownPage, readers: Readers) -> int:
    """The reign of the text that is written today."""
    return reign_of(seat.db, page.id) if (page.kind, readers) == (PageKind.DOMAIN, Readers.RULERS) else 0


def version_of(seat: Seat, source: str, reign: int) -> str:
    """Only a GM writes in more reigns than one, and no player may learn a reign's number."""
    return hashlib.sha256(f"{reign * seat.member.gm}/{source}".encode()).hexdigest()[:16]


@campaign_query(Who.MEMBER)
def list_pages(seat: Seat, asked: LoreFilter) -> Page[LoreListed]:
    """By kind, and then by name."""
    found = lore.load_entries(seat.db, seat.sight, asked.kind, asked.unwritten, asked.cursor, asked.limit + 1)
    titles = headings(seat, [page for page, _ in found])
    listed = (
        LoreListed(**dict(heading), summary=_cut(start))
        for heading, (_, start) in zip(titles, found, strict=True)
    )
    return page_of(list(listed), asked)


@campaign_query(Who.MEMBER)
def summary(seat: Seat, page_id: str) -> str:
    start = lore.load_summary(seat.db, page_id)
    return _cut(start) if start and lore.load_known_page(seat.db, seat.sight, page_id) else ""


@campaign_query(Who.MEMBER)
def get_page(seat: Seat, page_id: str) -> LorePage:
    return page_view(seat, find_page(seat, page_id))


def page_view(seat: Seat, page: KnownPage) -> LorePage:
    rows = {(Readers(row.readers), row.reign): row for row in lore.load_texts(seat.db, seat.sight, page.id)}
    reading = Reading(seat, (row.text for row in rows.values()))

    def view(readers: Readers, reign: int, row: LoreTextRow | None, can_edit: bool) -> LoreText:
        stored = row.text if row else ""
        return LoreText(
            readers=readers,
            title=title_of(page.kind, readers),
            text=(source := reading.source(stored)),
            html=reading.html(stored),
            version=version_of(seat, source, reign),
            can_edit=can_edit and not seat.campaign.archived,
            written_at=row.at if row else None,
            author=row.author if row and seat.member.gm else None,
        )

    def present(readers: Readers) -> LoreText | None:
        if not (can_edit := writes(seat, page, readers)) and readers is not Readers.PUBLIC:
            return None
        key = readers, reign_for(seat, page, readers)
        return view(*key, rows.pop(key, None), can_edit)

    texts = {readers.value: present(readers) for readers in Readers}
    (heading,) = headings(seat, [page])
    earlier = [view(*key, row, False) for key, row in rows.items()]
    linking = headings(seat, backlinks(seat, page, heading.name))
    return LorePage.copied_from(heading, **texts, earlier=earlier, backlinks=linking)


@campaign_query(Who.MEMBER)
def export_lore(seat: Seat) -> Download:
    """A row for each text."""
    found = lore.every_text(seat.db, seat.sight)
    reading = Reading(seat, () if seat.member.gm else (row.text for _, row in found))
    rows = [
        (it.name, it.kind.value, row.readers, reading.source(row.text), it.secret, it.gone, it.id)
        for it, (_, row) in zip(headings(seat, [page for page, _ in found]), found, strict=True)
    ]
    columns = "name", "kind", "readers", "text", "secret", "gone", "page_id"
    return Download(f"{seat.campaign.name} lore.csv", csv_chunks(columns, ("name", "text"), [rows]))


def headings(seat: Seat, pages: Sequence[KnownPage]) -> list[LoreHeading]:
    names = labelled(seat, pages)
    return [
        LoreHeading.copied_from(page, name=names[page.id], secret=page.secret and page.theirs)
        for page in pages
    ]


def _cut(start: str) -> str:
    """The first paragraph, with any heading or short line before it."""
    end = start.find("\n", SUMMARY_LENGTH // 5)
    if end < 0 and len(start) > SUMMARY_LENGTH:
        start = (start.rpartition(" ")[0] or start[:SUMMARY_LENGTH]) + "…"
    return (start if end < 0 else start[:end]).replace("\n", " · ")
