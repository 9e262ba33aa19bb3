"""One attack and its damage, for personal combat and for battles.

Every function takes plain ints (and returns plain ints and bools) or NumPy arrays that hold many attacks.
"""

from collections.abc import Sequence
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

#: A number, or an array of them.
N = TypeVar("N", int, NDArray[np.signedinteger])
Flag = bool | NDArray[np.bool_]

NO_DIE = 0
IMPAIRED_DIE = 4
ENHANCED_DIE = 12
SAVE_DIE = 20
MOST_ARMOUR = 3
MOST_BONUS = 5


def at_least(value: N, floor: int) -> N:
    return max(value, floor) if isinstance(value, int) else np.asarray(np.maximum(value, floor))


def at_most(value: N, ceiling: N | int) -> N:
    return min(value, ceiling) if isinstance(value, int) else np.asarray(np.minimum(value, ceiling))


def dice_with_edge(dice: Sequence[N], impaired: Flag, enhanced: Flag) -> list[N]:
    """Impaired is a lone d4, Enhanced adds a d12, and the two cancel.

    The answer is always one longer than ``dice``, with ``NO_DIE`` where nothing is rolled.
    """
    lone, added = impaired > enhanced, enhanced > impaired
    usual: Flag = impaired <= enhanced
    weapon, *bonus = dice
    edged = [weapon * usual + IMPAIRED_DIE * lone, *(die * usual for die in bonus), ENHANCED_DIE * added]
    return cast(list[N], edged)


def attack_dice(dice: Sequence[int], *, impaired: bool = False, enhanced: bool = False) -> tuple[int, ...]:
    """The sides of the dice that one attacker rolls, keeping the highest."""
    return tuple(die for die in dice_with_edge(dice, impaired, enhanced) if die != NO_DIE)


def capped_armour(armour: N) -> N:
    """A creature's Armour never exceeds 3. A wall's may."""
    return at_most(armour, MOST_ARMOUR)


def less_armour(result: N, armour: N) -> N:
    """One attacker's result. It may be below 0 until ``one_hit`` has added the other attackers."""
    return result - armour


def ganging_up(attackers: N) -> N:
    """+1 for each attacker after the first, at most +5."""
    return at_most(at_least(attackers - 1, 0), MOST_BONUS)


def one_hit(best: N, bonus: N) -> N:
    """A target takes one hit a turn: the best result and the ganging-up bonus, never below 0."""
    return at_least(best + bonus, 0)


def take_damage(hp: N, strength: N, damage: N) -> tuple[N, N]:
    """The HP and STR that are left: damage comes off HP, then off STR."""
    off_hp = at_most(hp, damage)
    return hp - off_hp, strength - at_most(strength, damage - off_hp)


def must_save(strength_before: N, strength_left: N) -> N:
    """True where STR was lost and some is left. At STR 0 there is nothing to save."""
    return cast(N, (strength_left < strength_before) & (strength_left > 0))


def passes_save(face: N, score: N) -> N:
    """True for a d20 at or under the score. 1 always passes and 20 always fails."""
    return cast(N, (face == 1) | ((face <= score) & (face != SAVE_DIE)))
