"""The sites as a member knows them. Whatever a player is told of a site is made from this alone."""

from collections.abc import Collection
from dataclasses import replace

from domains.rules.realm.map.known import KnownHexes
from domains.rules.realm.sites.state import Site, SiteState
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.map.marks import Mark
from domains.storage.database import Session
from domains.storage.queries.fog import load_known_hexes
from domains.storage.queries.map import load_grid
from domains.storage.queries.sight import Sight
from domains.storage.queries.sites import load_sites

NO_SUCH_SITE = "There is no such site."


def known_sites(seat: Seat, ids: Collection[str] | None = None, **cells: str) -> dict[str, Site]:
    """By id, in order of name: those with these ids and cells, such as a ``hex``, or all."""
    return sites_in_sight(seat.db, seat.sight, ids, **cells)


def sites_in_sight(
    db: Session, sight: Sight, ids: Collection[str] | None = None, **cells: str
) -> dict[str, Site]:
    sites = load_sites(db, sight.campaign_id, ids, **cells)
    if sight.member.gm or not sites:
        return sites
    grid, known = load_grid(db, sight.campaign_id), load_known_hexes(db, sight)
    if not (grid and known):
        return {}
    seen = (as_known(site, known, sight.member.id) for site in sites.values() if site.hex in grid)
    return {site.id: site for site in seen if site}


def as_known(site: Site, known: KnownHexes, player_id: str | None) -> Site | None:
    """It has no hoard, and a garrison only if that is shown. Never store it."""
    if not (state := site.known_as(player_id, explored=known.explored(site.hex))):
        return None
    face = Site(site.id, site.name, site.kind, site.hex, state)
    shown = site.garrison_shown and state is SiteState.FOUND
    return replace(face, garrison=site.garrison, garrison_shown=True) if shown else face


def find_site(seat: Seat, site_id: str) -> Site:
    if site := known_sites(seat, [site_id]).get(site_id):
        return site
    raise NotFound(NO_SUCH_SITE)


def site_marks(seat: Seat, known: KnownHexes) -> list[Mark]:
    """A player's rumour may lie outside the grid that they know."""
    return [
        Mark("site", it.id, it.hex, it.name, it.kind.value, it.state.value)
        for it in known_sites(seat).values()
        if not seat.member.gm or it.hex in known.grid
    ]
