"""Routes and their days, on the map as the member knows it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex, HexName, listed_hexes
from domains.rules.realm.map.routes import Route, router, times_along
from domains.rules.realm.map.speeds import Company, Traveller
from domains.rules.realm.marches.routing import engines_bar_the_way, way_of
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.map.known import require_known_hexes

Traced = Annotated[
    list[HexName], BeforeValidator(listed_hexes), Field(min_length=1, max_length=limits.TRACED_HEXES)
]


class Travellers(Request):
    who: Company = Company.ARMY
    mounted: bool = False
    """Everybody is."""
    engines: bool = False

    @property
    def traveller(self) -> Traveller:
        return Traveller(self.who, self.mounted, self.engines)


class RouteAsked(Travellers):
    start: HexName = Field(alias="from")
    to: HexName


class WayTraced(Travellers):
    hexes: Traced
    """In order. Two that do not touch are joined by a straight line."""


class RouteView(View):
    hexes: list[str]
    """In order, with both ends."""
    days: int
    """Days of rest included."""
    miles: int
    closes: int | None
    """How many closes after the one at which it leaves an army is fought. Null for a party."""


@campaign_query(Who.MEMBER)
def find_route(seat: Seat, asked: RouteAsked) -> RouteView:
    grid, start, goal = require_known_hexes(seat).grid, Hex.named(asked.start), Hex.named(asked.to)
    _require_known(seat, grid, [start, goal])
    if route := router(grid, asked.traveller).route(start, goal):
        return _view(seat, route, asked.who)
    why = engines_bar_the_way(grid, start, goal, asked.traveller)
    raise Illegal(f"No route {'leads' if seat.member.gm else 'is known'} from {start} to {goal}.{why}")


@campaign_query(Who.MEMBER)
def measure_way(seat: Seat, asked: WayTraced) -> RouteView:
    grid, hexes = traced_way(seat, asked.hexes)
    return _view(seat, Route(hexes, times_along(grid, hexes, asked.traveller)), asked.who)


def traced_way(seat: Seat, names: Sequence[str]) -> tuple[Grid, list[Hex]]:
    """The map that the member knows, and every hex of a way on it through these."""
    grid, points = require_known_hexes(seat).grid, list(map(Hex.named, names))
    _require_known(seat, grid, points)
    if (length := 1 + sum(grid.orientation.distance(*leg) for leg in pairwise(points))) > limits.TRACED_HEXES:
        raise Illegal(f"A traced way can have {limits.TRACED_HEXES:,} hexes, and this has {length:,}.")
    hexes = grid.orientation.through(points)
    _require_known(seat, grid, hexes)
    return grid, hexes


def _require_known(seat: Seat, grid: Grid, hexes: list[Hex]) -> None:
    for place in hexes:
        if place not in grid:
            raise Illegal(
                f"Hex {place} is not on the map{'' if seat.member.gm else ' as far as you know it'}."
            )


def _view(seat: Seat, route: Route, who: Company) -> RouteView:
    way = way_of(route, seat.rules)
    return RouteView(
        hexes=list(map(str, way.hexes)),
        days=way.days,
        miles=(len(way.hexes) - 1) * seat.rules.realm.hex_miles,
        closes=way.closes if who is Company.ARMY else None,
    )
