"""The pages of lore that a member knows of, and the texts that they may read."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Subquery, and_, case, exists, false, func, literal, or_, select, true
from sqlalchemy import union_all as all_of
from sqlmodel import Session

from domains.rules.realm.lore.pages import PageKind, Readers
from domains.storage.bulk import plain_rows
from domains.storage.kinds import batches
from domains.storage.queries.characters import CHARACTERS, known_characters, playable_characters
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.lines import Query, Where
from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.lore import LoreNameRow, LorePageRow, LoreTextRow

PAGES, TEXTS, NAMES = table_of(LorePageRow), table_of(LoreTextRow), table_of(LoreNameRow)
SUMMARY_LENGTH = 200

#: SQLite takes only so many conditions in one statement.
_NAMES_AT_ONCE = 200
_TEXT = TEXTS.c
_FREE = PAGES.c.kind.in_([kind.value for kind in PageKind if kind.free])


class KnownPage(NamedTuple):
    """A page, as one member knows it."""

    id: str
    kind: PageKind
    name: str
    name_key: str
    secret: bool
    #: Its domain or character was undone or removed.
    gone: bool
    #: The member rules it, plays it or is a GM.
    theirs: bool


def known_page(row: Sequence[Any]) -> KnownPage:
    """From a row that begins with the columns of ``known_pages``."""
    key, kind, name, name_key, *flags = row[: len(KnownPage._fields)]
    return KnownPage(key, PageKind(kind), name, name_key, *map(bool, flags))


def known_pages(sight: Sight) -> Subquery:
    """It has the columns of ``KnownPage``."""
    gm, page = sight.member.gm, PAGES.c
    stored = select(
        *page["id", "kind", "name", "name_key"], page.hidden.label("secret"), (~_FREE).label("gone")
    )
    stored = stored.add_columns(literal(gm).label("theirs")).where(page.campaign_id == sight.campaign_id)
    in_play = (exists().where(table.c.id == page.id) for table in (DOMAINS, CHARACTERS))
    stored = stored.where(or_(_FREE, ~or_(*in_play)) if gm else and_(_FREE, ~page.hidden))
    others = (
        select(it.id, literal(kind.value), it.name, it.name_key, it.hidden, false(), theirs).where(known)
        for kind, it, theirs, known in (
            (PageKind.DOMAIN, DOMAINS.c, sight.ruled_domains(), sight.seen_domains()),
            (PageKind.CHARACTER, CHARACTERS.c, playable_characters(sight), known_characters(sight)),
        )
    )
    return all_of(stored, *others).subquery("known")


def readable_texts(sight: Sight) -> ColumnElement[bool]:
    """A condition on the texts of pages that the member knows of.

    It names no campaign, or SQLite would read all of the campaign's texts for each page.
    """
    if sight.member.gm:
        return true()
    own = _TEXT.page_id.in_(select(CHARACTERS.c.id).where(playable_characters(sight)).correlate(None))
    private = (_TEXT.readers == Readers.RULERS.value) & (own | sight.reads_papers(_TEXT.page_id, _TEXT.reign))
    return (_TEXT.readers == Readers.PUBLIC.value) | private


def _texts_with_pages(sight: Sight, *columns: ColumnElement[Any]) -> Query:
    """Every text that the member may read: its ``KnownPage``, and then these columns."""
    pages = known_pages(sight)
    return select(pages, *columns).where(_TEXT.page_id == pages.c.id, readable_texts(sight))


def load_known_page(db: Session, sight: Sight, page_id: str) -> KnownPage | None:
    pages = known_pages(sight)
    return next(map(known_page, plain_rows(db, select(pages).where(pages.c.id == page_id))), None)


def load_entries(
    db: Session, sight: Sight, kind: PageKind | None, unwritten: bool, offset: int, limit: int
) -> list[tuple[KnownPage, str]]:
    """By kind and name, each with the start of its public text. A free page is listed even if it is empty."""
    pages = known_pages(sight)
    page, its_text = pages.c, _TEXT.page_id == pages.c.id
    start = select(func.substr(_TEXT.plain, 1, SUMMARY_LENGTH + 1)).where(its_text)
    query = select(pages, start.where(_TEXT.readers == Readers.PUBLIC.value).scalar_subquery())
    where: list[Where] = [page.kind == kind.value] if kind else []
    free = page.kind.in_([each.value for each in PageKind if each.free])
    written = free | exists().where(its_text, readable_texts(sight))
    where.append((written | ~page.gone) if unwritten else written)
    rank = case({each.value: place for place, each in enumerate(PageKind)}, value=page.kind)
    query = query.where(*where).order_by(rank, page.name_key, page.id).offset(offset).limit(limit)
    return [(known_page(row), row[-1] or "") for row in plain_rows(db, query)]


def load_summary(db: Session, page_id: str) -> str:
    """The start of a page's public text."""
    start = select(func.substr(_TEXT.plain, 1, SUMMARY_LENGTH + 1))
    return db.scalar(start.where(_TEXT.page_id == page_id, _TEXT.readers == Readers.PUBLIC.value)) or ""


def load_texts(db: Session, sight: Sight, page_id: str) -> Sequence[LoreTextRow]:
    """The latest reign's first."""
    query = select(LoreTextRow).where(_TEXT.page_id == page_id, readable_texts(sight))
    return db.scalars(query.order_by(_TEXT.reign.desc())).all()


def every_text(db: Session, sight: Sight) -> list[tuple[KnownPage, Any]]:
    query = _texts_with_pages(sight, *_TEXT["readers", "reign", "text", "at"])
    order = query.selected_columns["name_key", "id", "readers", "reign"]
    return [(known_page(row), row) for row in db.connection().execute(query.order_by(*order))]


def _known_names(sight: Sight) -> ColumnElement[bool]:
    knowers = NAMES.c.knower_ids
    knew = (
        true() if sight.member.gm else knowers.is_(None) | knowers.contains(sight.member.id, autoescape=True)
    )
    return (NAMES.c.campaign_id == sight.campaign_id) & knew


def bearers(
    db: Session, sight: Sight, keys: Collection[str], ids: Collection[str]
) -> list[tuple[str, KnownPage]]:
    """The pages that the member knows by any of these names, today or of old, and those with these ids.

    Each comes with the name by which it was found, and counts as secret if that name is.
    """
    pages = known_pages(sight)
    now = select(pages, pages.c.name_key.label("called"))
    secret = pages.c.secret | NAMES.c.knower_ids.is_not(None)
    once = select(*(secret if it is pages.c.secret else it for it in pages.c), NAMES.c.name_key)
    once = once.where(
        NAMES.c.page_id == pages.c.id, NAMES.c.name_key != pages.c.name_key, _known_names(sight)
    )
    queries: list[Any] = [now.where(pages.c.id.in_(some)) for some in batches(list(ids))]
    queries += [
        all_of(now.where(pages.c.name_key.in_(some)), once.where(NAMES.c.name_key.in_(some)))
        for some in batches(list(keys))
    ]
    return [(row[-1], known_page(row)) for query in queries for row in plain_rows(db, query)]


def former_names(db: Session, sight: Sight, page_id: str) -> set[str]:
    """The keys of those that the member knew."""
    return set(db.scalars(select(NAMES.c.name_key).where(NAMES.c.page_id == page_id, _known_names(sight))))


def as_links(keys: Collection[str]) -> str:
    return "".join(f"\n{key}" for key in sorted(keys)) + "\n"


def pages_linking(db: Session, sight: Sight, keys: Collection[str]) -> list[KnownPage]:
    """Those with a text that the member may read, and that links to any of these names. By name."""
    links = [_TEXT.links.contains(as_links([key]), autoescape=True) for key in keys]
    any_of = (or_(*links[start : start + _NAMES_AT_ONCE]) for start in range(0, len(links), _NAMES_AT_ONCE))
    found = {
        known_page(row) for some in any_of for row in plain_rows(db, _texts_with_pages(sight).where(some))
    }
    return sorted(found, key=lambda page: (page.name_key, page.id))
