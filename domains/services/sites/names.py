"""The names that lead to a site. A former one still does, but only for those who knew the site by it."""

from collections.abc import Collection

from domains.rules.realm.sites.state import Site
from domains.services.core.seat import Seat
from domains.services.sites.known import known_sites, sites_in_sight
from domains.storage.queries.domains import name_key
from domains.storage.queries.matching import all_matching
from domains.storage.queries.members import load_member
from domains.storage.queries.sight import Sight
from domains.storage.queries.sites import former_site_names, site_names
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.sites import SiteNameRow


def sites_called(seat: Seat, keys: Collection[str]) -> dict[str, Site]:
    """The site that each name leads to. Today's names come before former ones, and namesakes go by hex."""
    if not keys:
        return {}
    present = [(name_key(name), site_id) for site_id, name in site_names(seat.db, seat.campaign.id).items()]
    former = former_site_names(seat.db, seat.sight)
    bearers = [(key, site_id) for key, site_id in (*present, *former) if key in keys]
    sites = known_sites(seat, [site_id for _, site_id in bearers])
    found = [(key, sites[site_id]) for key, site_id in bearers if site_id in sites]
    return dict(sorted(found, key=lambda it: (it[0] != name_key(it[1].name), it[1].hex, it[1].id))[::-1])


def names_of_site(seat: Seat, site: Site) -> set[str]:
    """The keys of those that lead to it."""
    former = (key for key, site_id in former_site_names(seat.db, seat.sight) if site_id == site.id)
    return {key for key, it in sites_called(seat, {name_key(site.name), *former}).items() if it.id == site.id}


def keep_former_name(seat: Seat, site: Site) -> None:
    """Call it before the site is changed."""
    key = {"site_id": site.id, "name_key": name_key(site.name)}
    row = seat.db.get(SiteNameRow, key) or SiteNameRow(**key, campaign_id=seat.campaign.id, knower_ids="")
    if row.knower_ids is not None:
        knowers = _knowers(seat, site)
        row.knower_ids = None if knowers is None else " ".join(sorted({*row.knower_ids.split(), *knowers}))
    seat.db.add(row)


def _knowers(seat: Seat, site: Site) -> list[str] | None:
    """The ids of the players who know of it. None for everybody."""
    db, here = seat.db, seat.campaign.id
    if sites_in_sight(db, Sight.public(here), [site.id]):
        return None
    return [
        row.id
        for row in all_matching(db, MemberRow, campaign_id=here, gm=False)
        if (player := load_member(db, here, row.id))
        and sites_in_sight(db, Sight(here, open_books=False, member=player), [site.id])
    ]
