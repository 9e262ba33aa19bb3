"""A batch of battles as flat arrays.

Each body of troops has one *cell*: ``(2 × battle + side) × width + slot``, where its *slot* is its place
on its side. A cell points to a *row* of the roster, which holds the figures that never change.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from domains.rules.battle.battle import SIDES
from domains.rules.battle.muster import Muster
from domains.rules.battle.profiles import Profile, Situation, has_missile, stance

Array = NDArray[Any]

#: In ``Field.winner`` and ``Field.first``, beside 0 for the attacker and 1 for the defender.
DRAW = 2
UNDECIDED = -1
#: In ``Rulings``: the rules decide.
AS_RULED = -1


class Row(NamedTuple):
    profile: Profile
    attacking: bool
    exposed: bool


class Roster:
    """One array per figure, with an entry for each distinct row in the batch."""

    def __init__(self, rows: Sequence[Row]) -> None:
        profiles = [row.profile for row in rows]
        self.size = len(rows)
        self.wil = _scores(profile.wil for profile in profiles)
        self.armour = _scores(profile.armour for profile in profiles)
        self.mount_armour = _scores(profile.mount_armour for profile in profiles)
        self.mounted = np.array([profile.mounted for profile in profiles])
        self.ignores_armour = np.array([profile.ignores_armour for profile in profiles])
        self.blast = np.array([profile.blast for profile in profiles])
        self.fearless = np.array([profile.fearless for profile in profiles])
        self.individual = np.array([profile.individual for profile in profiles])
        self.engine = np.array([profile.engine for profile in profiles])
        self.attacking = np.array([row.attacking for row in rows])
        self.exposed = np.array([row.exposed for row in rows])
        #: ``dice[n][row]`` is the nth melee die, and ``dice[n][size + row]`` the nth missile die.
        pools = [profile.melee for profile in profiles] + [profile.missile for profile in profiles]
        most = max(1, *map(len, pools))
        self.dice = [_scores(pool[n] if n < len(pool) else 0 for pool in pools) for n in range(most)]
        #: Both by round number mod 2. ``stances`` is then by ``situation × size + row``.
        self.stances = [_stances(rows, odd_round=odd) for odd in (False, True)]
        self.has_missile = [
            np.array([has_missile(profile, odd_round=odd) for profile in profiles]) for odd in (False, True)
        ]
        # A rule that concerns nobody in the batch is skipped.
        self.any_missile = any(profile.missile for profile in profiles)
        self.any_mounted = bool(self.mounted.any())
        self.any_blast = bool(self.blast.any())
        self.any_firearm = bool(self.ignores_armour.any())
        self.any_individual = bool(self.individual.any())
        self.any_engine = bool(self.engine.any())
        self.all_exposed = not (self.any_engine or self.any_individual)


#: Odds and forecasts field the same troops in batch after batch.
_roster = lru_cache(maxsize=16)(Roster)


def _scores(values: Iterable[int]) -> Array:
    return np.fromiter(values, np.int16)


def _stances(rows: Sequence[Row], *, odd_round: bool) -> Array:
    return _scores(
        stance(row.profile, situation, attacking=row.attacking, odd_round=odd_round)
        for situation in Situation
        for row in rows
    )


class Field:
    """The changing state of ``copies`` of each battle."""

    def __init__(self, musters: Sequence[Muster], copies: int = 1) -> None:
        self.size = len(musters) * copies
        self.width = max(muster.width for muster in musters)

        rows = {Row(Profile(), attacking=False, exposed=False): 0}
        cells = []
        for muster in musters:
            for side, army in enumerate(muster.armies):
                for slot, body in enumerate(army.bodies):
                    row = rows.setdefault(Row(body.profile, side == 0, army.exposed(body)), len(rows))
                    to_commander = 0 if army.commander is None else army.commander - slot
                    cells.append((row, body.heads, body.profile.hp, body.strength, to_commander))
                cells += [(0, 0, 0, 0, 0)] * (self.width - len(army.bodies))
        self.roster = _roster(tuple(rows))
        figures = np.array(cells, np.int64).reshape(len(musters), 2 * self.width, -1).transpose(2, 0, 1)

        def spread(values: ArrayLike, dtype: DTypeLike) -> Array:
            return np.repeat(np.asarray(values, dtype), copies, axis=0).ravel()

        self.row = spread(figures[0], np.min_scalar_type(len(rows)))
        self.heads = spread(figures[1], np.int64)
        self.hp = spread(figures[2], np.int16)
        self.strength = spread(figures[3], np.int16)
        self.hp_and_strength_at_start = self.hp + self.strength
        #: The heads that a body had when it broke.
        self.broken = np.zeros(self.row.size, np.int64)
        #: How many slots away the commander is. 0 without one.
        self.to_commander = spread(figures[4], np.int16)
        self.engaged = np.zeros(self.row.size, np.bool_)
        self.volleys = np.zeros(self.row.size, np.int16)

        self.wall_hp = spread([muster.wall_hp for muster in musters], np.int16)
        self.wall_armour = spread([muster.wall_armour for muster in musters], np.int16)
        firsts = (muster.battle.first for muster in musters)
        self.first = spread([SIDES.index(first) if first else UNDECIDED for first in firsts], np.intp)
        #: The d6 that decided it. 0 where none was rolled.
        self.first_roll = np.zeros(self.size, np.int16)
        self.winner = spread([_settled_at_once(muster) for muster in musters], np.int8)
        self.rounds = np.zeros(self.size, np.int16)
        self.any_wall = bool(self.wall_hp.any())

    def rows_of(self, cells: Array) -> Array:
        """Rows are kept small to stay in the processor's cache, and widened to index quickly."""
        return self.row.take(cells).astype(np.intp)

    def by_battle(self, cells: Array) -> Array:
        """A view of a per-cell array as ``[battle, side, slot]``."""
        return cells.reshape(self.size, 2, self.width)


def _settled_at_once(muster: Muster) -> int:
    """A side without troops has lost, and an assault on a wall without engines is a draw."""
    attacker, defender = muster.armies
    if not attacker.heads:
        return 1
    if not defender.heads:
        return 0
    return UNDECIDED if muster.can_assault else DRAW


@dataclass(frozen=True, slots=True)
class Rulings:
    """By cell, for one round: the cell to attack, and 1 or 0 to impose or lift Impaired and Enhanced."""

    target: Array
    impaired: Array
    enhanced: Array

    def edges(self, cells: Array, impaired: Array, enhanced: Array) -> tuple[Array, Array]:
        """Impaired and Enhanced as the rules have them, with the GM's word on top."""
        return _overridden(impaired, self.impaired[cells]), _overridden(enhanced, self.enhanced[cells])


def _overridden(by_rule: Array, by_gm: Array) -> Array:
    return np.where(by_gm == AS_RULED, by_rule, by_gm == 1)
