"""What any battle does to the domains in it: losses, wounds, shots, engines, the wall and training."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from domains.rules.battle.battle import SIDES
from domains.rules.battle.results import BatteryResult, UnitResult
from domains.rules.battle.rules import whole_hp
from domains.rules.battle.troops import Battery
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.shares import is_a_token
from domains.rules.realm.army.stragglers import flee
from domains.rules.realm.army.veterans import earn_training
from domains.rules.realm.battles.casualties import carry_off
from domains.rules.realm.battles.clash import Clash, Party, Stakes
from domains.rules.realm.battles.training import teaches
from domains.rules.realm.battles.war_log import Fought
from domains.rules.realm.construction.forts import wall_of, with_wall_damage
from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.economy.treasury import payable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.journal.wording import battles, revolts
from domains.rules.realm.marches import troops_and_engines as troops
from domains.rules.realm.marches.availability import drop_unit
from domains.rules.realm.marches.state import Wound


def count_the_cost(
    domains: dict[str, Domain], fought: Fought, clerk: Clerk, reason: str = "", *, captures: bool = True
) -> None:
    """Changes ``domains`` in place. What the attacker came for is left to the caller.

    Without ``captures``, the loser keeps its engines.
    """
    clash, victor, rules = fought.clash, fought.victor, clerk.rules.war
    trains = victor is not None and teaches(clash, victor, rules)
    for (key, _), shares in _shares(fought).items():
        domain, party = domains[key], shares[0].party
        enemy = clash.leader(party.side.enemy)
        other = domains[enemy.domain_id] if enemy else None
        victors = (it.party for it in shares if trains and party.side is victor)
        earned = [unit for it in victors if not is_a_token(clash, it, domain, rules) for unit in it.unit_ids]
        results = {unit: end for it in shares for unit, end in zip(it.party.unit_ids, it.units, strict=True)}
        idle = tuple(each for it in shares for each in it.party.idle)
        told = _summary(domains, fought, replace(party, idle=idle), results, bool(earned))
        # Open books would tell of a site to those who have not found it.
        clerk.note(domain, told, Audience.RULERS if clash.site_id else None, other=other, reason=reason)
        domain = _take_losses(flee(domain, results, clerk), results)
        domain = carry_off(domain, fought, party.side, results, clerk)
        domain = _pay_for_shots(domain, [each for it in shares for each in it.batteries], clerk)
        domains[domain.id] = earn_training(domain, earned) if earned else domain
    _damage_the_wall(domains, fought, clerk)
    # Victorious rebels take the engines along with the domain.
    if captures and victor and clash.stakes is not Stakes.REVOLT:
        _capture_engines(domains, clash, victor, clerk)


class _Share(NamedTuple):
    party: Party
    units: list[UnitResult]
    batteries: list[BatteryResult]


def _shares(fought: Fought) -> dict[tuple[str, Side], list[_Share]]:
    """By domain and side. A domain has two there if its guests fight beside its aid."""
    shares: dict[tuple[str, Side], list[_Share]] = {}
    for side in SIDES:
        force = fought.result.force(side)
        units, batteries = iter(force.units), iter(force.batteries)
        for party in fought.clash.parties:
            if party.side is side:
                own = list(islice(units, len(party.unit_ids)))
                share = _Share(party, own, list(islice(batteries, len(party.engines))))
                shares.setdefault((party.domain_id, side), []).append(share)
    return shares


def _take_losses(domain: Domain, results: Mapping[str, UnitResult]) -> Domain:
    """Characters are not among a domain's units, so none is ever lost."""
    holdings = domain.holdings
    units, fallen = [], []
    wounds = [wound for wound in holdings.wounds if wound.unit_id not in results]
    for unit in holdings.units:
        result = results.get(unit.id)
        if result is None:
            units.append(unit)
        elif not result.survivors:
            fallen.append(unit.id)
        else:
            units.append(replace(unit, count=result.survivors) if result.losses else unit)
            if result.strength_lost:
                wounds.append(Wound(unit.id, result.strength_lost))
    domain = domain.with_holdings(units=tuple(units), wounds=tuple(wounds))
    for unit_id in fallen:
        domain = drop_unit(domain, unit_id)
    return domain


def _pay_for_shots(domain: Domain, batteries: list[BatteryResult], clerk: Clerk) -> Domain:
    """Shots are charged afterwards, as far as the treasury reaches."""
    for battery in batteries:
        if battery.cost:
            paid = payable(battery.cost, domain.treasury)
            told = battles.shots_paid(battery.engine, battery.shots, battery.cost, paid)
            domain = clerk.book(domain, -paid, told)
    return domain


def _damage_the_wall(domains: dict[str, Domain], fought: Fought, clerk: Clerk) -> None:
    assaulted, holder = fought.clash.battle.wall, fought.clash.leader(Side.DEFENDER)
    if assaulted is None or holder is None or fought.result.wall_damage == assaulted.damage:
        return
    domain = domains[holder.domain_id]
    wall = wall_of(domain, clerk.rules)
    # The wall may have been repaired or replaced while the battle stood unfinished.
    if wall and wall.material == assaulted.material:
        dealt = fought.result.wall_damage - assaulted.damage
        hp = whole_hp(wall, clerk.rules.war)
        clerk.note(domain, battles.wall_damaged(wall.material, max(hp - wall.damage - dealt, 0), hp))
        domains[domain.id] = with_wall_damage(domain, wall, wall.damage + dealt, clerk.rules)


def _capture_engines(domains: dict[str, Domain], clash: Clash, victor: Side, clerk: Clerk) -> None:
    """Ruling: engines that stood idle for want of shots are captured with the rest."""
    losers = [party for party in clash.parties if party.side is not victor]
    taken: list[Battery] = [] if losers else list(clash.battle.force(victor.enemy).batteries)
    for party in losers:
        domain, lost = troops.take_out(domains[party.domain_id], party.engines + party.idle)
        if lost:
            clerk.note(domain, battles.engines_lost(troops.counted(lost)))
            march = troops.march_of(domain, party.march_id)
            domains[domain.id] = troops.with_march(domain, replace(march, engines=())) if march else domain
            taken += lost
    if taken and (captor := clash.leader(victor)):
        domain = troops.take_in(domains[captor.domain_id], taken)
        if march := troops.march_of(domain, captor.march_id):
            engines = troops.as_engines(troops.counted((*march.engines, *taken)))
            domain = troops.with_march(domain, replace(march, engines=engines))
        clerk.note(domain, battles.engines_captured(troops.counted(taken)))
        domains[domain.id] = domain


def _summary(
    domains: Mapping[str, Domain], fought: Fought, party: Party, units: Mapping[str, UnitResult], earned: bool
) -> Told:
    """The line of one party, whose troops fared as ``units`` say. ``earned`` is whether they may train."""
    clash, own, enemy = fought.clash, domains[party.domain_id], fought.result.force(party.side.enemy)

    def name(side: Side) -> Mention | str:
        if leader := clash.leader(side):
            return own.name if leader.domain_id == own.id else domains[leader.domain_id].mention
        if clash.exiles_id:
            return "the old army"
        return clash.battle.force(side).name or f"the {side}"

    unit_ids = {unit.id for unit in own.holdings.units}
    bloodied = [it for key, it in units.items() if it.losses and key in unit_ids]
    outcome = battles.Outcome(
        clash.stakes,
        party.side,
        fought.victor,
        fought.result.rounds,
        losses=tuple((it.name, it.losses, it.count) for it in bloodied),
        enemy_heads=enemy.survivors + enemy.losses,
        enemy_losses=enemy.losses,
        idle=tuple(each.engine for each in party.idle),
        earned_training=earned,
        casualties=sum(it.casualties for it in bloodied),
        retaking=clash.exiles_id is not None,
    )
    if clash.stakes is Stakes.REVOLT:
        return revolts.fought(outcome)
    return battles.fought(name(Side.ATTACKER), name(Side.DEFENDER), outcome)
