"""Pricing a road along a route that the member knows, and putting it on the map."""

from collections.abc import Iterable

from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.roads import laid_on, road_terms, route_of
from domains.rules.realm.construction.rules import ROAD
from domains.rules.realm.construction.state import Project, ProjectTerms
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.wording import construction
from domains.rules.realm.map.hexes import Hex
from domains.services.construction.requests import Design
from domains.services.core.seat import Seat
from domains.services.map.known import has_map, known_hexes
from domains.services.map.routes import traced_way
from domains.storage.queries.map import load_grid


def terms_along_route(seat: Seat, design: Design) -> ProjectTerms:
    if design.structure.casefold() != ROAD:
        raise Illegal("Only a road is built along a route. Leave the route out.")
    if design.material or design.size:
        raise Illegal("A road takes its ground and its miles from its route. Leave both out.")
    if not has_map(seat):
        raise Illegal("This campaign has no map, so give the road’s ground and miles in place of a route.")
    return road_terms(*traced_way(seat, design.route), seat.rules)


def known_route(seat: Seat, domain: Domain, road: Project) -> list[str]:
    """Open books do not show it, for it would tell where the domain lies."""
    known = known_hexes(seat) if road.terms.route and seat.sight.rules_over(domain) else None
    return [each.name for each in route_of(road) if each in known.grid] if known else []


def hexes_of_finished(seat: Seat, roads: Iterable[tuple[Domain, Project]]) -> list[Hex]:
    """Those that are to get a road. The report tells of any that the map no longer has room for."""
    hexes = []
    for domain, road in roads:
        hexes += (laid := laid_on(load_grid(seat.db, seat.campaign.id), road))
        if laid != route_of(road):
            seat.clerk.note(domain, construction.road_cut_short(road.name))
    return hexes
