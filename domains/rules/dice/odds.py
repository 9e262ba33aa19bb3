"""Odds. icepool does the exact arithmetic; import it inside functions, because it is slow to load."""

from dataclasses import dataclass
from math import fsum
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from icepool import Die

#: Standard errors in a margin that holds 19 times in 20.
Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Odds:
    """The mean of a roll, and the chance of each value in rising order."""

    mean: float
    distribution: dict[int, float]

    @classmethod
    def of(cls, die: "Die[int]") -> Self:
        """The odds of an icepool die. True and False count as 1 and 0."""
        ways = die.denominator()
        return cls(float(die.mean()), {int(value): count / ways for value, count in die.items() if count})

    def at_least(self, target: int) -> float:
        reached = fsum(chance for value, chance in self.distribution.items() if value >= target)
        return reached / fsum(self.distribution.values())
