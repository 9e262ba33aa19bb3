"""Die codes such as 3D+1, and their arithmetic of three pips to a die."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal

PIPS_IN_A_DIE = 3
#: Low enough that Might, a weapon and scale together stay within the limit for one roll.
MOST_DICE_ON_A_SHEET = limits.DICE_IN_A_ROLL // 4
_WRITTEN = re.compile(r"\s*([0-9]{1,9})\s*[dD]6?\s*(?:\+\s*([0-9]{1,3})\s*)?")


@dataclass(frozen=True, slots=True, order=True)
class Code:
    dice: int
    pips: int = 0

    @classmethod
    def parse(cls, text: str) -> "Code":
        written = _WRITTEN.fullmatch(text)
        if written is None:
            raise Illegal(f"{text[:40]!r} is not a die code. Write it like 3D or 3D+1.")
        code = cls(int(written[1]), int(written[2] or 0))
        if code.dice > limits.DICE_IN_A_ROLL:
            raise Illegal(f"{code} is over the limit of {limits.DICE_IN_A_ROLL} dice in one roll.")
        return code

    @classmethod
    def of_pips(cls, pips: int) -> "Code":
        return cls(*divmod(pips, PIPS_IN_A_DIE))

    @property
    def in_pips(self) -> int:
        """What the code costs at creation, and also its static score in a fight."""
        return PIPS_IN_A_DIE * self.dice + self.pips

    def plus_dice(self, dice: int) -> "Code":
        """Ruling: a code that is cut to no dice loses its pips too."""
        return Code(self.dice + dice, self.pips) if self.dice + dice > 0 else Code(0)

    def __add__(self, other: "Code") -> "Code":
        return Code.of_pips(self.in_pips + other.in_pips)

    def __str__(self) -> str:
        return f"{self.dice}D+{self.pips}" if self.pips else f"{self.dice}D"


PIP = Code(0, 1)


def _on_a_sheet(written: object) -> Code:
    if not isinstance(written, str | Code):
        raise Illegal("A die code is text, like 3D or 3D+1.")
    code = Code.parse(str(written))
    if code.pips >= PIPS_IN_A_DIE:
        raise Illegal(f"Three pips make a die: write {code} as {Code.of_pips(code.in_pips)}.")
    if code.dice > MOST_DICE_ON_A_SHEET:
        raise Illegal(f"{code} is over the limit of {MOST_DICE_ON_A_SHEET} dice in one score.")
    return code


#: A code on a sheet or in a table. It is stored as text.
DieCode = Annotated[
    Code, PlainValidator(_on_a_sheet, json_schema_input_type=str), PlainSerializer(str, return_type=str)
]
