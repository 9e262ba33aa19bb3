"""Putting a whole map in place."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.realm.journal.wording import map as words
from domains.rules.realm.map.grid import Grid, HexText, require_size
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import STANDARD
from domains.services.core.seat import Seat
from domains.services.map.watches import keep_watch
from domains.storage.queries import map as stored
from domains.storage.queries.matching import delete_matching
from domains.storage.tables.map import MapRow, StrokeRow


def replace_map(seat: Seat, grid: Grid, texts: Mapping[Hex, HexText] | None = None) -> None:
    """Domains stay, as do what players know, the GM's own terrains and each part of a text not given."""
    require_size(grid.count, grid.columns, grid.rows, grid.origin)
    db, key = seat.db, seat.campaign.id
    old = stored.find_map(db, key)
    row = old or MapRow(campaign_id=key, orientation="", terrains="[]", edition="", revision="")
    names = {each.name for each in grid.terrains}
    terrains = [*grid.terrains, *(each for each in stored.terrains_of(row) if each.name not in names)]
    stored.set_terrains(row, terrains[: len(STANDARD) + limits.OWN_TERRAINS])
    stored.store_grid(db, row, grid)
    delete_matching(db, StrokeRow, campaign_id=key)
    if texts:
        before = stored.load_texts(db, key)
        stored.store_texts(db, row, before, {at: _over(before.get(at), new) for at, new in texts.items()})
    seat.clerk.note(None, (words.replaced if old else words.begun)(grid.count))
    keep_watch(seat)


def _over(old: HexText | None, new: HexText) -> HexText:
    given = {part: text for part in stored.TEXT_PARTS if (text := getattr(new, part))}
    return replace(old, **given) if old else new
