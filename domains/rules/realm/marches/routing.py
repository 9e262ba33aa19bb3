"""The way that a march takes over the map, and what becomes of it when the map changes."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Unit
from domains.rules.characters.systems.itdr.kit import outfit
from domains.rules.realm.domain import Domain
from domains.rules.realm.map.grid import Grid, as_array
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.routes import Route, router, times_along
from domains.rules.realm.map.speeds import Company, Traveller, in_days
from domains.rules.realm.map.terrains import Ground
from domains.rules.realm.map.ways import Way
from domains.rules.realm.marches.state import March, MarchStage
from domains.rules.realm.marches.troops_and_engines import units_of
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.world import World


def army_of(units: Collection[Unit], engines: Iterable[object], rules: Rulebook) -> Traveller:
    """Ruling: characters keep pace with their troops, so only the units need horses."""
    if any(engines):
        return Traveller(Company.ARMY, engines=True)
    return Traveller(Company.ARMY, bool(units) and all(outfit(it.kit, rules.war.kit).mounted for it in units))


def way_of(route: Route, rules: Rulebook) -> Way:
    return Way(tuple(route.hexes), tuple(in_days(route.times, rules.realm.hex_miles)), rules.realm.march_days)


def way_between(grid: Grid, start: Hex, goal: Hex, army: Traveller, rules: Rulebook) -> Way | None:
    route = router(grid, army).route(start, goal)
    return route and way_of(route, rules)


def engines_bar_the_way(grid: Grid, start: Hex, goal: Hex, traveller: Traveller) -> str:
    """A sentence for the refusal of a route, if there would be one without engines."""
    if traveller.engines and router(grid, replace(traveller, engines=False)).route(start, goal):
        return " There is one without engines, which enter difficult ground only by road."
    return ""


def on_way(march: March, way: Way) -> March:
    return replace(march, way=way, travel=way.closes)


def way_as_it_leaves(
    home: Domain, march: March, goal: Hex | None, world: World, rules: Rulebook
) -> Way | None:
    """Ruling: it keeps the way that was shown while that is open, and otherwise takes the quickest.

    Either is on the map as whoever gave the order knows it, and at the pace of the troops as they are now.
    """
    known = world.known_maps.get(march.ordered_by or "")
    grid = known.grid if known else world.grid
    if not (grid and home.hex and goal and march.way):
        return None
    hexes, army = march.way.hexes, army_of(units_of(home, march), march.engines, rules)
    if known and goal != hexes[-1] and not (march.site or known.explored(goal)):
        return None
    way = None
    if (hexes[0], hexes[-1]) == (home.hex, goal):
        with suppress(Illegal):
            way = way_of(Route(list(hexes), times_along(grid, hexes, army)), rules)
    way = way or way_between(grid, home.hex, goal, army, rules)
    return way if way and way.closes <= limits.TRAVEL_MONTHS else None


def covered(was: March, march: March, month: int) -> Sequence[Hex]:
    """The hexes over which it goes in that month's close, from where it stood. It ``was`` so before."""
    if not (march.way and march.away):
        return ()
    hexes, start, end = march.way.hexes, was.place(month), march.place(month + 1)
    if march.due_by(month):
        end = 0 if march.stage is MarchStage.RETURNING else len(hexes) - 1
    return hexes[start : end + 1] if start <= end else hexes[end : start + 1][::-1]


def can_be_crossed(grid: Grid | None, hexes: Sequence[Hex]) -> bool:
    if grid is None:
        return False
    codes = grid.terrain[grid.cells(*as_array(hexes).T)].tolist()
    return len(codes) == len(hexes) and all(
        grid.terrains[it - 1].ground is not Ground.NONE for it in set(codes)
    )
