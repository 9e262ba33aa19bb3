"""The map, as the draws ask about it."""

from domains.rules.realm.events.wilds import NO_WILDS, Wilds
from domains.services.core.seat import Seat
from domains.storage.queries.map import load_grid
from domains.storage.queries.sites import load_lairs


def wilds_of(seat: Seat) -> Wilds:
    db, key = seat.db, seat.campaign.id
    grid = load_grid(db, key)
    return Wilds(grid, load_lairs(db, key).values()) if grid else NO_WILDS
