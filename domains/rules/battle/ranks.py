"""The troops of a side in order of rank, and the two sides as they face each other in a turn."""

from typing import NamedTuple

import numpy as np

from domains.rules.battle.field import Array, Field

#: A sort key holds a figure above its last byte, and in that byte a place that wins ties by being low.
_BYTE = 8
_LAST = 255
_MOST_IN_32_BITS = 2**23


class Ranks(NamedTuple):
    """One side of each battle as ``[battle, rank]``: the most heads first, and ties in listed order.

    There are as many ranks as the fullest battle has troops standing. The fallen fill up the others.
    """

    #: The cell of each side's first slot, as ``[battle, 1]``.
    origins: Array
    cells: Array
    rows: Array
    #: In 32 bits if 255 times the most fits.
    heads: Array

    @property
    def depth(self) -> int:
        return int(self.cells.shape[1])

    def of(self, kept: Array) -> "Ranks":
        return Ranks(*[each.take(kept, axis=0) for each in self])

    def in_listed_order(self, marked: Array) -> Array:
        """The positions that are marked."""
        positions = np.flatnonzero(marked)
        return positions.take(self.cells.take(positions).argsort())


class Turn(NamedTuple):
    """The battles that are still being fought. A *position* is an index into flattened ranks."""

    round_number: int
    battles: Array
    #: The side that acts, and its enemy.
    own: Ranks
    foes: Ranks
    #: Where the round began with the wall standing. None if it did nowhere.
    walled: Array | None = None

    def of(self, kept: Array) -> "Turn":
        walled = None if self.walled is None else self.walled.take(kept)
        return Turn(self.round_number, self.battles.take(kept), self.own.of(kept), self.foes.of(kept), walled)


def first_turn(field: Field, battles: Array, round_number: int) -> Turn:
    first = field.first.take(battles)
    origins = (((2 * battles + side) * field.width)[:, None] for side in (first, 1 - first))
    own, foes = (ranked(field, each, each + np.arange(field.width)) for each in origins)
    return Turn(round_number, battles, own, foes)


def ranked(field: Field, origins: Array, cells: Array) -> Ranks:
    heads = field.heads.take(cells)
    if cells.shape[1] > 1:
        keys = sort_keys(heads, cells - origins)
        keys.sort()
        keys = keys[:, : max(int(np.count_nonzero(keys.min(axis=0, initial=0))), 1)]
        cells, heads = origins + places_in(keys), -(keys >> _BYTE)
    return Ranks(origins, cells, field.rows_of(cells), heads)


def sort_keys(figures: Array, places: Array) -> Array:
    """They sort the highest figure first, and are below 0 unless it is 0. 32 bits sort thrice as fast."""
    kind = np.int32 if figures.max(initial=0) < _MOST_IN_32_BITS else np.int64
    keys: Array = figures.astype(kind)
    keys <<= _BYTE
    np.subtract(places.astype(kind), keys, out=keys)
    return keys


def places_in(keys: Array) -> Array:
    return keys & _LAST
