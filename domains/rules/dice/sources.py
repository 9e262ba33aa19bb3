"""Where dice come from. Every rule is handed a ``Dice`` and names each die with a label."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from domains.rules.base.refusal import Illegal

SEED_BYTES = 32


@dataclass(frozen=True, slots=True)
class Roll:
    """One die as it fell."""

    label: str
    sides: int
    value: int


class Dice(Protocol):
    def roll(self, label: str, sides: int) -> int:
        """The face, from 1 to ``sides``, of the die called ``label``."""


def commitment(seed: bytes) -> str:
    """What is published while a seed is still secret."""
    return hashlib.sha256(seed).hexdigest()


def digest(seed: bytes, label: str) -> bytes:
    """32 bytes that depend only on the seed and the label: a die, or the seed of a battle."""
    return hmac.digest(seed, label.encode(), "sha256")


@dataclass(frozen=True, slots=True)
class SeededDice:
    """Dice fixed by a seed. A label always gives the same face, so each die needs its own label."""

    seed: bytes

    def roll(self, label: str, sides: int) -> int:
        return 1 + int.from_bytes(digest(self.seed, label), "big") % sides


class RecordedDice:
    """Other dice, with a list of all that they have shown."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def roll(self, label: str, sides: int) -> int:
        face = self._dice.roll(label, sides)
        self.rolls.append(Roll(label, sides, face))
        return face


def purpose(label: str) -> str:
    """What a die is for, without the number that keeps its label apart from the others."""
    number, _, words = label.partition("/")
    return words if number.isdecimal() and words else label


class DieNeeded(Illegal):
    """The typed-in dice ran out. Says which die the table should roll next."""

    def __init__(self, label: str, sides: int) -> None:
        super().__init__(f"Roll a d{sides} for {purpose(label)} and add it to the dice.")
        self.label = label
        self.sides = sides


class TypedDice:
    """Faces given in advance and used in order: physical dice from the table, or a test's."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)[::-1]

    @property
    def unused(self) -> int:
        return len(self._faces)

    def roll(self, label: str, sides: int) -> int:
        if not self._faces:
            raise DieNeeded(label, sides)
        face = self._faces.pop()
        if not 1 <= face <= sides:
            raise Illegal(f"A d{sides} cannot show {face} ({purpose(label)}).")
        return face


_BLOCK = struct.Struct(">1024I")


class StreamDice:
    """Fast seeded dice for simulations, where nobody checks a single die.

    Ignores labels. Each die is the next big-endian 32-bit word of SHAKE-256(seed + block number).
    """

    def __init__(self, seed: bytes) -> None:
        self._words = _words(seed)
        self.rolled = 0

    def roll(self, label: str, sides: int) -> int:
        self.rolled += 1
        return 1 + next(self._words) % sides


def _words(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from _BLOCK.unpack(hashlib.shake_256(seed + block.to_bytes(8, "big")).digest(_BLOCK.size))
