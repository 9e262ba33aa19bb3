"""Whose turn it is in each battle of a batch, and what the GM has overridden."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from domains.rules.battle.field import Array

#: In ``Rulings``: the rules decide.
AS_RULED = -1


class Turn(NamedTuple):
    """Arrays have one column for each battle that is still being fought."""

    round_number: int
    battles: Array
    #: The cells of the side that acts and of its enemy, as ``[slot, column]``.
    own: Array
    foes: Array
    #: Where the round began with the wall standing. None if it did nowhere.
    walled: Array | None


@dataclass(frozen=True, slots=True)
class Rulings:
    """By cell, for one round: the slot to attack, and 1 or 0 to impose or lift Impaired and Enhanced."""

    target: Array
    impaired: Array
    enhanced: Array

    def edges(self, cells: Array, impaired: Array, enhanced: Array) -> tuple[Array, Array]:
        """Impaired and Enhanced as the rules have them, with the GM's word on top."""
        return _overridden(impaired, self.impaired[cells]), _overridden(enhanced, self.enhanced[cells])


def _overridden(by_rule: Array, by_gm: Array) -> Array:
    return np.where(by_gm == AS_RULED, by_rule, by_gm == 1)
