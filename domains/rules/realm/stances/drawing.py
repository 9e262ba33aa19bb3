"""The marches that stances draw when a month opens, with the GMs' dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle
from domains.rules.battle.estimates import chances_of_winning
from domains.rules.battle.muster import Marshal
from domains.rules.battle.rules import WarRules
from domains.rules.realm.battles.clash import Contingent, Stakes, defenders_of, draw_up
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import DrawnMarch
from domains.rules.realm.stances.host import Host, host_of
from domains.rules.realm.stances.state import StandingStance, Temper
from domains.rules.realm.stances.targets import Targets
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.world import World

STANCE_DIE = 6
#: A few trials tell most battles apart. One that is this close to the least chance gets many.
FEW_TRIALS, MANY_TRIALS, CLOSE = 40, 400, 0.15
#: The places among its targets that are weighed together. Most are content with the first.
_TURNS = slice(0, 1), slice(1, 3), slice(3, None)


class Prey(NamedTuple):
    target: Domain
    chance: float


@dataclass(slots=True)
class _Restless:
    home: Domain
    temper: Temper
    host: Host
    targets: list[Domain]
    #: The most wanted of those that it would beat.
    prey: Prey | None = None
    column: Contingent = field(init=False)

    def __post_init__(self) -> None:
        self.column = self.host.column(self.home)


def draw_marches(world: World, clerk: Clerk) -> World:
    """Ruling: no two stances march on one domain in a month. Where wars are off, none marches at all."""
    rolled = [] if clerk.rules.realm.wars == "off" else _roll(world, clerk)
    if not rolled:
        return world
    doctrine, targets, restless = doctrine_for(clerk.rules), Targets(world, clerk), []
    for home, stance, temper in rolled:
        if (host := host_of(home, doctrine)).units:
            restless.append(_Restless(home, temper, host, targets.weighed_by(home, stance, temper.aim)))
    taken: set[str] = set()
    for turn in _TURNS:
        _choose([each for each in restless if not each.prey], turn, taken, clerk.rules.war)
    return world.with_domains(_drawn(each, each.prey, clerk) for each in restless if each.prey)


def without_drawn_marches(world: World) -> World:
    drawn = [each for each in world.domains.values() if each.holdings.drawn_march]
    return world.with_domains(each.with_holdings(drawn_march=None) for each in drawn) if drawn else world


def _roll(world: World, clerk: Clerk) -> list[tuple[Domain, StandingStance, Temper]]:
    """A domain whose army is marching or fighting already does not roll."""
    return [
        (home, stance, temper)
        for home in world.domains.values()
        if (stance := home.holdings.stance) and (temper := stance.temper) and home.active
        if not (home.holdings.marches or home.holdings.engaged)
        if clerk.gm_roll(home, "stance", STANCE_DIE) <= temper.marches_on
    ]


def _choose(restless: Sequence[_Restless], turn: slice, taken: set[str], rules: WarRules) -> None:
    marshal = Marshal(rules)
    weighed = [
        (each, target, battle)
        for each in restless
        for target in each.targets[turn]
        if target.id not in taken and (battle := _battle(each, target, marshal, rules))
    ]
    battles, least = [it for _, _, it in weighed], [each.temper.least_chance for each, _, _ in weighed]
    for (each, target, _), chance in zip(weighed, _chances(battles, least, rules), strict=True):
        if chance >= each.temper.least_chance and not each.prey and target.id not in taken:
            each.prey = Prey(target, chance)
            taken.add(target.id)


def _battle(restless: _Restless, target: Domain, marshal: Marshal, rules: WarRules) -> Battle | None:
    """As the close would draw it up. None if it could not be fought, or would end at the wall."""
    stakes, defenders = Stakes(restless.temper.aim), defenders_of(target, ())
    try:
        battle = draw_up(stakes, [restless.column], defenders, rules, target.holdings.wall).battle
        return battle if marshal.muster(battle).can_assault else None
    except Illegal:
        return None


def _chances(battles: Sequence[Battle], least: Sequence[float], rules: WarRules) -> list[float]:
    chances = chances_of_winning(battles, rules, FEW_TRIALS)
    close = [place for place, chance in enumerate(chances) if abs(chance - least[place]) <= CLOSE]
    better = dict(zip(close, chances_of_winning([battles[n] for n in close], rules, MANY_TRIALS), strict=True))
    return [better.get(place, chance) for place, chance in enumerate(chances)]


def _drawn(restless: _Restless, prey: Prey, clerk: Clerk) -> Domain:
    home, aim, heads = restless.home, restless.temper.aim, restless.host.heads
    march = DrawnMarch(clerk.new_id(home, "march"), prey.target.id, aim, heads, round(100 * prey.chance))
    return home.with_holdings(drawn_march=march)
