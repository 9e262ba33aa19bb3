"""A domain's troops, weighed against rebels without a battle for each domain.

Ruling: the domain falls only if each of its largest bodies of troops would lose alone. That leaves out their
ganging up, and engines and individuals, so the estimate errs towards caution.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from domains.rules.battle.attacks import MOST_NUMBERS
from domains.rules.battle.troops import Unit
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.availability import duty_of, strength_lost
from domains.rules.realm.stewards.armoury import Armoury, Fighters, Kind

MOST_BODIES = 3
_HEADS = itemgetter(1)
#: Before next month's revolt is fought, it allows for this chance of being down to this share of the troops.
SETBACK, LEFT = 0.03, 0.8
#: Troops of one kind, and their heads.
Troops = Sequence[tuple[Kind, int]]


def chance_to_lose(troops: Troops, rebels: int, share: float = 1, wary: bool = False) -> float:
    """If this ``share`` of each kind is there to fight. A ``wary`` estimate allows for a setback."""
    if not rebels:
        return 0
    bodies: dict[Fighters, int] = {}
    for kind, heads in troops:
        bodies[kind.fighters] = bodies.get(kind.fighters, 0) + heads
    chance = weakened = 1.0
    for place, (fighters, heads) in enumerate(sorted(bodies.items(), key=_HEADS, reverse=True)):
        # So few are all but sure to lose alone, and their battles need not be tried.
        if place == MOST_BODIES or (place and heads * MOST_NUMBERS < rebels):
            break
        chance *= fighters.chance_to_lose(heads * share, rebels)
        if wary:
            weakened *= fighters.chance_to_lose(heads * share * LEFT, rebels)
    return chance + SETBACK * (weakened - chance) if wary else chance


class Guard:
    """Some of a domain's units, as they are and with each grade of kit."""

    __slots__ = ("_fixed", "units_to_arm")

    def __init__(self, domain: Domain, units: Iterable[Unit], armoury: Armoury, *, wounded: bool) -> None:
        busy = domain.holdings.marches or domain.holdings.engaged
        formed = [
            (unit, armoury.kind(unit, strength_lost(domain, [unit.id]) if wounded else 0))
            for unit in units
            if not unit.individual
        ]
        # Ruling: kit is wasted on a unit that is a small part of the army's strength.
        least = sum([unit.count * kind.hp for unit, kind in formed]) // (2 * len(formed) + 2)
        self._fixed: list[tuple[Kind, int]] = []
        self.units_to_arm: list[tuple[Unit, Kind]] = []
        for unit, kind in formed:
            if unit.count * kind.hp < least or (busy and duty_of(domain, unit.id)):
                self._fixed.append((kind, unit.count))
            else:
                self.units_to_arm.append((unit, kind))

    def armed(self, grade: int) -> tuple[list[tuple[Kind, int]], int]:
        """The troops with that grade of kit, and its price."""
        troops, price = self._fixed.copy(), 0
        for unit, kind in self.units_to_arm:
            better, each = kind.refits[grade] if grade else (kind, 0)
            troops.append((better, unit.count))
            price += each * unit.count
        return troops, price
