"""Drawn marches at a close: they set out or lapse, and the host rejoins those who stayed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.army import unit_list
from domains.rules.realm.army.units import merge, split
from domains.rules.realm.battles.clash import Contingent
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.unrest import roll_unrest
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import stances as words
from domains.rules.realm.map.ways import Way
from domains.rules.realm.marches.arrivals import march_armies
from domains.rules.realm.marches.orders import can_be_attacked, needs_a_yes, order_march
from domains.rules.realm.marches.routing import army_of, way_between
from domains.rules.realm.marches.state import Aim, DrawnMarch, March
from domains.rules.realm.marches.troops_and_engines import as_engines, counted, heads_of
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges.terms import SiegeOrder
from domains.rules.realm.stances.chances import Venture, chances_of
from domains.rules.realm.stances.host import host_of
from domains.rules.realm.stances.state import LEAST_CHANCE
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.world import World


class _Muster(NamedTuple):
    march: DrawnMarch
    host: Contingent
    target: Domain
    #: None if the map has no say, or knows no way.
    way: Way | None


def march_with_stances(world: World, clerk: Clerk, log: WarLog) -> World:
    """The close's step for all armies, with the drawn marches among them."""
    if drawn := [(it, march) for it in world.domains.values() if (march := it.holdings.drawn_march)]:
        world = world.with_domains(_set_out(drawn, world, clerk))
    away = [it.id for it in world.domains.values() if it.holdings.marches and _has_sent_a_host(it)]
    world = march_armies(world, clerk, log)
    return world.with_domains(_rejoined(world.domains[key], clerk) for key in away) if away else world


def obstacle(home: Domain, target: Domain, rules: Rulebook) -> str:
    """Why a drawn march would lapse, of what can be known before the close."""
    causes = (
        (not home.active, f"{home.name} is {home.status}."),
        (not can_be_attacked(target), f"{target.name} is {target.status}."),
        (rules.realm.wars == "off", "Wars are off in this campaign."),
        (home.holdings.marches, "A march that a GM ordered comes first."),
        *((it.besieged, f"{it.name} is under siege.") for it in (home, target)),
        *((it.holdings.engaged, f"{it.name} is in a battle that is not finished.") for it in (home, target)),
    )
    return next((cause for holds, cause in causes if holds), "")


def _set_out(drawn: Sequence[tuple[Domain, DrawnMarch]], world: World, clerk: Clerk) -> list[Domain]:
    """Nothing is written in the books of one whose march lapses."""
    doctrine = doctrine_for(clerk.rules)
    hosts = ((march, host_of(home.with_holdings(drawn_march=None), doctrine)) for home, march in drawn)
    musters = [_muster(march, host, world, clerk.rules) for march, host in hosts]
    causes = {it.march.id: _cause_to_lapse(it, world, clerk) for it in musters}
    causes |= _too_weak([it for it in musters if not causes[it.march.id]], Armies(world.domains), clerk.rules)
    for march, host, target, _ in musters:
        if cause := causes[march.id]:
            clerk.note(
                host.domain, words.lapsed(march.aim, host.domain.name, target.name, cause), other=target
            )
    return [it.host.domain if causes[it.march.id] else _sent(it, clerk) for it in musters]


def _muster(march: DrawnMarch, host: Contingent, world: World, rules: Rulebook) -> _Muster:
    target, way = world.domains[march.target_id], None
    if world.grid and host.domain.hex and target.hex:
        army = army_of(host.units, host.batteries, rules)
        way = way_between(world.grid, host.domain.hex, target.hex, army, rules)
    return _Muster(march, host, target, way)


def _cause_to_lapse(muster: _Muster, world: World, clerk: Clerk) -> str:
    march, host, target, way = muster
    rules, players = clerk.rules, world.players_of(target.id)
    if cause := obstacle(host.domain, target, rules):
        return cause
    if world.treaties.at_peace(host.domain.id, target.id):
        return words.AT_PEACE
    if needs_a_yes(march, players):
        return "It could take a player’s domain, and no GM said yes."
    if march.aim is Aim.RAID and players and _faces_rebels(target, world, clerk):
        return "It could leave a player’s domain to the rebels there."
    if not host.units:
        return "All the troops are needed at home."
    if world.grid and host.domain.hex and target.hex and (way is None or way.closes):
        return f"It is no longer within {plural(rules.realm.march_days, 'day')} of marching."
    try:
        order_march(host.domain, target, _march(muster, (unit.id for unit in host.units)), rules)
    except Illegal as refusal:
        return str(refusal)
    return ""


def _faces_rebels(target: Domain, world: World, clerk: Clerk) -> bool:
    """Ruling: a beaten army is gone, so a raid could then take the domain as surely as a conquest.

    Unrest comes later in the close. A clerk whose lines are thrown away sees how its die will fall.
    """
    if order := world.orders.get(target.id):
        target = roll_unrest(target, order, Clerk(clerk.month, clerk.rules, clerk.dice))
    return target.active and any(not each.disperse for each in target.holdings.revolts)


def _too_weak(musters: Sequence[_Muster], armies: Armies, rules: Rulebook) -> dict[str, str]:
    """Ruling: only a host that has shrunk or bled since the draw weighs its chance again."""
    weaker = [it for it in musters if heads_of(it.host.units) < it.march.heads or it.host.wounds]
    ventures = [Venture(it.host, it.march.aim, it.target, armies.guests(it.target.id)) for it in weaker]
    chances = chances_of(ventures, rules)
    return {
        it.march.id: f"The {heads_of(it.host.units):,} now to spare have a chance of only {chance:.0%}."
        for it, chance in zip(weaker, chances, strict=True)
        if chance < LEAST_CHANCE[it.march.aim]
    }


def _sent(muster: _Muster, clerk: Clerk) -> Domain:
    home, going = muster.host.domain, []
    for part in muster.host.units:
        unit = unit_list.unit_of(home, part.id)
        if part.count < unit.count:
            home = split(home, unit, part.count, unit.name, clerk)
            unit = home.holdings.units[-1]
        going.append(unit.id)
    return home.with_holdings(marches=(_march(muster, going),))


def _march(muster: _Muster, unit_ids: Iterable[str]) -> March:
    it, going = muster.march, (tuple(unit_ids), as_engines(counted(muster.host.batteries)))
    siege = SiegeOrder(supplied=True) if it.aim is Aim.BESIEGE else None
    return March(
        it.id, it.target_id, it.aim, *going, agreed=True, may_oust=it.may_oust, way=muster.way, siege=siege
    )


def _has_sent_a_host(domain: Domain) -> bool:
    return any(march.drawn for march in domain.holdings.marches)


def _rejoined(domain: Domain, clerk: Clerk) -> Domain:
    """The part of a unit that marched has that unit's name, and comes last."""
    if len(domain.holdings.units) > 1 and not domain.holdings.marches:
        part = domain.holdings.units[-1]
        for unit in unit_list.units_to_join(domain, part):
            if unit.name == part.name and unit.id != part.id and not unit.individual:
                return merge(domain, unit, [part.id], clerk)
    return domain
