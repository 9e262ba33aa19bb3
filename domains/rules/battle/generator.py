"""A battle's dice: SplitMix64, read at a position that names the die. docs/rules-war.md specifies it.

No die depends on another, so a battle is the same alone, in a batch, or as a trial of the odds.
"""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

from domains.rules.base.refusal import Illegal
from domains.rules.battle.field import Array, Field
from domains.rules.dice.sources import SEED_BYTES, digest

GAMMA = 0x9E3779B97F4A7C15
_WORD = 2**64
_TRIAL, _ROUND, _SIDE, _SLOT, _SWING = 2**32, 2**25, 2**24, 2**16, 2**8

#: Die numbers. An attack's own dice count up from 0.
FIRST_TURN = 252
STR_SAVE = 253
WIL_SAVE = 254
ENHANCED = 255


class BattleDice(Protocol):
    def roll(
        self, round_number: int, cells: Array, dice: dict[int, Array], swings: Array | None = None
    ) -> list[Array]:
        """The faces of ``dice``, which maps a die's number to its sides for each cell. 0 sides show 0.

        A swing is 1 + the target's slot for an attack on each of several individuals, and otherwise 0.
        """


def battle_keys(seeds: Sequence[bytes]) -> Array:
    if any(len(seed) != SEED_BYTES for seed in seeds):
        raise Illegal(f"A battle's seed must be {SEED_BYTES} bytes long.")
    return np.frombuffer(b"".join(digest(seed, "battle")[:8] for seed in seeds), ">u8").astype(np.uint64)


def trial_keys(seed: bytes, start: int, stop: int) -> Array:
    """Trial 0 is the real battle."""
    keys: Array = battle_keys([seed]) + np.arange(start, stop, dtype=np.uint64) * _stride(_TRIAL)
    return keys


@cache
def _stride(positions: int) -> np.uint64:
    return np.uint64(positions * GAMMA % _WORD)


def splitmix64(state: Array) -> Array:
    """The generator's output for each state. Overwrites ``state``."""
    state ^= state >> 30
    state *= 0xBF58476D1CE4E5B9
    state ^= state >> 27
    state *= 0x94D049BB133111EB
    state ^= state >> 31
    return state


class CountedDice:
    """The dice of a batch whose battles have the given keys."""

    def __init__(self, field: Field, keys: Array) -> None:
        positions = [side * _SIDE + slot * _SLOT for side in (0, 1) for slot in range(field.width)]
        self._states = (keys[:, None] + np.array(positions, np.uint64) * _stride(1)).ravel()

    def roll(
        self, round_number: int, cells: Array, dice: dict[int, Array], swings: Array | None = None
    ) -> list[Array]:
        states = self._states.take(cells)
        if swings is not None:
            states += swings.astype(np.uint64) * _stride(_SWING)
        return [
            _face(splitmix64(states + _stride(round_number * _ROUND + number)), sides)
            for number, sides in dice.items()
        ]


def _face(output: Array, sides: Array) -> Array:
    output >>= 32
    output *= sides.astype(np.uint64)
    output >>= 32
    faces: Array = output.astype(np.int16) + (sides > 0)
    return faces
