"""The odds of an assault or a sally, from no more than the member may know of the other side."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.odds import BattleOdds, odds
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.battles.clash import Stakes, draw_up, home_guard
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.sieges import forces
from domains.rules.realm.sieges.state import Fight, Siege
from domains.services.allies.forces import as_allies_see
from domains.services.battles.choices import as_known
from domains.services.battles.odds import OUTLOOK
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import reading
from domains.services.map.sightings import latest_sightings
from domains.services.sieges.arrivals import arriving_at, relief_among
from domains.services.sieges.reading import find_open_siege
from domains.services.sieges.views import plays, taken_part_in
from domains.storage.queries.battles import battles_of_march
from domains.storage.queries.sieges import parties_of

Basis = Literal["known", "books", "last_battle", "sighted", "guess"]

#: Of the member's own strength. A siege stands only while the besieger is at least as strong.
_GUESSES = {
    Side.ATTACKER: ((0.25, "a quarter as strong as yours"), (0.5, "half as strong"), (1, "as strong")),
    Side.DEFENDER: ((1, "as strong as yours"), (2, "twice as strong"), (4, "four times as strong")),
}
#: Trials × units for one case, so that a page with the largest armies still opens at once.
_MOST_WORK = 40_000


class SiegeCase(View):
    fight: Fight
    """`assault` or `sally`. Whoever makes it is the attacker of `odds`."""
    basis: Basis
    """The true enemy, its open books, what was left of it after a battle, what the watch saw, or a guess."""
    against: str
    """The same in words."""
    odds: BattleOdds


class SiegeOdds(View):
    cases: list[SiegeCase]


class _Enemy(NamedTuple):
    basis: Basis
    words: str
    troops: forces.Columns | Force


def siege_odds(caller: Caller, campaign_id: str, siege_id: str) -> SiegeOdds:
    """They are the same after a reload. A battle that could not be fought is left out."""
    with reading(caller, campaign_id) as seat:
        siege, rules = find_open_siege(seat, siege_id), seat.rules.war
        if not taken_part_in(seat, [siege]):
            raise Forbidden("The odds of a siege are for its two sides and the GMs.")
        domains = parties_of(seat.db, [siege], [siege])
        own = (side for side in Side if plays(seat, domains[siege.party(side)]))
        battles = [each for side in own for each in _battles(seat, siege, side, domains)]
    cases = []
    with slow_work(caller):
        for fight, enemy, battle in battles:
            trials = min(OUTLOOK.trials, _MOST_WORK // (len(battle.attacker.troops + battle.defender.troops)))
            try:
                found = odds(battle, trials, OUTLOOK.seed_to_use(), rules, caller.require_waiting)
            except Illegal:
                continue
            cases.append(SiegeCase(fight=fight, basis=enemy.basis, against=enemy.words, odds=found))
    return SiegeOdds(cases=cases)


def _battles(
    seat: Seat, siege: Siege, side: Side, domains: Mapping[str, Domain]
) -> Iterator[tuple[Fight, _Enemy, Battle]]:
    target, rules = domains[siege.target_id], seat.rules
    armies = Armies(domains)
    sides = {
        Side.ATTACKER: as_allies_see(seat, forces.outside(armies, siege)),
        Side.DEFENDER: as_allies_see(seat, forces.inside(armies, target.id)),
    }
    if not (troops := forces.troops_of(ours := sides[side])):
        return
    fight, stakes, wall = Fight.ASSAULT, Stakes.CONQUER, wall_of(target, rules)
    if side is Side.DEFENDER:
        fight, stakes, wall = Fight.SALLY, Stakes.FIELD, None
        ours = [*ours, *relief_among(seat, arriving_at(seat, target))]
    other = domains[siege.party(side.enemy)]
    if seat.sight.rules_over(other):
        heads = heads_of(forces.troops_of(sides[side.enemy]))
        enemies = [_Enemy("known", f"The {heads:,} of {other.name}", sides[side.enemy])]
    else:
        enemies = [*_as_last_seen(seat, siege, other), *_by_its_books(seat, other)]
        if side is Side.DEFENDER:
            enemies += _as_sighted(seat, target, troops)
    for enemy in enemies or _guessed(troops, side):
        yield fight, enemy, draw_up(stakes, ours, enemy.troops, rules.war, wall).battle


def _as_last_seen(seat: Seat, siege: Siege, other: Domain) -> Iterator[_Enemy]:
    """A battle's report tells those who fought it what was left of the enemy."""
    months = range(siege.began, seat.campaign.month + 1)
    for it in reversed(battles_of_march(seat.db, seat.sight, siege.march_id, months)):
        clash, result = it.record.clash, it.record.result
        side = next((party.side for party in clash.parties if party.domain_id == other.id), None)
        if side and result:
            force = clash.battle.force(side)
            pairs = zip(force.units, result.force(side).units, strict=True)
            left = [replace(unit, count=end.survivors) for unit, end in pairs if end.survivors]
            words = f"The {heads_of(left):,} who were left after the battle of month {it.month}"
            yield _Enemy("last_battle", words, Force((*left, *force.batteries)))
            return


def _by_its_books(seat: Seat, other: Domain) -> Iterator[_Enemy]:
    """Open books show a whole army, and not which part of it is where."""
    if seat.sight.reads_books(other):
        yield _Enemy(
            "books", f"All {other.troops:,} in the books of {other.name}", [home_guard(as_known(seat, other))]
        )


def _as_sighted(seat: Seat, target: Domain, troops: list[Unit]) -> Iterator[_Enemy]:
    """On a map, the watch counts every foreign army before the wall, the besieger's allies too."""
    here = (it for it in latest_sightings(seat, target.id) if target.hex and it.hex == target.hex.name)
    if heads := sum(it.heads for it in here if it.standing):
        words = f"About {heads:,}, as your watch counts them, armed like yours"
        yield _Enemy("sighted", words, _like(troops, Fraction(heads, heads_of(troops))))


def _guessed(troops: list[Unit], side: Side) -> Iterator[_Enemy]:
    for times, words in _GUESSES[side]:
        force = _like(troops, times)
        yield _Enemy("guess", f"A force {words}: {heads_of(force.units):,}, armed like yours", force)


def _like(troops: list[Unit], times: float | Fraction) -> Force:
    units = (replace(it, id=str(n), count=max(int(it.count * times), 1)) for n, it in enumerate(troops))
    return Force(tuple(units))
