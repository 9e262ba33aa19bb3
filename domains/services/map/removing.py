"""A campaign goes on without its map."""

from dataclasses import replace

from domains.rules.realm.journal.wording import map as words
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command
from domains.services.map.known import map_row
from domains.storage.queries.domains import PLACED, load_domains, of_campaign, store_changes
from domains.storage.queries.map_imports import untouched_sites
from domains.storage.queries.matching import delete_matching
from domains.storage.queries.sites import delete_sites
from domains.storage.tables.map import HexTextRow, PatchRow, StrokeRow
from domains.storage.tables.map_imports import RemovedSiteRow
from domains.storage.tables.map_pictures import PictureRow


@campaign_command(Who.GM)
def remove_map(seat: Seat) -> None:
    """No undo brings it back.

    Its texts and picture go too, and all that players know, the domains' hexes and a file's untouched sites.
    """
    db, key, row = seat.db, seat.campaign.id, map_row(seat)
    seat.shown.require("edition", row.edition, f"The map has changed since you were shown it. {AGAIN}")
    placed = load_domains(db, of_campaign(key), PLACED, whole=set())
    store_changes(db, key, placed, {it.id: replace(it, hex=None) for it in placed.values()})
    delete_sites(db, untouched_sites(db, key))
    for table in (StrokeRow, HexTextRow, PatchRow, PictureRow, RemovedSiteRow):
        delete_matching(db, table, campaign_id=key)
    db.delete(row)
    db.flush()
    seat.clerk.note(None, words.removed(len(placed)))
