"""Roads that are built along a route of the map."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import ceil

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import listed
from domains.rules.realm.construction.catalogue import crewed_terms
from domains.rules.realm.construction.rules import ROAD
from domains.rules.realm.construction.state import DAYS_A_WEEK, Project, ProjectTerms
from domains.rules.realm.domain import Domain
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import Ground
from domains.rules.realm.rulebook import Rulebook


def road_terms(grid: Grid, route: Sequence[Hex], rules: Rulebook) -> ProjectTerms:
    """Ruling: a step that is no road yet costs a hex's width of road, on the ground of the hex entered."""
    building, miles = rules.construction, Counter[str]()
    for ground in _grounds_to_build_on(grid, route):
        miles[ground] += rules.realm.hex_miles
    if not miles:
        raise Illegal(
            "A road leads along all of this route already." if route[1:] else "A road needs two hexes."
        )
    grounds = [each.value for each in Ground if each in miles]
    stretches = {
        each: crewed_terms(ROAD, building.crewed[ROAD], each, miles[each], building) for each in grounds
    }
    weeks = sum(Fraction(it.price, building.weekly_rates[ground]) for ground, it in stretches.items())
    return replace(
        stretches[grounds[0]],
        price=min(sum(it.price for it in stretches.values()), limits.MONEY),
        work=DAYS_A_WEEK * ceil(weeks),
        material=listed(grounds),
        size=miles.total(),
        route=" ".join(map(str, route)),
    )


def _grounds_to_build_on(grid: Grid, route: Sequence[Hex]) -> Iterator[Ground]:
    grounds = {}
    for place in route:
        if place in grounds:
            raise Illegal(f"The route comes to hex {place} twice.")
        if not (ground := _ground_for_a_road(grid, place)):
            raise Illegal(f"No road can be built in hex {place}, for nobody can enter it.")
        grounds[place] = ground
    return (grounds[step[1]] for step in pairwise(route) if not all(map(grid.has_road, step)))


def _ground_for_a_road(grid: Grid, place: Hex) -> Ground | None:
    terrain = grid.terrain_at(place)
    return terrain.ground if terrain and terrain.ground is not Ground.NONE else None


def route_of(road: Project) -> list[Hex]:
    return list(map(Hex.named, (road.terms.route or "").split()))


def laid_on(grid: Grid | None, road: Project) -> list[Hex]:
    """Ruling: a finished road lies on those of its hexes that are still on the map, and can be entered."""
    return [each for each in route_of(road) if _ground_for_a_road(grid, each)] if grid else []


def finished_roads(before: Mapping[str, Domain], after: Mapping[str, Domain]) -> list[tuple[Domain, Project]]:
    begun = (
        (key, it.id)
        for key, domain in before.items()
        for it in domain.holdings.works.projects
        if it.terms.route
    )
    return [
        (after[key], it)
        for key, road in begun
        for it in after[key].holdings.works.structures
        if it.id == road
    ]
