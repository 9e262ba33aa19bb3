"""The game's two rolls, each beside its exact odds: the 2d20 check and the highest exploding die."""

from dataclasses import dataclass
from math import ceil, log2
from typing import TYPE_CHECKING

from domains.rules.characters.log import Log
from domains.rules.characters.models import Edge

if TYPE_CHECKING:
    from icepool import Die

#: Odds follow an exploding die until the chance of going on is below 2 ** -EXPLOSION_BITS.
EXPLOSION_BITS = 40


@dataclass(frozen=True, slots=True)
class Check:
    """``stat`` is after any penalty. ``shown`` is every die rolled, and ``kept`` the two that count."""

    stat: int
    shown: tuple[int, ...]
    kept: tuple[int, ...]

    @property
    def successful(self) -> list[int]:
        return [face for face in self.kept if face < self.stat]

    @property
    def successes(self) -> int:
        return len(self.successful)

    @property
    def initiative(self) -> int:
        return max(self.shown)

    @property
    def critical(self) -> bool:
        return self.stat - 1 in self.kept

    @property
    def blunder(self) -> bool:
        return 20 in self.kept

    @property
    def rank(self) -> tuple[int, int]:
        """In an opposed check more successes win, and then the highest successful die."""
        return self.successes, max(self.successful, default=0)


def roll_check(log: Log, label: str, stat: int, edge: Edge) -> Check:
    shown = log.pool(label, 2 if edge is Edge.NONE else 3, 20)
    # Ruling: a higher success is better, since it wins ties and heals more; a higher failure is worse.
    ranked = sorted(shown, key=lambda face: face if face < stat else -face)
    return Check(stat, tuple(shown), tuple(ranked[-2:] if edge is Edge.ADVANTAGE else ranked[:2]))


def successes_die(stat: int, edge: Edge) -> "Die[int]":
    import icepool

    success = icepool.d20.map(lambda face: int(face < stat))
    if edge is Edge.NONE:
        return 2 @ success
    return success.highest(3, 2) if edge is Edge.ADVANTAGE else success.lowest(3, 2)


def roll_highest(log: Log, label: str, count: int, sides: int) -> int:
    """The highest of ``count`` dice, which then explodes. No dice make 0."""
    return log.exploding(label, sides, max(log.pool(label, count, sides), default=0))


def highest_die(count: int, sides: int) -> "Die[int]":
    import icepool

    if not count:
        return icepool.Die([0])
    again = icepool.d(sides).explode(depth=ceil(EXPLOSION_BITS / log2(sides)))
    return icepool.d(sides).highest(count).map(lambda face: face + again if face == sides else face)


def roll_armor(log: Log, label: str, sides: int) -> int:
    """One die that never explodes. Nobody is asked to roll a d0 or a d1."""
    return log.roll(label, sides) if sides > 1 else sides


def armor_die(sides: int) -> "Die[int]":
    import icepool

    return icepool.d(sides) if sides else icepool.Die([0])
