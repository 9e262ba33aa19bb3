"""Reading and writing the world, whole or around a few domains."""

from collections.abc import Sequence

from sqlmodel import Session

from domains.rules.realm.army.state import Offer
from domains.rules.realm.world import World
from domains.storage.queries.characters import hurt_characters, load_characters, store_characters
from domains.storage.queries.domains import DOMAINS, load_campaign_domains, load_domains, store_changes
from domains.storage.queries.orders import delete_orders, load_orders
from domains.storage.queries.rulers import load_players, store_players
from domains.storage.queries.things import read_shared, store_shared


def load_world(db: Session, campaign_id: str) -> World:
    """Of the characters, a close can touch only the hurt and those of a domain that an army marches on."""
    shared, _ = read_shared(db, scope := ("campaign_id", [campaign_id]))
    domains = load_campaign_domains(db, campaign_id)
    targets = {march.target_id for domain in domains.values() for march in domain.holdings.marches}
    characters, thrones = load_characters(db, [*hurt_characters(db, campaign_id), *targets])
    thrones = {key: thrones[key] for key in domains if key in thrones}
    at_war = targets or any(domain.holdings.revolts for domain in domains.values())
    shared["players"] = load_players(db, *scope) if at_war or "scheduled" in shared else {}
    return World(domains, load_orders(db, scope), characters=characters, thrones=thrones, **shared)


def load_world_around(db: Session, domain_ids: Sequence[str], character_ids: Sequence[str] = ()) -> World:
    """These domains and characters, what ties either to others, and those others."""
    shared, parties = read_shared(db, scope := ("domain_id", domain_ids))
    characters, thrones = load_characters(db, [*domain_ids, *character_ids])
    armies = (each.army_id for each in characters.values() if each.army_id)
    domains = load_domains(db, DOMAINS.c.id.in_({*domain_ids, *parties, *armies, *thrones}))
    thrones = {key: thrones[key] for key in domains if key in thrones}
    shared["players"] = load_players(db, *scope)
    return World(domains, load_orders(db, scope), characters=characters, thrones=thrones, **shared)


def load_offers(db: Session, domain_id: str) -> tuple[Offer, ...]:
    return World({}, **read_shared(db, ("domain_id", [domain_id]))[0]).offers


def store_world(db: Session, campaign_id: str, before: World, after: World) -> None:
    """``before`` must be as it is stored. The rules give no orders, and only use them up."""
    store_changes(db, campaign_id, before.domains, after.domains)
    store_shared(db, campaign_id, before, after)
    store_characters(db, campaign_id, before, after)
    handed_over = {key: now for key, now in after.players.items() if now != before.players_of(key)}
    store_players(db, campaign_id, handed_over)
    delete_orders(db, list(before.orders.keys() - after.orders.keys()))
