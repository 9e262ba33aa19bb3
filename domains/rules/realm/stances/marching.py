"""Drawn marches at a close: they set out or lapse, and the host rejoins those who stayed."""

from collections.abc import Iterable

from domains.rules.base.refusal import Illegal
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.units import merge, split
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import stances as words
from domains.rules.realm.marches.arrivals import march_armies
from domains.rules.realm.marches.orders import can_be_attacked, needs_a_yes, order_march
from domains.rules.realm.marches.state import DrawnMarch, March
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stances.host import Host, host_of
from domains.rules.realm.stewards.doctrine import Doctrine, doctrine_for
from domains.rules.realm.world import World

#: It stays at home if less than this share is left of the host whose chances it weighed.
LEAST_HOST = 0.75
NO_YES = "It could take a player’s domain, and no GM said yes."


def march_with_stances(world: World, clerk: Clerk, log: WarLog) -> World:
    """The close's step for all armies, with the drawn marches among them."""
    if drawn := [(it, march) for it in world.domains.values() if (march := it.holdings.drawn_march)]:
        doctrine = doctrine_for(clerk.rules)
        world = world.with_domains([_send(home, march, world, clerk, doctrine) for home, march in drawn])
    away = [it.id for it in world.domains.values() if it.holdings.marches and _has_sent_a_host(it)]
    world = march_armies(world, clerk, log)
    return world.with_domains(_rejoined(world.domains[key], clerk) for key in away) if away else world


def obstacle(home: Domain, march: DrawnMarch, target: Domain, host: Host, rules: Rulebook) -> str:
    """Why it would lapse, a GM's yes aside."""
    fighting = [each.name for each in (home, target) if each.holdings.engaged]
    causes = (
        (not home.active, f"{home.name} is {home.status}."),
        (not can_be_attacked(target), f"{target.name} is {target.status}."),
        (rules.realm.wars == "off", "Wars are off in this campaign."),
        (home.holdings.marches, "A march that a GM ordered comes first."),
        (fighting, f"{' and '.join(fighting[:1])} is in a battle that is still being played."),
        (host.heads < LEAST_HOST * march.heads, f"Only {host.heads:,} of its {march.heads:,} can be spared."),
    )
    return next((cause for holds, cause in causes if holds), "")


def _send(home: Domain, drawn: DrawnMarch, world: World, clerk: Clerk, doctrine: Doctrine) -> Domain:
    """Nothing is written in the books of one that lapses."""
    home, target = home.with_holdings(drawn_march=None), world.domains[drawn.target_id]
    host = host_of(home, doctrine)
    cause = obstacle(home, drawn, target, host, clerk.rules)
    if not cause and needs_a_yes(drawn, world.players_of(target.id)):
        cause = NO_YES
    if not cause:
        try:
            order_march(home, target, _march(drawn, host, (unit.id for unit in host.units)), clerk.rules)
        except Illegal as refusal:
            cause = str(refusal)
    if cause:
        clerk.note(home, words.lapsed(drawn.aim, home.name, target.name, cause), other=target)
        return home
    going = []
    for part in host.units:
        whole = unit_list.unit_of(home, part.id)
        if part.count < whole.count:
            home = split(home, whole, part.count, whole.name, clerk)
            whole = home.holdings.units[-1]
        going.append(whole.id)
    return home.with_holdings(marches=(_march(drawn, host, going),))


def _march(drawn: DrawnMarch, host: Host, unit_ids: Iterable[str]) -> March:
    going = tuple(unit_ids), host.engines
    return March(drawn.id, drawn.target_id, drawn.aim, *going, agreed=True, may_oust=drawn.may_oust)


def _has_sent_a_host(domain: Domain) -> bool:
    return any(march.drawn for march in domain.holdings.marches)


def _rejoined(domain: Domain, clerk: Clerk) -> Domain:
    """The part of a unit that marched has that unit's name, and comes last."""
    if len(domain.holdings.units) > 1 and not domain.holdings.marches:
        part = domain.holdings.units[-1]
        for unit in unit_list.hosts(domain, part):
            if unit.name == part.name and unit.id != part.id and not unit.individual:
                return merge(domain, unit, [part.id], clerk)
    return domain
