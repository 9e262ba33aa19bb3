"""Revealing sites, hexes and the way to a domain."""

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import listed, plural
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.journal.wording import sites as words
from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.marches.routing import army_of, way_between
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.vocabulary import Reveal
from domains.rules.realm.sites.discovery import known_to_all, learners
from domains.rules.realm.sites.state import Site, SiteState

MOST_NAMED = 4


def reveal_on_the_map(scene: Scene, terms: Reveal) -> None:
    """Ruling: what a domain's rulers learn of the map goes into the shared fog, like all that they find."""
    grid, finder = _grid(scene), _finder_from_home(scene, terms) if terms.within else _finder(scene, terms)
    site = scene.site(terms.site_id) if terms.site_id else None
    hexes = _of_site(site, grid) if site else _hexes(scene, terms, grid)
    if finder and not learners(scene.world, finder):
        scene.clerk.note(finder, words.nobody_learns(finder.name))
    elif site and terms.rumour:
        if not spread_rumour(scene, site, finder):
            scene.clerk.note(None, words.heard_already(site.name))
    else:
        state = State.EXPLORED if site or terms.explored else State.SEEN
        scene.discoveries.append(Discovery(tuple(hexes), state, finder.id if finder else None))
        if site:
            scene.sites[site.id] = site.advanced(SiteState.FOUND)
        told = words.found(site.name, site.kind, site.hex.name) if site else _of_land(terms, hexes)
        _tell(scene, finder, told)


def show_the_way(scene: Scene, goal: Domain, terms: Reveal) -> None:
    """Ruling: it is the quickest for an army on foot with no engines. With none, only the goal is shown."""
    grid, finder, home, clerk = _grid(scene), _finder(scene, terms), scene.subject, scene.clerk
    if not (goal.hex and goal.hex in grid):
        raise Illegal(f"{goal.name} is not on the map, so there is no way there to reveal.")
    if finder and not learners(scene.world, finder):
        clerk.note(finder, words.nobody_learns(finder.name))
        return
    start, on_foot = home.hex if home and home.id != goal.id else None, army_of((), (), clerk.rules)
    way = way_between(grid, start, goal.hex, on_foot, clerk.rules) if start else None
    scene.discoveries.append(Discovery((goal.hex,), State.EXPLORED, finder.id if finder else None))
    # Everybody is not told the days, since the line does not say from where.
    told = words.domain_located(goal.mention, goal.hex.name, way.days if way and finder else None)
    _tell(scene, finder, told, goal)
    if home and way:
        walker = _finder_from_home(scene, terms)
        if not walker or learners(scene.world, walker):
            scene.discoveries.append(Discovery(way.hexes, State.SEEN, walker.id if walker else None))
        if not finder:
            clerk.note(home, words.way_shown(home.name, goal.name, home.hidden))
    elif start:
        clerk.note(home, words.no_way_to_show(goal.name))


def _grid(scene: Scene) -> Grid:
    if (grid := scene.world.grid) is None:
        raise Illegal("This campaign has no map on which to reveal anything.")
    return grid


def _finder(scene: Scene, terms: Reveal) -> Domain | None:
    return None if scene.is_public(terms.to) else scene.domain


def _finder_from_home(scene: Scene, terms: Reveal) -> Domain | None:
    """Ruling: the land around a hidden domain, or a way from it, would betray it. Only its rulers get it."""
    return scene.domain if scene.domain.hidden else _finder(scene, terms)


def spread_rumour(scene: Scene, site: Site, hearer: Domain | None) -> bool:
    """To a domain's rulers, or with None to everybody. Returns whether that is news to any of them."""
    to_all = hearer is None or known_to_all(scene.world, hearer, scene.clerk)
    heard = site.heard_of(learners(scene.world, hearer) if hearer and not to_all else None)
    if site.rumoured or heard == site:
        return False
    scene.sites[site.id] = heard
    _tell(scene, hearer, words.rumoured(site.name, site.kind, site.hex.name))
    return True


def _tell(scene: Scene, finder: Domain | None, told: Told, other: Domain | None = None) -> None:
    """Everybody is told once, since a line for each domain would count the hidden ones."""
    if finder:
        scene.clerk.note(finder, told, other=other)
    elif told.text not in scene.told_to_all:
        scene.told_to_all |= {told.text}
        scene.clerk.note(None, told, Audience.PUBLIC, other=other)


def _of_site(site: Site, grid: Grid) -> list[Hex]:
    if site.hex not in grid:
        raise Illegal(f"{site.name} lies in hex {site.hex}, which is not on the map.")
    return [site.hex]


def _hexes(scene: Scene, terms: Reveal, grid: Grid) -> list[Hex]:
    if terms.within:
        home = scene.domain
        if not (home.hex and home.hex in grid):
            raise Illegal(f"{home.name} is not on the map, so there is no land around it to reveal.")
        return [each for each in grid.orientation.within(home.hex, terms.within) if each in grid]
    hexes = list(dict.fromkeys(map(Hex.named, terms.hexes or ())))
    if off := next((each for each in hexes if each not in grid), None):
        raise Illegal(f"The map has no hex {off}.")
    return hexes


def _of_land(terms: Reveal, hexes: list[Hex]) -> Told:
    if terms.within:
        around = "the next hexes" if terms.within == 1 else f"{terms.within} hexes"
        return words.land_revealed(f"the country for {around} around", terms.explored)
    names = [each.name for each in hexes]
    if names[MOST_NAMED:]:
        names[MOST_NAMED - 1 :] = [plural(len(names) - MOST_NAMED + 1, "other")]
    return words.land_revealed(f"{'hexes' if hexes[1:] else 'hex'} {listed(names)}", terms.explored)
