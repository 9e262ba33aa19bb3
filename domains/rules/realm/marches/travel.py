"""Leaving home and coming back. Every march of a close is judged by how things stood before any left."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.realm.battles.log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.orders import awaits_an_answer, can_be_marched_on, errand, retakes, turn_back
from domains.rules.realm.marches.state import March, Stage
from domains.rules.realm.marches.troops_and_engines import (
    batteries_at_home,
    counted,
    heads_of,
    listed,
    units_of,
    with_march,
    without_march,
)


def tell(domain: Domain, march: March, target: Domain | None, news: str, clerk: Clerk) -> None:
    """A march is its rulers' secret, even when the books are open."""
    clerk.note(domain, "march", f"The {errand(march, target)} {news}", Audience.RULERS, other=target)


def set_out(domain: Domain, domains: Mapping[str, Domain], clerk: Clerk, log: WarLog) -> Domain:
    """Afterwards, a march that is outbound and due this month arrives in this close."""
    for march in sorted(domain.holdings.marches, key=lambda each: each.target_id):
        if march.stage is Stage.RETURNING:
            continue
        target = domains.get(march.target_id)
        if cause := _overtaken(domain, march, target, clerk, log):
            tell(domain, march, target, f"{'turns back' if march.away else 'is called off'}: {cause}.", clerk)
            domain = turn_back(domain, march, clerk.month)
        elif target and (cause := _held_up(domain, march, target, clerk)):
            tell(domain, march, target, f"waits: {cause}.", clerk)
            if march.away:
                domain = with_march(domain, replace(march, due=clerk.month + 1))
        elif not march.away:
            # Engines may have been captured since the order was given.
            engines = listed(counted(march.engines) & counted(batteries_at_home(domain)))
            due = clerk.month + march.travel
            domain = with_march(domain, replace(march, engines=engines, stage=Stage.OUTBOUND, due=due))
            arrives = f", and arrives at the close of month {due}" if march.travel else ""
            tell(domain, march, target, f"sets out{arrives}.", clerk)
    return domain


def _overtaken(domain: Domain, march: March, target: Domain | None, clerk: Clerk, log: WarLog) -> str | None:
    player = march.ordered_by
    if not domain.active:
        return f"{domain.name} is {domain.status}"
    if player and player not in log.players(domain.id):
        return "the player who ordered it no longer rules here"
    if not units_of(domain, march):
        return "none of its units is left"
    rules_both = player is not None and player in log.players(march.target_id)
    if target is None or (target.hidden and player and not rules_both):
        return "its target is nowhere to be found"
    if not can_be_marched_on(target, march):
        return f"{target.known_as} is {target.status}"
    if march.hostile and rules_both and not retakes(march.aim, target):
        return "both domains now have the same ruler"
    if march.hostile and not march.agreed and clerk.rules.realm.wars == "off":
        return "wars are off in this campaign"
    return None


def _held_up(domain: Domain, march: March, target: Domain, clerk: Clerk) -> str | None:
    if awaits_an_answer(march, clerk.rules) and not battle_of(domain, march):
        return "the GM has not yet approved it" if march.hostile else "the aid is not yet accepted"
    arrives = march.arrival(clerk.month) == clerk.month
    if domain.holdings.engaged and (arrives or not march.away):
        return f"{domain.name} is in a battle that is still being played"
    if target.holdings.engaged and arrives:
        return f"{target.known_as} is in a battle that is still being played"
    return None


def arriving(march: March, month: int) -> bool:
    return march.stage is Stage.OUTBOUND and march.due_by(month)


def end_march(domain: Domain, march: March, target: Domain, clerk: Clerk) -> Domain:
    """Ruling: a march that is fought before the close does not fight again in it."""
    if march.stage is Stage.RETURNING:
        return domain
    if march.away and (march.unit_ids or march.engines):
        return with_march(domain, _homeward(domain, march, target, clerk))
    tell(domain, march, target, "is over.", clerk)
    return without_march(domain, march.id)


def _homeward(domain: Domain, march: March, target: Domain | None, clerk: Clerk) -> March:
    march = replace(march, stage=Stage.RETURNING, due=clerk.month + march.travel)
    if march.travel:
        tell(domain, march, target, f"is over, and home at the close of month {march.due}.", clerk)
    return march


def go_home(domain: Domain, domains: Mapping[str, Domain], clerk: Clerk) -> Domain:
    """Survivors go home after the last battle."""
    for march in sorted(domain.holdings.marches, key=lambda each: each.target_id):
        target = domains.get(march.target_id)
        if march.away and not march.unit_ids and not march.engines:
            domain = without_march(domain, march.id)
            continue
        if arriving(march, clerk.month):
            march = _homeward(domain, march, target, clerk)
            domain = with_march(domain, march)
        if march.stage is Stage.RETURNING and march.due_by(clerk.month):
            heads = heads_of(units_of(domain, march))
            tell(domain, march, target, f"comes home, {heads:,} strong.", clerk)
            domain = without_march(domain, march.id)
    return domain
