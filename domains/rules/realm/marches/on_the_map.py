"""What the map does to the marches of a close, before any army moves and once all have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import marches
from domains.rules.realm.map.fog import Discovery, State
from domains.rules.realm.map.sightings import Move, tell_of_sightings
from domains.rules.realm.marches.routing import can_be_crossed, covered, on_way, way_as_it_leaves
from domains.rules.realm.marches.state import March
from domains.rules.realm.marches.travel import obstacle_to, tell
from domains.rules.realm.marches.troops_and_engines import (
    heads_of,
    march_of,
    units_of,
    with_march,
    without_march,
)
from domains.rules.realm.world import World


def check_ways(home: Domain, world: World, clerk: Clerk) -> Domain:
    """The map, or the troops, may have changed since a way was worked out."""
    for march in home.holdings.marches:
        if march.way:
            home = (_on_the_road if march.away else _at_home)(home, march, world, clerk)
    return home


def _on_the_road(home: Domain, march: March, world: World, clerk: Clerk) -> Domain:
    """Ruling: an army that has left keeps its way and its dates, for as long as the way is there."""
    if can_be_crossed(world.grid, covered(march, march, clerk.month)[1:]):
        return home
    return _off_the_map(home, march, world, clerk)


def _at_home(home: Domain, march: March, world: World, clerk: Clerk) -> Domain:
    target = world.domains.get(march.target_id)
    if obstacle_to(home, march, target, world, clerk):
        return home
    end = world.sites.get(march.target_id, target)
    if not (world.grid and home.hex and (goal := end and end.hex)):
        return _off_the_map(home, march, world, clerk)
    if not (way := way_as_it_leaves(home, march, goal, world, clerk.rules)):
        tell(clerk, home, march, target, marches.no_way)
        return without_march(home, march.id)
    if march.way and (way.hexes, way.days) != (march.way.hexes, march.way.days):
        # A GM's order may lead over hexes that the domain's rulers do not know.
        tell(clerk, home, march, target, marches.way_changed, way.days if march.ordered_by else None)
    return with_march(home, on_way(march, way))


def _off_the_map(home: Domain, march: March, world: World, clerk: Clerk) -> Domain:
    tell(clerk, home, march, world.domains.get(march.target_id), marches.left_the_map)
    return with_march(home, replace(march, way=None))


def leave_tracks(before: World, marching: Sequence[Domain], after: World, clerk: Clerk) -> World:
    """Watches see the armies, and the armies the land. ``marching`` are their homes, before any assault."""
    if not (grid := after.grid):
        return after
    friends = _friends(marching)
    moves = [it for home in marching for it in _moves(before, home, after, friends, clerk.month)]
    heard = tell_of_sightings(grid, after, moves, clerk)
    seen = (
        Discovery(tuple(it.hexes), State.SEEN, it.home.id) for it in moves if before.players_of(it.home.id)
    )
    return replace(after, discoveries=(*after.discoveries, *seen, *heard))


def _friends(marching: Sequence[Domain]) -> dict[tuple[str, str], set[str]]:
    """By the ids of its home and itself: each march's home, the domain that it aids, and its comrades."""
    friends, armies = {}, defaultdict[tuple[str, str], set[str]](set)
    for home in marching:
        for march in home.holdings.marches:
            if march.followed or march.welcomed:
                friends[home.id, march.id] = armies[march.leader_id or home.id, march.target_id]
                friends[home.id, march.id].add(home.id)
            else:
                friends[home.id, march.id] = {home.id, march.helped_id or home.id}
    return friends


def _moves(
    before: World, home: Domain, after: World, friends: Mapping[tuple[str, str], set[str]], month: int
) -> Iterator[Move]:
    """Going home from a battle of this close adds no hex to those of its coming. Leaving a siege does."""
    for march in home.holdings.marches:
        was = march_of(before.domains[home.id], march.id) or march
        now = march_of(after.domains[home.id], march.id)
        # Ruling: guests are behind their host's gates, where no watch counts them.
        hexes = () if was.staying and now and now.staying else covered(was, march, month)
        if hexes and (heads := heads_of(units_of(home, march))):
            left = heads_of(units_of(after.domains[home.id], now or march))
            if march.stationed and march.way and left and not (now and now.stationed):
                hexes = march.way.hexes[now.place(month + 1) if now else 0 :][::-1]
            stands = now.hex_in(month + 1) if now and left else None
            yield Move(home, hexes, heads, stands, left, friends[home.id, march.id])
