"""Writing lore. It changes nothing in the game, so it adds no line to the journal and no undo touches it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from domains.rules.base.fields import Name, Note, with_plain_breaks
from domains.rules.base.refusal import Illegal
from domains.rules.realm.lore.links import can_be_linked
from domains.rules.realm.lore.markdown import linked_names, plain_words
from domains.rules.realm.lore.pages import PageKind, Readers
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.schemas import Change, Request, View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.lore.linking import Reading
from domains.services.lore.names import Called, keep_page, note_rename
from domains.services.lore.reading import LorePage, find_page, page_view, reign_for, version_of, writes
from domains.storage.queries.domains import name_key
from domains.storage.queries.lore import KnownPage, as_links
from domains.storage.queries.matching import all_matching, delete_matching
from domains.storage.queries.serials import next_serial
from domains.storage.tables.base import new_id
from domains.storage.tables.lore import LoreNameRow, LorePageRow, LoreTextRow


def _with_plain_breaks(text: object) -> object:
    """A browser sends two characters for each, which would count against the limit."""
    return with_plain_breaks(text) if isinstance(text, str) else text


def _linkable(name: str) -> str:
    if not can_be_linked(name):
        raise ValueError("must not be “?” or contain [, ] or |, since no link could name it")
    return name


Markdown = Annotated[Note, BeforeValidator(_with_plain_breaks)]
PageName = Annotated[Name, AfterValidator(_linkable)]
FreeKind = Literal["god", "faction", "person", "place", "other"]


class NewLorePage(Request):
    name: PageName
    kind: FreeKind = "other"
    secret: bool = False
    """Only the GMs know that it exists."""
    public: Markdown = ""
    """Its text for whoever knows of it."""
    gm: Markdown = ""
    """Its text for the GMs alone."""


class LorePageChange(Change):
    name: PageName | None = None
    kind: FreeKind | None = None
    secret: bool | None = None


class LoreWords(Request):
    text: Markdown
    """Markdown with `[[links]]`. An empty one removes the text."""


class LorePreview(View):
    html: str


@campaign_command(Who.GM, only_words=True)
def add_page(seat: Seat, new: NewLorePage) -> LorePage:
    page_id = new_id("lore")
    _require_free_name(seat, new.name, page_id)
    keep_page(seat, page_id, PageKind(new.kind), new.name, new.secret)
    for readers, text in ((Readers.PUBLIC, new.public), (Readers.GM, new.gm)):
        _store(seat, page_id, readers, 0, text)
    return page_view(seat, find_page(seat, page_id))


@campaign_command(Who.GM, only_words=True)
def change_page(seat: Seat, page_id: str, change: LorePageChange) -> LorePage:
    page = find_page(seat, page_id)
    if not page.kind.free:
        raise Conflict(f"This page takes its name and its secrecy from its {page.kind}. Change them there.")
    now = {"name": page.name, "kind": page.kind.value, "secret": page.secret}
    edits = LorePageChange.model_validate(seat.shown.edits(change.model_dump(exclude_none=True), now))
    name, kind = edits.name or page.name, PageKind(edits.kind or page.kind)
    secret = page.secret if edits.secret is None else edits.secret
    _require_free_name(seat, name, page.id)
    keep_page(seat, page.id, kind, name, secret)
    before, after = Called(page.name, () if page.secret else None), Called(name, () if secret else None)
    note_rename(seat, page.id, kind, before, after)
    return page_view(seat, find_page(seat, page_id))


@campaign_command(Who.GM, only_words=True)
def remove_page(seat: Seat, page_id: str) -> None:
    page = find_page(seat, page_id)
    if not (page.kind.free or page.gone):
        raise Conflict(
            f"{page.name} keeps its page as long as it is in the campaign. Empty its texts instead."
        )
    changed = f"Somebody has written on this page since you were shown it. {AGAIN}"
    seat.shown.require("versions", versions_of(page_view(seat, page)), changed)
    for model in (LoreTextRow, LoreNameRow):
        delete_matching(seat.db, model, page_id=page.id)
    delete_matching(seat.db, LorePageRow, id=page.id)


def versions_of(page: LorePage) -> list[str]:
    """What a removal is held to."""
    return [text.version for text in (page.public, page.rulers, page.gm) if text]


@campaign_command(Who.MEMBER, only_words=True)
def write_text(seat: Seat, page_id: str, readers: Readers, words: LoreWords) -> LorePage:
    page = _page_to_write(seat, page_id, readers)
    reign = reign_for(seat, page, readers)
    row = seat.db.get(LoreTextRow, (page.id, readers.value, reign))
    stored = row.text if row else ""
    reading = Reading(seat, [stored])
    source = reading.source(stored)
    if seat.shown.differs("version", version := version_of(seat, source, reign)) and words.text != source:
        told = "This text has changed since you were shown it, so yours was not saved."
        seat.shown.require("version", version, f"{told} Compare the two, and save again to replace it.")
    if words.text != source:
        keep_page(seat, page.id, page.kind, page.name, page.secret)
        _store(seat, page.id, readers, reign, reading.to_store(words.text, stored))
    return page_view(seat, page)


@campaign_query(Who.MEMBER)
def page_to_write(seat: Seat, page_id: str, readers: Readers) -> LorePage:
    return page_view(seat, _page_to_write(seat, page_id, readers))


@campaign_query(Who.MEMBER)
def preview(seat: Seat, words: LoreWords) -> LorePreview:
    return LorePreview(html=Reading(seat, [words.text]).html(words.text))


def _page_to_write(seat: Seat, page_id: str, readers: Readers) -> KnownPage:
    page = find_page(seat, page_id)
    if writes(seat, page, readers):
        return page
    if page.kind.free or readers is Readers.GM:
        seat.require_gm()
        raise Illegal(f"{page.name} has no rulers. Write its public text, or the one for the GMs.")
    whose = "rulers" if page.kind is PageKind.DOMAIN else "player"
    raise Forbidden(f"Only the {whose} of {page.name} and the GMs can write this.")


def _store(seat: Seat, page_id: str, readers: Readers, reign: int, text: str) -> None:
    if text:
        row = LoreTextRow(
            page_id=page_id,
            readers=readers.value,
            reign=reign,
            campaign_id=seat.campaign.id,
            serial=next_serial(seat.db, LoreTextRow, seat.campaign.id),
            author=seat.member.name,
            at=seat.now,
            links=as_links({name_key(name) for name in linked_names(text)}),
            plain=plain_words(text),
            text=text,
        )
        seat.db.merge(row)
    elif old := seat.db.get(LoreTextRow, (page_id, readers.value, reign)):
        seat.db.delete(old)
    seat.db.flush()


def _require_free_name(seat: Seat, name: str, page_id: str) -> None:
    """Only GMs name free pages, and they know of them all."""
    for other in all_matching(seat.db, LorePageRow, campaign_id=seat.campaign.id, name_key=name_key(name)):
        if other.id != page_id and PageKind(other.kind).free:
            raise Conflict(f"This campaign already has a page called {other.name}. Choose another name.")
