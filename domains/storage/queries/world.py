"""Reading and writing the world, whole or around a few domains."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from sqlmodel import Session

from domains.rules.realm.army.state import Offer
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.map.known import KnownHexes
from domains.rules.realm.sites.at_stake import sites_at_stake
from domains.rules.realm.world import World
from domains.storage.bulk import delete_among
from domains.storage.queries.allies import players_of_exiles
from domains.storage.queries.characters import hurt_characters, load_characters, store_characters
from domains.storage.queries.domains import (
    campaign_of,
    load_campaign_domains,
    load_domains,
    store_changes,
    with_ids,
)
from domains.storage.queries.fog import load_known_hexes
from domains.storage.queries.map import load_grid
from domains.storage.queries.matching import all_matching
from domains.storage.queries.members import load_member
from domains.storage.queries.orders import ORDERS, load_orders
from domains.storage.queries.rulers import load_players, store_players
from domains.storage.queries.sieges import store_ended_sieges
from domains.storage.queries.sight import Sight
from domains.storage.queries.sites import load_lairs, load_sites, store_sites
from domains.storage.queries.things import Scope, read_shared, store_shared
from domains.storage.tables.accounts import MemberRow


def load_world(db: Session, campaign_id: str) -> World:
    """Of the characters, a close can touch only the hurt and those of a domain that an army marches on.

    It has no sites. ``with_sites_at_stake`` adds those.
    """
    shared, _ = read_shared(db, scope := ("campaign_id", [campaign_id]))
    domains = load_campaign_domains(db, campaign_id)
    targets = {march.target_id for domain in domains.values() for march in domain.holdings.marches}
    targets.update(it.target_id for domain in domains.values() if (it := domain.holdings.drawn_march))
    exiled = [domain for domain in domains.values() if domain.holdings.exiles]
    targets.update(domain.id for domain in exiled)
    characters, thrones = load_characters(db, [*hurt_characters(db, campaign_id), *targets])
    at_war = targets or any(domain.holdings.revolts for domain in domains.values())
    with_outcomes = shared.keys() & {"scheduled", "clocks", "draws", "dilemmas"}
    shared["players"] = load_players(db, *scope) if at_war or with_outcomes else {}
    shared["players"] |= players_of_exiles(db, exiled)
    shared["known_maps"] = _known_to_those_who_march(db, campaign_id, domains.values())
    return _completed(db, scope, World(domains, characters=characters, thrones=thrones, **shared))


def _known_to_those_who_march(
    db: Session, campaign_id: str, domains: Iterable[Domain]
) -> dict[str, KnownHexes]:
    ids = {it.ordered_by for domain in domains for it in domain.holdings.marches if it.way and not it.away}
    members = {key: load_member(db, campaign_id, key) for key in ids if key}
    maps = {key: it and load_known_hexes(db, Sight(campaign_id, False, it)) for key, it in members.items()}
    return {key: known for key, known in maps.items() if known}


def with_sites_at_stake(db: Session, campaign_id: str, world: World, table: EventTable) -> World:
    """With the sites that its marches and outcomes name, and the lairs from which its events may come."""
    ids = sites_at_stake(world, table)
    if ids or world.scheduled or world.clocks or world.draws or world.dilemmas:
        world = with_sites(db, campaign_id, world, ids)
    if world.grid and (world.draws or world.dilemmas):
        return replace(world, sites={**load_lairs(db, campaign_id), **world.sites})
    return world


def with_sites(db: Session, campaign_id: str, world: World, ids: Collection[str]) -> World:
    """With these sites and the map. If the map is gone, a march may still be on its way to a site."""
    if not ((grid := world.grid or load_grid(db, campaign_id)) or ids):
        return world
    gms = frozenset(each.id for each in all_matching(db, MemberRow, campaign_id=campaign_id, gm=True))
    return replace(world, grid=grid, sites=load_sites(db, campaign_id, ids), gms=gms)


def load_world_around(db: Session, domain_ids: Sequence[str], character_ids: Sequence[str] = ()) -> World:
    """These domains and characters, what ties either to others, and those others."""
    shared, parties = read_shared(db, scope := ("domain_id", domain_ids))
    characters, thrones = load_characters(db, [*domain_ids, *character_ids])
    armies = (each.army_id for each in characters.values() if each.army_id)
    domains = load_domains(db, with_ids(*{*domain_ids, *parties, *armies, *thrones}))
    shared["players"] = load_players(db, *scope)
    return _completed(db, scope, World(domains, characters=characters, thrones=thrones, **shared))


def _completed(db: Session, scope: Scope, world: World) -> World:
    """With its orders, its map, and its thrones in the order of their domains."""
    thrones = {key: world.thrones[key] for key in world.domains if key in world.thrones}
    grid = None
    if placed := next((each for each in world.domains.values() if each.hex), None):
        grid = load_grid(db, campaign_of(db, placed.id))
    return replace(world, orders=load_orders(db, scope), thrones=thrones, grid=grid)


def load_offers(db: Session, domain_id: str) -> tuple[Offer, ...]:
    shared, _ = read_shared(db, ("domain_id", [domain_id]))
    return tuple(shared.get("offers", ()))


def store_world(db: Session, campaign_id: str, before: World, after: World) -> None:
    """``before`` must be as it is stored. The rules give no orders, and only use them up."""
    store_changes(db, campaign_id, before.domains, after.domains)
    store_shared(db, campaign_id, before, after)
    store_ended_sieges(db, campaign_id, after.ended_sieges[len(before.ended_sieges) :])
    store_characters(db, campaign_id, before, after)
    store_sites(db, campaign_id, before.sites, after.sites)
    handed_over = {key: now for key, now in after.players.items() if now != before.players_of(key)}
    store_players(db, campaign_id, handed_over)
    delete_among(db, ORDERS, "domain_id", list(before.orders.keys() - after.orders.keys()))
