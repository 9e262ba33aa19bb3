"""Leaving home and coming back. Every march of a close is judged by how things stood before any left."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Concatenate

from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Facts, Told
from domains.rules.realm.journal.wording import marches
from domains.rules.realm.journal.wording.marches import Delay, Obstacle
from domains.rules.realm.marches import orders
from domains.rules.realm.marches import troops_and_engines as troops
from domains.rules.realm.marches.availability import battle_of, is_shut_in
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.sites.state import SiteState
from domains.rules.realm.world import World


def tell(
    clerk: Clerk,
    home: Domain,
    march: March,
    target: Domain | None,
    news: Callable[Concatenate[Aim, Mention | None, Facts], Told],
    *facts: Facts.args,
    **more: Facts.kwargs,
) -> None:
    """Note an event whose first facts are the march's aim and target."""
    clerk.note(home, news(march.aim, mention_of(march, target), *facts, **more), other=target)


def mention_of(march: March, target: Domain | None) -> Mention | None:
    if march.site:
        return Mention(march.target_id, march.site, hidden=False)
    return target.mention if target else None


def give_up(domain: Domain, march: March, target: Domain | None, cause: Obstacle, clerk: Clerk) -> Domain:
    fallen = {Obstacle.HOME_FALLEN: domain, Obstacle.TARGET_FALLEN: target}.get(cause)
    status = fallen.status if fallen else None
    tell(clerk, domain, march, target, marches.given_up, march.away, cause, domain.name, status)
    return orders.turn_back(domain, march, clerk.month)


def set_out(domain: Domain, world: World, clerk: Clerk, *, joining: bool = False) -> Domain:
    """Afterwards, a march that is outbound and due this month arrives in this close.

    Those that are ``joining`` others go second, in a world in which their leaders have set out.
    """
    for march in sorted(domain.holdings.marches, key=lambda each: each.target_id):
        if march.stage is MarchStage.RETURNING or bool(march.leader_id) is not joining:
            continue
        target = world.domains.get(march.target_id)
        if cause := obstacle_to(domain, march, target, world, clerk):
            domain = give_up(domain, march, target, cause, clerk)
        elif delay := _delay(domain, march, world, clerk):
            tell(clerk, domain, march, target, marches.delayed, delay, domain.name)
            if march.away:
                domain = troops.with_march(domain, replace(march, due=clerk.month + 1))
        elif not march.away:
            # Engines may have been captured since the order was given.
            owned = troops.counted(troops.batteries_at_home(domain))
            engines, due = (
                troops.as_engines(troops.counted(march.engines) & owned),
                clerk.month + march.travel,
            )
            domain = troops.with_march(
                domain, replace(march, engines=engines, stage=MarchStage.OUTBOUND, due=due)
            )
            tell(clerk, domain, march, target, marches.set_out, march.travel, due)
    return domain


def obstacle_to(
    domain: Domain, march: March, target: Domain | None, world: World, clerk: Clerk
) -> Obstacle | None:
    player = march.ordered_by
    if not domain.active:
        return Obstacle.HOME_FALLEN
    if is_shut_in(domain, march):
        return Obstacle.BESIEGED
    if player and player not in world.players_of(domain.id):
        return Obstacle.PLAYER_GONE
    if not troops.units_of(domain, march):
        return Obstacle.NO_UNITS
    if march.leader_id and not march.welcomed:
        return Obstacle.NOT_WELCOMED
    if march.site:
        site = world.sites.get(march.target_id)
        return None if site and not (player and site.state is SiteState.SECRET) else Obstacle.TARGET_UNKNOWN
    rules_both = player is not None and player in world.players_of(march.target_id)
    if target is None or (
        target.hidden and player and not (rules_both or player in target.holdings.known_to)
    ):
        return Obstacle.TARGET_UNKNOWN
    if not orders.can_be_marched_on(target, march):
        return Obstacle.TARGET_FALLEN
    if rules_both and orders.barred_against_own(march, target):
        return Obstacle.SAME_RULER
    if march.hostile and world.treaties.at_peace(domain.id, target.id):
        return Obstacle.AT_PEACE
    if march.hostile and not march.agreed and clerk.rules.realm.wars == "off":
        return Obstacle.WARS_OFF
    if orders.needs_a_yes(march, world.players_of(target.id)):
        return Obstacle.NEW_RULERS
    return None


def _delay(domain: Domain, march: March, world: World, clerk: Clerk) -> Delay | None:
    if march.stationed:
        return None
    if orders.awaits_an_answer(march, clerk.rules) and not battle_of(domain, march):
        return Delay.UNANSWERED
    led = march.leader_id and troops.march_on(world.domains[march.leader_id], march.target_id)
    if led and not led.away:
        return Delay.LEADER_AT_HOME
    arrives = march.arrival(clerk.month) == clerk.month
    if domain.holdings.engaged and (arrives or not march.away):
        return Delay.HOME_IN_BATTLE
    key = march.target_id
    if arrives and (world.sites[key] if march.site else world.domains[key].holdings).engaged:
        return Delay.TARGET_IN_BATTLE
    siege = world.sieges.get(key)
    if arrives and siege and world.domains[siege.besieger_id].holdings.engaged:
        return Delay.BESIEGER_IN_BATTLE
    return None


def arriving(march: March, month: int) -> bool:
    return march.stage is MarchStage.OUTBOUND and march.due_by(month)


def end_march(domain: Domain, march: March, target: Domain | None, clerk: Clerk) -> Domain:
    """Ruling: a march that is fought before the close does not fight again in it."""
    if march.stage is MarchStage.RETURNING:
        return domain
    if march.away and (march.unit_ids or march.engines):
        return troops.with_march(domain, _homeward(domain, march, target, clerk))
    tell(clerk, domain, march, target, marches.ended, None)
    return troops.without_march(domain, march.id)


def _homeward(domain: Domain, march: March, target: Domain | None, clerk: Clerk) -> March:
    march = replace(march, stage=MarchStage.RETURNING, due=clerk.month + march.travel)
    if march.travel:
        tell(clerk, domain, march, target, marches.ended, march.due)
    return march


def go_home(domain: Domain, domains: Mapping[str, Domain], clerk: Clerk) -> Domain:
    """Survivors go home after the last battle."""
    for march in sorted(domain.holdings.marches, key=lambda each: each.target_id):
        target = domains.get(march.target_id)
        if march.away and not march.unit_ids and not march.engines:
            domain = troops.without_march(domain, march.id)
            continue
        if arriving(march, clerk.month):
            march = _homeward(domain, march, target, clerk)
            domain = troops.with_march(domain, march)
        if march.stage is MarchStage.RETURNING and march.due_by(clerk.month):
            heads = troops.heads_of(troops.units_of(domain, march))
            tell(clerk, domain, march, target, marches.came_home, heads)
            domain = troops.without_march(domain, march.id)
    return domain
