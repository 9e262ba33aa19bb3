"""Battles between closes: at the GM's word, at the table, or against rebels."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.allies.guests import send_guests_home
from domains.rules.realm.allies.shares import shares_of
from domains.rules.realm.battles.aftermath import count_the_cost
from domains.rules.realm.battles.clash import Clash, Stakes
from domains.rules.realm.battles.spoils import bank, conquer, end_dealings, plunder
from domains.rules.realm.battles.war_log import Fought, Spoils, WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import battles
from domains.rules.realm.marches.orders import can_be_attacked
from domains.rules.realm.marches.state import Engagement
from domains.rules.realm.marches.travel import end_march
from domains.rules.realm.marches.troops_and_engines import as_engines, counted, march_of
from domains.rules.realm.revolts import end_revolt
from domains.rules.realm.sites.discovery import reached
from domains.rules.realm.sites.garrisons import after_battle
from domains.rules.realm.treaties.endings import end_those_out_of_play
from domains.rules.realm.world import World


def require_can_fight(domain: Domain) -> None:
    if not can_be_attacked(domain):
        raise Illegal(f"{domain.name} is {domain.status}, and fights no battles.")
    if domain.holdings.engaged:
        raise Illegal(f"{domain.name} is in a battle that is not finished. The GM must end that one first.")


def engage(domains: Mapping[str, Domain], clash: Clash, battle_id: str) -> dict[str, Domain]:
    """The domains, with their troops held for a battle at the table."""
    engaged: dict[str, Domain] = {}
    rebels = tuple(unit.id for unit in clash.battle.attacker.units) if clash.stakes is Stakes.REVOLT else ()
    for party in clash.parties:
        domain = domains[party.domain_id]
        # A march already holds its engines.
        engines = () if party.march_id else as_engines(counted(party.engines + party.idle))
        held = Engagement(battle_id, party.unit_ids, engines, rebels, party.march_id)
        if domain.id in engaged and (first := engaged[domain.id].holdings.engaged):
            held = replace(
                first, unit_ids=first.unit_ids + held.unit_ids, march_id=first.march_id or held.march_id
            )
        engaged[domain.id] = domain.with_holdings(engaged=held)
    return engaged


def release(domains: Mapping[str, Domain], clash: Clash) -> dict[str, Domain]:
    freed = (domains[party.domain_id] for party in clash.parties)
    return dict(domains) | {each.id: each.with_holdings(engaged=None) for each in freed}


def conclude(world: World, fought: Fought, clerk: Clerk, log: WarLog, reason: str = "") -> World:
    """The losses, and then what the victor came for. Sieges are left to ``conclude_with_sieges``."""
    domains, clash = release(world.domains, fought.clash), fought.clash
    count_the_cost(domains, fought, clerk, reason)
    if clash.site_id:
        return _conclude_at_site(world.with_domains(domains.values()), fought, clerk, log)
    guard = clash.leader(Side.DEFENDER)
    if guard is None or clash.stakes is Stakes.FIELD:
        return world.with_domains(domains.values())
    ruler = domains[guard.domain_id].ruler
    if clash.stakes is Stakes.REVOLT:
        domains[guard.domain_id] = end_revolt(domains[guard.domain_id], fought, clerk, log)
    elif fought.victor is Side.ATTACKER:
        log.spoils[fought.seed] = _take_spoils(domains, clash, domains[guard.domain_id], clerk, log)
    world = end_those_out_of_play(world.with_domains(domains.values()), clerk, [guard.domain_id])
    if guard.domain_id in log.conquests:
        world = end_dealings(world, guard.domain_id, clerk, ruler)
    army = clash.leader(Side.ATTACKER)
    march = march_of(world.domains[army.domain_id], army.march_id) if army else None
    if army and march and not march.camped:
        home = world.domains[army.domain_id]
        world = world.with_domains([end_march(home, march, world.domains[guard.domain_id], clerk)])
    return world


def _conclude_at_site(world: World, fought: Fought, clerk: Clerk, log: WarLog) -> World:
    army = fought.clash.parties[0]
    if site := world.sites.get(fought.clash.site_id or ""):
        domains = dict(world.domains)
        site = after_battle(world, site, domains, fought, clerk, log)
        world = replace(world, domains=domains, sites={**world.sites, site.id: site})
        for key in fought.clash.domain_ids:
            world = reached(world, site, domains[key])
    home = world.domains[army.domain_id]
    march = march_of(home, army.march_id)
    return world.with_domains([end_march(home, march, None, clerk) if march else home])


def _take_spoils(
    domains: dict[str, Domain], clash: Clash, target: Domain, clerk: Clerk, log: WarLog
) -> Spoils:
    army, spoils = clash.leader(Side.ATTACKER), Spoils()
    victor = domains[army.domain_id] if army else None
    if not can_be_attacked(target) or (victor and not victor.active):
        clerk.note(victor or target, battles.won_too_late())
    elif clash.stakes is Stakes.RAID:
        domains[target.id], loot = plunder(target, victor, clerk)
        spoils = Spoils(loot=loot)
        for key, share in shares_of(loot, clash, domains).items() if victor else ():
            domains[key] = bank(domains[key], target, share, clerk)
    elif army and victor:
        domains[victor.id], domains[target.id], spoils = conquer(victor, army, target, victor.ruler, clerk)
        log.conquests[target.id] = victor.id
        send_guests_home(domains, Armies(domains), target.id, clerk)
    return spoils
