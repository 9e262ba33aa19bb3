"""What the import of a map reads and remembers."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlmodel import Session

from domains.rules.realm.map.hexes import Hex
from domains.storage.bulk import delete_rows, plain_rows, upsert_rows
from domains.storage.queries.domains import DOMAINS, of_campaign
from domains.storage.queries.map import HEX_TEXTS, TextPart
from domains.storage.queries.matching import all_matching
from domains.storage.queries.sites import CHANGES, SITES
from domains.storage.tables.base import table_of
from domains.storage.tables.map_imports import MapWordRow, RemovedSiteRow
from domains.storage.tables.marches import MarchRow

WORDS, _MARCHES = table_of(MapWordRow), table_of(MarchRow)


def load_words(db: Session, campaign_id: str) -> dict[str, str]:
    return {row.word: row.meaning for row in all_matching(db, MapWordRow, campaign_id=campaign_id)}


def store_words(db: Session, campaign_id: str, meanings: Mapping[str, str | None]) -> None:
    """A word with no meaning is forgotten."""
    said = [(campaign_id, word, meaning) for word, meaning in meanings.items() if meaning]
    upsert_rows(db, WORDS, ("campaign_id", "word", "meaning"), said)
    forgotten = [(campaign_id, word) for word, meaning in meanings.items() if not meaning]
    delete_rows(db, WORDS, ("campaign_id", "word"), forgotten)


def imported_texts(db: Session, campaign_id: str) -> set[TextPart]:
    """Those that came from a file, and that no GM has changed."""
    query = select(*HEX_TEXTS.c["hex", "part"]).filter_by(campaign_id=campaign_id, as_imported=True)
    return {(Hex.named(name), part) for name, part in plain_rows(db, query)}


def untouched_sites(db: Session, campaign_id: str) -> set[str]:
    """The ids of those that came from a file, and that neither a GM nor play has touched."""
    changed = select(CHANGES.c.site_id).filter_by(campaign_id=campaign_id)
    marched_on = select(_MARCHES.c.site_id).filter_by(campaign_id=campaign_id)
    touched = {*db.scalars(changed), *db.scalars(marched_on)}
    return set(db.scalars(select(SITES.c.id).filter_by(campaign_id=campaign_id, as_imported=True))) - touched


def removed_sites(db: Session, campaign_id: str) -> set[str]:
    """What each was in its file."""
    return {row.imported_as for row in all_matching(db, RemovedSiteRow, campaign_id=campaign_id)}


def hexes_of_domains(db: Session, campaign_id: str) -> list[tuple[str, str, str | None]]:
    """The id, name and hex of each, in order of name."""
    query = select(*DOMAINS.c["id", "name", "hex"]).where(of_campaign(campaign_id))
    return [(key, name, place) for key, name, place in plain_rows(db, query.order_by(DOMAINS.c.name_key))]


def ways_of_marches(db: Session, campaign_id: str) -> list[tuple[str, list[Hex]]]:
    """The hexes of each that is on the map, after its domain's name."""
    query = select(DOMAINS.c.name, _MARCHES.c.route).join(_MARCHES, _MARCHES.c.domain_id == DOMAINS.c.id)
    query = query.where(of_campaign(campaign_id), _MARCHES.c.route.is_not(None)).order_by(DOMAINS.c.name_key)
    return [(name, list(map(Hex.named, route.split()))) for name, route in plain_rows(db, query)]
