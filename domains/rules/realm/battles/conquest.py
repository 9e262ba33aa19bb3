"""Who plays a domain after a conquest, at a close or between closes."""

from dataclasses import replace

from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.characters.thrones import depose
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording.domains import played_by
from domains.rules.realm.world import World


def hand_to_victors(before: World, clerk: Clerk, log: WarLog) -> World:
    """A conquered domain goes to those who played its conqueror when the fighting began.

    The loser's order, throne and enlistments end. Call it once the neighbours have heard the news.
    """
    world, log.lines = before, len(clerk.events)
    for key, victor in log.conquests.items():
        world = depose(world, key, clerk)
        log.losses[key] = len(clerk.events)
        domain, players = world.domains[key], before.players_of(victor)
        if players != before.players_of(key):
            names = [players[member_id] for member_id in sorted(players)]
            clerk.note_(domain, played_by(domain.name, names), reason="Conquest")
        orders = {other: order for other, order in world.orders.items() if other != key}
        world = replace(world, orders=orders, players={**world.players, key: players})
    return world
