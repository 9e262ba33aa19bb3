"""The map as the member knows it. Whatever a player is told of the map is made from this alone."""

from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownHexes, KnownMap
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.storage.queries.fog import load_known_hexes, load_known_map
from domains.storage.queries.map import find_map
from domains.storage.queries.matching import any_matching
from domains.storage.tables.map import MapRow

NO_MAP = "This campaign has no map. A GM can begin one."


def has_map(seat: Seat) -> bool:
    return any_matching(seat.db, MapRow, campaign_id=seat.campaign.id)


def map_row(seat: Seat) -> MapRow:
    if row := find_map(seat.db, seat.campaign.id):
        return row
    raise NotFound(NO_MAP)


def known_map(seat: Seat) -> KnownMap:
    if known := load_known_map(seat.db, seat.sight):
        return known
    raise NotFound(NO_MAP)


def known_hexes(seat: Seat) -> KnownHexes | None:
    """Quicker, for it has no texts, domains or lands. None if there is no map."""
    return load_known_hexes(seat.db, seat.sight)


def require_known_hexes(seat: Seat) -> KnownHexes:
    if known := known_hexes(seat):
        return known
    raise NotFound(NO_MAP)


def known_hex(seat: Seat, place: Hex | None) -> Hex | None:
    """The hex in which a domain stands, if the member may know that it does."""
    known = known_hexes(seat) if place else None
    return place if known and known.explored(place) else None
