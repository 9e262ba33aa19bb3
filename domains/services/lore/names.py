"""Keeping the names that a page has borne, so that links outlast a rename and tell nobody of a secret one."""

from collections.abc import Collection
from typing import NamedTuple

from domains.rules.realm.domain import Domain
from domains.rules.realm.lore.pages import PageKind
from domains.services.core.seat import Seat
from domains.storage.queries.domains import name_key
from domains.storage.queries.rulers import load_players
from domains.storage.tables.characters import CharacterRow
from domains.storage.tables.lore import LoreNameRow, LorePageRow


class Called(NamedTuple):
    """A page's name at one moment."""

    name: str
    #: The players who know of the page. None for everybody.
    knowers: Collection[str] | None


def domain_called(seat: Seat, domain: Domain) -> Called:
    if not domain.hidden:
        return Called(domain.name, None)
    rulers = load_players(seat.db, "domain_id", [domain.id]).get(domain.id, {})
    return Called(domain.name, {*rulers, *domain.holdings.known_to})


def character_called(row: CharacterRow) -> Called:
    return Called(row.name, list(filter(None, [row.owner_id])) if row.hidden else None)


def keep_page(seat: Seat, page_id: str, kind: PageKind, name: str, secret: bool) -> None:
    """The row outlives a domain or a character, under the name that it last had here."""
    called = {"name": name, "name_key": name_key(name)}
    seat.db.merge(
        LorePageRow(id=page_id, campaign_id=seat.campaign.id, kind=kind.value, hidden=secret, **called)
    )
    seat.db.flush()


def note_rename(seat: Seat, page_id: str, kind: PageKind, before: Called, after: Called) -> None:
    """The new name is kept too, since an undo may take it back."""
    if before.name == after.name:
        return
    keep_page(seat, page_id, kind, after.name, after.knowers is not None)
    for name, knowers in (before, after):
        key = {"page_id": page_id, "name_key": name_key(name)}
        row = seat.db.get(LoreNameRow, key) or LoreNameRow(**key, campaign_id=seat.campaign.id, knower_ids="")
        if row.knower_ids is not None:
            row.knower_ids = (
                None if knowers is None else " ".join(sorted({*row.knower_ids.split(), *knowers}))
            )
        seat.db.add(row)
        seat.db.flush()
