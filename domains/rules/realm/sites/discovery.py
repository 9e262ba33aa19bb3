"""Who learns of a site when a domain does."""

from collections.abc import Set
from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.sites.state import Site
from domains.rules.realm.world import World


def learners(world: World, finder: Domain) -> Set[str]:
    """Ruling: a domain that only GMs rule finds nothing for the players."""
    return world.players_of(finder.id).keys() - world.gms


def known_to_all(world: World, finder: Domain, clerk: Clerk) -> bool:
    """Whether every player learns what this domain finds."""
    return clerk.rules.realm.fog != "own" and not finder.hidden and bool(learners(world, finder))


def reached(world: World, site: Site, home: Domain) -> World:
    """Ruling: an army that reaches a site explores its hex."""
    return replace(world, discoveries=(*world.discoveries, Discovery((site.hex,), State.EXPLORED, home.id)))
