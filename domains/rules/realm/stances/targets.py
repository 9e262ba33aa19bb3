"""Whom a raider or a conqueror weighs, and in what order."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from itertools import chain, islice

from domains.rules.realm.battles.clash import Contingent
from domains.rules.realm.battles.spoils import prize_in
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import tax
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.map.grid import Grid, as_array
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.routes import router
from domains.rules.realm.map.speeds import time_within
from domains.rules.realm.marches.orders import can_be_attacked
from domains.rules.realm.marches.routing import army_of
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.stances.state import StandingStance
from domains.rules.realm.world import World

MOST_WEIGHED = 8
#: For so many closes after it was plundered, a player's domain is left alone and any other comes last.
RESPITE = 3
#: A player's domain is not raided for less than this share of a month's tax.
LEAST_PRIZE = 0.25


def spares(home: Domain, stance: StandingStance, target: Domain) -> bool:
    """Never a friend. Ruling: nor its own conquests or their liege, unless a GM names them as foes."""
    if target.id == home.id or target.id in stance.friends:
        return True
    liege = target.holdings.stance.liege_id if target.holdings.stance else None
    of_one_realm = (liege or target.id) == (stance.liege_id or home.id) or liege == home.id
    return of_one_realm and target.id not in stance.foes


class Targets:
    def __init__(self, world: World, clerk: Clerk) -> None:
        self._world, self._clerk = world, clerk
        self._all = list(world.domains.values())
        self._placed = [each for each in self._all if world.grid and each.hex in world.grid]
        self._unplaced = [each for each in self._all if not each.hex]
        self._hexes = as_array(each.hex for each in self._placed if each.hex)

    def weighed_by(self, host: Contingent, stance: StandingStance, aim: Aim) -> list[Domain]:
        """The most wanted first."""
        home = host.domain
        reachable = (it for it in self._in_reach(host, stance) if self._worth_it(home, stance, aim, it))
        return sorted(islice(reachable, MOST_WEIGHED), key=partial(self._rank, stance, aim))

    def _in_reach(self, host: Contingent, stance: StandingStance) -> Iterator[Domain]:
        """Its foes, and then the others. Of each, the nearest first, and the dice order those with no hex."""
        home, grid, named = host.domain, self._world.grid, set(stance.foes)
        roll = partial(self._clerk.gm_roll, home, "target")
        foes = sorted(filter(None, map(self._world.domains.get, named)), key=lambda each: each.name)
        near, others = [], self._all
        if grid and home.hex:
            near, others = self._nearest(grid, home.hex, host), self._unplaced
            foes = [each for each in foes if not each.hex]
        first = chain((each for each in near if each.id in named), _shuffled(foes, roll))
        return chain(first, _without(chain(near, _shuffled(others, roll)), named))

    def _nearest(self, grid: Grid, start: Hex, host: Contingent) -> list[Domain]:
        """Those that the host can reach within a month's days of marching."""
        rules = self._clerk.rules
        limit = time_within(rules.realm.march_days, rules.realm.hex_miles)
        ways = router(grid, army_of(host.units, host.batteries, rules))
        return [self._placed[place] for _, place in ways.nearest(start, self._hexes, limit)]

    def _worth_it(self, home: Domain, stance: StandingStance, aim: Aim, target: Domain) -> bool:
        if not can_be_attacked(target) or target.besieged or spares(home, stance, target):
            return False
        if self._world.treaties.at_peace(home.id, target.id):
            return False
        if aim is not Aim.RAID:
            return True
        prize = prize_in(target, rules := self._clerk.rules)
        if prize and self._world.players_of(target.id):
            return not self._lately_plundered(target) and prize >= LEAST_PRIZE * tax(target, rules)
        return prize > 0

    def _rank(self, stance: StandingStance, aim: Aim, target: Domain) -> tuple[object, ...]:
        """Ruling: a conqueror asks for a player's domain only when it can take none of the GMs'."""
        if aim is Aim.RAID:
            later, worth = self._lately_plundered(target), prize_in(target, self._clerk.rules)
        else:
            later, worth = bool(self._world.players_of(target.id)), target.siz
        return target.id not in stance.foes, later, -worth, -target.treasury, target.name

    def _lately_plundered(self, target: Domain) -> bool:
        return target.holdings.raided is not None and self._clerk.month - target.holdings.raided <= RESPITE


def _without(domains: Iterator[Domain], ids: Set[str]) -> Iterator[Domain]:
    return (each for each in domains if each.id not in ids)


def _shuffled(domains: Sequence[Domain], roll: Callable[[int], int]) -> Iterator[Domain]:
    """A die for each that is asked for. It gives up after a few times as many as can be weighed."""
    if len(domains) <= MOST_WEIGHED:
        yield from domains
        return
    moved: dict[int, int] = {}
    for left in range(len(domains), 0, -1)[: MOST_WEIGHED**2]:
        place = roll(left) - 1 if left > 1 else 0
        yield domains[moved.get(place, place)]
        moved[place] = moved.get(left - 1, left - 1)
