"""What would follow if a battle ended now, by a retreat, a duel or the GM's word."""

from domains.rules.base.wording import plural
from domains.rules.battle.at_the_table import play
from domains.rules.battle.results import Standing
from domains.rules.battle.rules import WarRules
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.exile import heads_that_turn_back
from domains.rules.realm.battles.clash import Clash, Stakes
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.troops_and_engines import heads_at_home
from domains.services.battles.views import BattleView
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.storage.queries.battles import Stored
from domains.storage.queries.domains import load_domains, with_ids
from domains.storage.queries.rulebooks import load_rulebook


class Consequences(View):
    if_won_by: dict[Side, str]
    disbanding: int | None
    """The defender's heads, at home and away, that disband if it loses. For its rulers and the GMs."""


def domain_at_risk(seat: Seat, stored: Stored) -> Domain | None:
    """The domain that falls if the attacker wins this unfinished battle, if the member rules it."""
    clash = stored.record.clash
    guard = clash.leader(Side.DEFENDER)
    if stored.record.result or guard is None or not clash.domain_at_stake:
        return None
    ruled = load_domains(seat.db, with_ids(guard.domain_id), seat.sight.ruled_domains())
    return ruled.get(guard.domain_id)


def disbanding(domain: Domain, clash: Clash, standing: Standing, rules: WarRules) -> int:
    """Its troops, less those that the battle has cost it so far and those that would try to retake it."""
    fielded = clash.leader(Side.DEFENDER)
    own = {unit.id for unit in domain.holdings.units}.intersection(fielded.unit_ids if fielded else ())
    fallen = sum(unit.losses for unit in standing.defender.units if unit.id in own)
    return domain.troops - heads_that_turn_back(domain, rules) - fallen


def consequences(
    clash: Clash, view: BattleView, domain: Domain | None, standing: Standing, rules: WarRules
) -> Consequences:
    """``domain`` is the one at risk."""
    heads = disbanding(domain, clash, standing, rules) if domain else None
    won = _spoils(clash, Side.ATTACKER, view.attacker, view.defender)
    if clash.domain_at_stake:
        won += f" {what_disbands(domain, rules, heads)}"
    lost = _spoils(clash, Side.DEFENDER, view.defender, view.attacker)
    return Consequences(if_won_by={Side.ATTACKER: won.strip(), Side.DEFENDER: lost}, disbanding=heads)


def standing_of(seat: Seat, stored: Stored) -> Standing:
    record, rules = stored.record, load_rulebook(seat.db, stored.rulebook_id).war
    if record.result:
        return record.result
    return play(record.clash.battle, stored.seed, record.rounds, rules, spent=record.spent).standing


def what_disbands(domain: Domain | None, rules: WarRules, heads: int | None = None) -> str:
    """When a domain falls. Give the domain only to those who rule it, and ``heads`` if some have fallen."""
    if domain is None:
        return f"All the troops that it has left {'at home ' if rules.stragglers else ''}disband."
    whole = domain.troops - (steadfast := heads_that_turn_back(domain, rules))
    heads, away = whole if heads is None else heads, whole - heads_at_home(domain)
    on_the_road = f", {away:,} of them on the road" if away else ""
    told = f"Its army disbands for good: {plural(heads, 'head')}{on_the_road}." if heads else ""
    return f"{told} From abroad, {steadfast:,} turn back to retake it.".strip() if steadfast else told


def require_disbanding_shown(seat: Seat, stored: Stored) -> None:
    domain = domain_at_risk(seat, stored)
    heads = (
        disbanding(domain, stored.record.clash, standing_of(seat, stored), seat.rules.war) if domain else None
    )
    told = f"If the defender loses, its army now disbands with {plural(heads or 0, 'head')}. {AGAIN}"
    seat.shown.require("disbanding", heads, told)


def _spoils(clash: Clash, victor: Side, winner: str, loser: str) -> str:
    told = [f"The losses so far stand, and the field goes to {winner}."]
    idle = any(party.idle for party in clash.parties if party.side is not victor)
    if clash.stakes is not Stakes.REVOLT and (idle or clash.battle.force(victor.enemy).batteries):
        told.append(f"The engines of {loser} are captured.")
    if victor is Side.ATTACKER and clash.stakes is Stakes.RAID:
        told.append(f"Up to a month’s tax is taken from {loser}.")
    elif victor is Side.ATTACKER and clash.domain_at_stake:
        told.append(f"{loser} falls to {winner}.")
    elif victor is Side.ATTACKER and clash.site_id:
        told.append(f"{loser} is cleared, and any hoard is taken.")
    elif victor is Side.ATTACKER and clash.disperse:
        told.append("The rebels then disperse.")
    return " ".join(told)
