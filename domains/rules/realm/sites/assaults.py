"""The armies that reach a site in a close."""

from collections import defaultdict
from dataclasses import replace

from domains.rules.realm.battles.clash import Clash, Stakes
from domains.rules.realm.journal.wording import sites as words
from domains.rules.realm.marches.war import Route, War
from domains.rules.realm.sites.discovery import reached
from domains.rules.realm.sites.garrisons import after_battle, force_of
from domains.rules.realm.sites.state import Site
from domains.rules.realm.world import World


def assault_sites(world: World, war: War) -> World:
    """Every site's first attacker fights at the same moment, then every second one, and so on."""
    queues, sites = defaultdict[str, list[Route]](list), dict(world.sites)
    for route in war.arrivals():
        queues[route[1]].append(route)
        for share in war.columns(route):
            world = reached(world, sites[route[1]], share.domain)
    waiting = [war.in_order_of_arrival(routes) for _, routes in sorted(queues.items())]
    while waiting:
        for fought in war.fight([_assault(war, routes.pop(0), sites) for routes in waiting]):
            site = sites[fought.clash.site_id or ""]
            sites[site.id] = after_battle(world, site, war.domains, fought, war.clerk, war.log)
        waiting = [routes for routes in waiting if routes]
    return replace(world, sites=sites)


def _assault(war: War, route: Route, sites: dict[str, Site]) -> Clash | None:
    site = sites[route[1]]
    if site.cleared:
        for share in war.columns(route):
            war.clerk.note(share.domain, words.found_cleared(site.name))
        return None
    clash = war.drawn_up(Stakes.CLEAR, route, force_of(site))
    return clash and replace(clash, site_id=site.id)
