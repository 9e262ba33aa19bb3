"""Each kind of text that is searched: its words as the member gets them, and where it stands."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import urlencode

from domains.rules.realm.journal.wording.chronicle import byline
from domains.rules.realm.lore.markdown import plain_words
from domains.rules.realm.lore.pages import Readers, title_of
from domains.rules.realm.map.hexes import Hex
from domains.services.gazette.issues import causes_to_set_aside
from domains.services.sites.known import sites_in_sight
from domains.storage.database import Session
from domains.storage.queries import search, search_index
from domains.storage.queries.chronicle import readable_notes
from domains.storage.queries.expeditions import readable_expeditions
from domains.storage.queries.fog import load_known_map
from domains.storage.queries.lore import known_page
from domains.storage.queries.search import Readable
from domains.storage.queries.sight import Sight


class Among(StrEnum):
    """The groups of results, in their order."""

    NAMES = "names"
    LORE = "lore"
    HEXES = "hexes"
    SITES = "sites"
    EXPEDITIONS = "expeditions"
    GAZETTES = "gazettes"
    NOTES = "notes"
    LETTERS = "letters"
    PETITIONS = "petitions"
    EVENTS = "events"


class Found(NamedTuple):
    """Only ``text`` is searched."""

    title: str
    #: What it is, where the title and the group do not say.
    remark: str
    month: int | None
    text: str
    #: Of its page. It follows the campaign's.
    path: str


def _in_month(month: int, **more: str) -> str:
    return urlencode({"from_month": month, "to_month": month, **more})


def _event(sight: Sight, row: Any) -> Found:
    home = f"/domains/{row.domain_id}" if row.domain else ""
    text = f"{sight.worded(row.text, row)}\n{row.reason}"
    path = f"{home}/events?{_in_month(row.month, kind=row.kind)}"
    return Found(row.domain or "The campaign", "Undone" if row.undone else "", row.month, text, path)


def _note(_: Sight, row: Any) -> Found:
    title = byline(row.actor, row.domain)
    return Found(title, "", row.month, row.text, f"/notes?{_in_month(row.month)}#{row.id}")


def _lore(_: Sight, row: Any) -> Found:
    page, readers = known_page(row[1:]), Readers(row.readers)
    secret = "Secret" if page.secret and page.theirs else ""
    remark = secret if readers is Readers.PUBLIC else title_of(page.kind, readers)
    return Found(page.name, remark, None, row.plain, f"/lore/{page.id}#{readers}")


def _site(sight: Sight, row: Any) -> Found:
    text = _written(sight, row.name, row.text, row.gm_text)
    return Found(row.name, f"{row.kind.title()} in hex {row.hex}", None, text, f"/sites/{row.id}")


def _known_sites(db: Session, sight: Sight, rows: Sequence[Any]) -> Sequence[Any]:
    known = sites_in_sight(db, sight, [row.id for row in rows])
    return [row for row in rows if row.id in known]


def _expedition(sight: Sight, row: Any) -> Found:
    remark = "Undone" if row.undone else "Taken back" if row.withdrawn else ""
    text = _written(sight, row.title, row.report, row.gm_text)
    return Found(row.title, remark, row.month, text, f"/expeditions/{row.id}")


def _written(sight: Sight, name: str, text: str, gm_text: str) -> str:
    return "\n".join([name, plain_words(text), plain_words(gm_text) if sight.member.gm else ""])


class _HexHit(NamedTuple):
    serial: int
    found: Found


def _known_hexes(db: Session, sight: Sight, rows: Sequence[Any]) -> Sequence[_HexHit]:
    known, hits = load_known_map(db, sight) if rows else None, []
    for row in rows:
        if known and (words := known.texts.get(Hex.named(row.hex))) and (text := getattr(words, row.part)):
            title = f"{words.name} (hex {row.hex})" if words.name else f"Hex {row.hex}"
            remark = {"gm_text": "For the GMs", "rumour": "Rumour"}.get(row.part, "")
            hits.append(_HexHit(row.serial, Found(title, remark, None, text, f"/map?hex={row.hex}")))
    return hits


def _gazette(_: Sight, row: Any) -> Found:
    text = f"{row.headline}\n{row.text}"
    return Found(row.headline, "Held" if row.held else "", row.month, text, f"/gazette?month={row.month}")


def _not_set_aside(db: Session, sight: Sight, rows: Sequence[Any]) -> Sequence[Any]:
    months = [row.month for row in rows] or [0]
    causes = causes_to_set_aside(db, sight.campaign_id, rows, range(min(months), max(months) + 1))
    return [row for row in rows if row.month not in causes]


def _letter(_: Sight, row: Any) -> Found:
    between = f"From {getattr(row, 'from')} to {row.to}"
    return Found(
        row.subject or "A letter", between, row.month, row.text, f"/letters/{row.id}#letter-{row.place}"
    )


def _petition(_: Sight, row: Any) -> Found:
    title = f"Petition of {row.domain or row.writer}"
    return Found(title, "", row.month, row.text, f"/petitions/{row.id}#message-{row.place}")


TEXTS: dict[Among, tuple[Readable, Callable[[Sight, Any], Found]]] = {
    Among.LORE: (Readable(search_index.OF_LORE, search.lore), _lore),
    Among.HEXES: (Readable(search_index.OF_HEXES, search.hexes, _known_hexes), lambda _, hit: hit.found),
    Among.SITES: (Readable(search_index.OF_SITES, search.sites, _known_sites), _site),
    Among.EXPEDITIONS: (Readable(search_index.OF_EXPEDITIONS, readable_expeditions), _expedition),
    Among.GAZETTES: (Readable(search_index.OF_GAZETTES, search.gazettes, _not_set_aside), _gazette),
    Among.NOTES: (Readable(search_index.OF_NOTES, readable_notes), _note),
    Among.LETTERS: (Readable(search_index.OF_LETTERS, search.letters), _letter),
    Among.PETITIONS: (Readable(search_index.OF_PETITIONS, search.petitions), _petition),
    Among.EVENTS: (Readable(search_index.OF_EVENTS, search.events), _event),
}
