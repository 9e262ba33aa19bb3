"""The hex in which a domain stands."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording import map as words
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, HexName
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command
from domains.services.map.known import known_hex
from domains.services.map.watches import keep_watch
from domains.storage.queries.map import load_grid


class Placement(Request):
    hex: HexName | None
    """Null takes the domain off the map."""


class PlacedDomain(View):
    id: str
    name: str
    hex: str | None
    text: str


def require_hex(grid: Grid | None, place: Hex) -> None:
    """Only for a GM, since it tells what the map has."""
    if grid is None:
        raise Illegal("This campaign has no map, so a domain can have no hex. Begin a map first.")
    if place not in grid:
        raise Illegal(f"The map has no hex {place}.")


def hex_for(seat: Seat, name: str | None) -> Hex | None:
    """The hex that a GM asks for."""
    if place := Hex.named(name) if name else None:
        require_hex(load_grid(seat.db, seat.campaign.id), place)
    return place


def with_hex(seat: Seat, domain: Domain, name: str | None, reason: str = "") -> Domain:
    """What a GM's choice makes of the domain. Call ``keep_watch`` once it is stored."""
    now = known_hex(seat, domain.hex)
    typed, stands = {"hex": name or ""}, {"hex": now.name if now else ""}
    moved = seat.shown.edits(typed, stands, lambda *_: words.placed(domain.name, stands["hex"]).text)
    if not moved or (place := hex_for(seat, name)) == domain.hex:
        return domain
    seat.clerk.note(domain, words.placed(domain.name, name), reason=reason)
    return replace(domain, hex=place)


@domain_command(Who.GM)
def place_domain(seat: Seat, before: Domain, placement: Placement) -> PlacedDomain:
    domain = seat.save(before, with_hex(seat, before, placement.hex))
    keep_watch(seat, [domain.id])
    place = domain.hex.name if domain.hex else None
    return PlacedDomain.copied_from(domain, hex=place, text=words.placed(domain.name, place).text)
