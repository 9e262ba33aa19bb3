"""A domain's troops, weighed against rebels without a battle for each domain.

Ruling: the domain falls only if each of its largest bodies of troops would lose alone. That leaves out their
ganging up, and engines and individuals, so the estimate errs towards caution.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from domains.rules.battle.troops import Unit
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import duty_of, strength_lost
from domains.rules.realm.stewards.armoury import Armoury, Fighters, TroopType

MOST_BODIES = 3
#: Against the strongest, in heads × HP.
SMALL_UNIT = 0.4
_HEADS = itemgetter(1)
#: Before next month's revolt is fought, it allows for this chance of being down to this share of the troops.
SETBACK, LEFT = 0.03, 0.8
#: Each body of troops that fights as one, with its heads, the largest first.
Bodies = list[tuple[Fighters, int]]
Levy = Sequence[tuple[TroopType, int]]


def chance_to_lose(bodies: Bodies, rebels: int, share: float = 1, wary: bool = False) -> float:
    """If this ``share`` of each body is there to fight. A ``wary`` estimate allows for a setback."""
    if not rebels:
        return 0
    chance = weakened = 1.0
    for place, (fighters, heads) in enumerate(bodies):
        # So few are all but sure to lose alone, and their battles need not be tried.
        if place and (place == MOST_BODIES or heads * 2 <= rebels):
            break
        numbers = heads * share / rebels
        chance *= fighters.chance_to_lose(numbers)
        if wary:
            weakened *= fighters.chance_to_lose(numbers * LEFT)
    return chance + SETBACK * (weakened - chance) if wary else chance


def joined(bodies: Bodies, levy: Levy) -> Bodies:
    if not levy:
        return bodies
    heads = dict(bodies)
    for kind, count in levy:
        heads[kind.fighters] = heads.get(kind.fighters, 0) + count
    return _ranked(heads)


def _ranked(heads: dict[Fighters, int]) -> Bodies:
    return sorted(heads.items(), key=_HEADS, reverse=True)


class Guard(dict[int, tuple[Bodies, int]]):
    """Some of a domain's units, by each grade of kit that they might be given, with its price."""

    __slots__ = ("_fixed", "to_arm")

    def __init__(self, domain: Domain, units: Iterable[Unit], armoury: Armoury, *, wounded: bool) -> None:
        busy = domain.holdings.marches or domain.holdings.engaged
        formed, strongest = [], 0
        for unit in units:
            if unit.traits and unit.individual:
                continue
            kind = armoury.kind(unit, strength_lost(domain, [unit.id]) if wounded else 0)
            formed.append((unit, kind))
            if unit.count * kind.hp > strongest:
                strongest = unit.count * kind.hp
        self._fixed: dict[Fighters, int] = {}
        self.to_arm: list[tuple[Unit, TroopType]] = []
        # Ruling: kit is wasted on a small unit, unless it would come to fight as one with a large one.
        least = strongest * SMALL_UNIT
        large = [kind.at_best for unit, kind in formed if unit.count * kind.hp >= least]
        for unit, kind in formed:
            if kind.at_best in large and not (busy and duty_of(domain, unit.id)):
                self.to_arm.append((unit, kind))
            else:
                self._fixed[kind.fighters] = self._fixed.get(kind.fighters, 0) + unit.count

    def __missing__(self, grade: int) -> tuple[Bodies, int]:
        heads, price = self._fixed.copy(), 0
        for unit, kind in self.to_arm:
            better, each = kind.refits[grade]
            heads[better.fighters] = heads.get(better.fighters, 0) + unit.count
            price += each * unit.count
        armed = self[grade] = _ranked(heads), price
        return armed
