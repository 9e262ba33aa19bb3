"""Dice as the books write them: ``d6``, ``2d8+1``, ``3d6x10``."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import AfterValidator

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.dice.sources import Dice

_PATTERN = re.compile(r"([0-9]{0,6})d([0-9]{1,3})(?:[x×]([0-9]{1,6}))?([+-][0-9]{1,6})?")


@dataclass(frozen=True, slots=True)
class Notation:
    """The sum of ``count`` dice, multiplied by ``times``, with ``plus`` added."""

    count: int
    sides: int
    times: int = 1
    plus: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        found = _PATTERN.fullmatch(text.lower().replace(" ", ""))
        if not found:
            raise Illegal(f"“{text[:40]}” is not a roll. Write it like d6, 2d8+1 or 3d6x10.")
        count, sides, times, plus = found.groups()
        roll = cls(int(count or 1), int(sides), int(times or 1), int(plus or 0))
        if not 1 <= roll.count <= limits.DICE_IN_A_ROLL:
            raise Illegal(f"A roll has from 1 to {limits.DICE_IN_A_ROLL} dice, not {roll.count:,}.")
        if roll.sides < 2:
            raise Illegal("A die has at least 2 sides.")
        return roll

    @property
    def lowest(self) -> int:
        return self.count * self.times + self.plus

    @property
    def highest(self) -> int:
        return self.count * self.sides * self.times + self.plus

    def roll(self, dice: Dice, label: str) -> int:
        """Each of several dice has a label of its own: ``STR, die 1``."""
        labels = [f"{label}, die {n}" for n in range(1, self.count + 1)] if self.count > 1 else [label]
        return sum(dice.roll(each, self.sides) for each in labels) * self.times + self.plus


def _readable(text: str) -> str:
    Notation.read(text)
    return text


#: Text in a table that ``Notation.read`` accepts.
Written = Annotated[str, AfterValidator(_readable)]
