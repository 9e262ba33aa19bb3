"""Casualties and stragglers. Both come after a battle, so they change no odds of winning it.

Ruling: troops that fought as one are counted as one here too, so splitting them spares nobody.
"""

from fractions import Fraction

import numpy as np

from domains.rules.battle.field import UNDECIDED, Array, Field
from domains.rules.battle.rules import WarRules

#: A share is exact to four decimals, which keeps every product within 64 bits.
_FINEST = 10_000


def casualties(field: Field, rules: WarRules) -> Array:
    """By cell: that share of the heads left, times the damage taken ÷ the HP and STR at the start."""
    whole = field.hp_and_strength_at_start.astype(np.int64)
    damage = whole - field.hp - field.strength
    return _after_the_end(field, rules.casualties, field.heads * damage, np.maximum(whole, 1))


def stragglers(field: Field, rules: WarRules) -> Array:
    """By cell: that share of the heads with which it broke."""
    return _after_the_end(field, rules.stragglers, field.broken, 1)


def _after_the_end(field: Field, share: float, heads: Array, divisor: Array | int) -> Array:
    exact = Fraction(share).limit_denominator(_FINEST)
    over = np.repeat(field.winner != UNDECIDED, 2 * field.width)
    found: Array = heads * exact.numerator // (divisor * exact.denominator) * over
    return found
