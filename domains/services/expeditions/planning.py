"""What an expedition's form offers, and what a traced way would bring."""

from collections.abc import Sequence

from domains.rules.realm.map.fog import State
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import Ground
from domains.rules.realm.sites.expeditions import PARTY, Account, days_of
from domains.services.characters.finding import labels_of
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.expeditions.reading import find_expedition
from domains.services.expeditions.requests import Way
from domains.services.map.known import known_map
from domains.services.members.membership import current_members
from domains.services.sites.known import known_sites
from domains.services.sites.reading import SiteView, site_views
from domains.storage.queries import expeditions as stored
from domains.storage.queries.characters import known_faces
from domains.storage.queries.domains import ACTIVE, names_by_id
from domains.storage.queries.rulers import has_ruler


class WayPreview(View):
    days: int
    hexes: int
    """How many different ones it crosses."""
    unexplored: int
    """Of those, how many the players have yet to explore."""
    over_water: bool
    """It counts as clear ground."""
    sites: list[SiteView]
    """In the order in which the way meets them."""


class ExpeditionChoices(View):
    characters: dict[str, str]
    """The players' living ones, and any who went, by id."""
    other_characters: dict[str, str]
    payees: dict[str, str]
    """The party, the players' domains and characters, and any that it has paid."""
    players: dict[str, str] | None
    """Null unless each has their own fog."""
    start: str | None
    """Where the last expedition set out."""
    ticked: list[SiteView]
    hoards_taken: dict[str, int]
    """By site, what it has taken already."""


@campaign_query(Who.GM)
def trace_way(seat: Seat, asked: Way) -> WayPreview:
    known, way = known_map(seat), list(map(Hex.named, asked.way))
    grid, crossed = known.grid, {place: at for at, place in enumerate(dict.fromkeys(way))}
    days = days_of(grid, way, asked.mounted, seat.rules.realm.hex_miles)
    along = sorted(
        (it for it in known_sites(seat).values() if it.hex in crossed), key=lambda it: crossed[it.hex]
    )
    return WayPreview(
        days=days,
        hexes=len(crossed),
        unexplored=sum(int(known.found[grid.cell(place)]) < State.EXPLORED.level for place in crossed),
        over_water=any(it and it.ground is Ground.NONE for it in map(grid.terrain_at, crossed)),
        sites=site_views(seat, along),
    )


@campaign_query(Who.GM)
def expedition_choices(seat: Seat, expedition_id: str | None, site_ids: Sequence[str]) -> ExpeditionChoices:
    """For a new one, or to correct this one. The sites are those that the form has ticked."""
    it = find_expedition(seat, expedition_id) if expedition_id else None
    account, cast = it.account if it else Account(), {row.id: row for row in known_faces(seat.db, seat.sight)}
    labels = labels_of(seat, {key: row.name for key, row in cast.items()})
    usual = {key: labels[key] for key, row in cast.items() if row.owner_id and not row.dead}
    usual |= {each.id: labels.get(each.id, each.name) for each in account.characters}
    payees = {PARTY: "The party, in equal shares"} | names_by_id(seat.db, has_ruler(seat.campaign.id), ACTIVE)
    paid = {haul.to.id: haul.to.name for haul in account.hauls if haul.to and haul.to.id not in payees}
    own_fog = it.reader_ids is not None if it and it.stands else seat.rules.realm.fog == "own"
    last = stored.load_expeditions(seat.db, seat.sight, stored.STANDS, limit=1)
    return ExpeditionChoices(
        characters=usual,
        other_characters={key: labels[key] for key in cast if key not in usual},
        payees=payees | paid | usual,
        players={each.id: each.name for each in current_members(seat) if not each.gm} if own_fog else None,
        start=last[0].account.way[0] if last else None,
        ticked=site_views(seat, list(known_sites(seat, site_ids).values())),
        hoards_taken={each.site.id: each.hoard for each in account.finds} if it and it.stands else {},
    )
