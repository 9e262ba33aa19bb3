"""Dynamic programming: the worth of each state and treasury under best play, from the last month back."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.foresight.choices import LATER_ORDERS, Choices
from domains.rules.realm.foresight.course import Counts, Floats, Mask
from domains.rules.realm.foresight.moves import Move
from domains.rules.realm.orders import Order

#: The layers of a table of worth. The score is shillings, or minus the months to go.
#: ``RISEN`` is the chance of at least one revolt.
SCORE, REVOLTS, ARRIVED, RISEN = range(4)
#: A smaller gain than this share of the score is only rounding.
TIE = 1e-12
#: Months of this many kinds keep their steps for the next play. This bounds memory.
MOST_KEPT = 12


@dataclass(frozen=True, slots=True)
class _Step:
    """One order's month, for every state (rows) and treasury (columns) at once."""

    moves: dict[int, Move]
    #: For each state, the rows of the few states that it can lead to, their chances, and those of calm.
    ends: Counts
    chances: Floats
    calm: Floats
    revolt_chance: Floats
    affordable: Mask
    #: The cell just below the treasury that is left, and how far that treasury is towards the next cell.
    cell: Counts
    towards: Floats
    #: Whether it leaves every state as it was, and every treasury.
    keeps_state: bool
    keeps_treasury: bool


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    """The best play after the open month, out of the moves that it may make."""

    #: By layer, state and treasury, once the open month has closed.
    worth: Floats
    #: The place in ``LATER_ORDERS`` of its order, by later month, state and treasury.
    orders: NDArray[np.int8]


class Induction:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self._month_cost = 0 if choices.target is None else 1
        self._arrived = np.array([choices.arrived(state) for state in choices.states])
        self._steps: dict[Hashable, list[_Step]] = {}
        self._plays: dict[Hashable, Play] = {}

    def play(self, order: Order, barred: frozenset[Move]) -> Play:
        """After this order now, and never making one of the ``barred`` moves."""
        key = self.choices.openings[order][1], barred
        # With troops a revolt is not yet a loss, and the last layer would serve nothing.
        defended = self.choices.moves.outlook.domain.holdings.units or self.choices.now[order].levy
        layers = RISEN if defended else RISEN + 1
        if key not in self._plays or len(self._plays[key].worth) < layers:
            self._plays[key] = self._work_back(*key, layers)
        return self._plays[key]

    def worth(self, order: Order, play: Play) -> Floats:
        """The layers for an order that is open now."""
        choices, move = self.choices, self.choices.now[order]
        treasury, _ = choices.openings[order]
        found = np.zeros(len(play.worth))
        for layer in range(len(play.worth)):
            ends = move.calm if layer == RISEN else move.ends
            chances = np.array([ends.get(state, 0) for state in choices.states])
            found[layer] = np.interp(treasury, choices.treasuries, chances @ play.worth[layer])
        found += [-self._month_cost, move.revolt_chance, 0, move.revolt_chance][: len(found)]
        return found

    def _work_back(self, troops: int, barred: frozenset[Move], layers: int) -> Play:
        choices, moves = self.choices, self.choices.moves
        worth = np.zeros((layers, len(choices.states), len(choices.treasuries)))
        worth[SCORE] = choices.treasuries if choices.target is None else -1
        on_arrival = (np.arange(layers) == ARRIVED).reshape(-1, 1, 1)
        worth[:, self._arrived] = on_arrival
        orders = np.zeros((len(choices.span) - 1, *worth.shape[1:]), np.int8)

        steps: list[tuple[_Step, Mask]] = []
        steps_hold_for: Hashable = None
        for month, chosen in zip(reversed(choices.span[1:]), orders[::-1], strict=True):
            if (key := (troops, moves.era(month), moves.dues.era(month))) != steps_hold_for:
                found = self._steps.get(key) or [_step(choices, each, troops, month) for each in LATER_ORDERS]
                if len(self._steps) < MOST_KEPT:
                    self._steps[key] = found
                steps, steps_hold_for = [(step, self._allowed(step, barred)) for step in found], key
            worth = _best(steps, worth, chosen)
            worth[SCORE] -= self._month_cost
            worth[:, self._arrived] = on_arrival
        return Play(worth, orders)

    def _allowed(self, step: _Step, barred: frozenset[Move]) -> Mask:
        allowed = step.affordable.copy()
        allowed[[row for row, move in step.moves.items() if move in barred]] = False
        return allowed


def _best(steps: list[tuple[_Step, Mask]], worth: Floats, chosen: NDArray[np.int8]) -> Floats:
    """Layer by layer, because small arrays stay in the processor's cache. It fills in ``chosen``."""
    # Prosperity comes first, and is always allowed.
    best = np.array([_through(steps[0][0], worth, layer) for layer in range(len(worth))])
    for place, (step, allowed) in enumerate(steps[1:], 1):
        if not allowed.any():
            continue
        score = _through(step, worth, SCORE)
        better = allowed & (score > best[SCORE] + TIE * np.abs(best[SCORE]))
        if better.any():
            np.copyto(best[SCORE], score, where=better)
            np.copyto(chosen, place, where=better)
            for layer in range(SCORE + 1, len(worth)):
                np.copyto(best[layer], _through(step, worth, layer), where=better)
    return best


def _through(step: _Step, worth: Floats, layer: int) -> Floats:
    found: Floats = worth[layer]
    if not step.keeps_state and found.any():
        # A product of whole matrices would start threads, which crawl on a busy machine.
        found = ((step.calm if layer == RISEN else step.chances)[:, None] @ found[step.ends])[:, 0]
    if not step.keeps_treasury and found.any():
        expected = found.ravel()
        found = expected.take(step.cell)
        found += (expected[1:].take(step.cell) - found) * step.towards
    return found + step.revolt_chance if layer in (REVOLTS, RISEN) and step.revolt_chance.any() else found


def _step(choices: Choices, order: Order, troops: int, month: int) -> _Step:
    levels, rows = choices.treasuries, {state: row for row, state in enumerate(choices.states)}
    moves = {row: move for state, row in rows.items() if (move := choices.later(state, month).get(order))}
    width = max((len(move.ends) for move in moves.values()), default=1)
    ends, (chances, calm) = np.zeros((len(rows), width), np.int64), np.zeros((2, len(rows), width))
    revolt_chance = np.zeros((len(rows), 1))
    affordable = np.zeros((len(rows), len(levels)), np.bool_)
    left = np.zeros(affordable.shape, np.int64)
    for row, move in moves.items():
        ends[row, : len(move.ends)] = [rows[end] for end in move.ends]
        chances[row, : len(move.ends)] = list(move.ends.values())
        calm[row, : len(move.ends)] = [move.outcomes.get((end, 0), 0) for end in move.ends]
        revolt_chance[row], affordable[row] = move.revolt_chance, levels >= move.cost
        left[row] = np.maximum(levels - move.cost, 0) + move.income
    left = choices.moves.dues.settle(left, troops, month).treasury
    column = np.minimum(np.searchsorted(levels, left, "right") - 1, len(levels) - 2)
    towards = np.minimum((left - levels[column]) / np.diff(levels)[column], 1)
    cell = column + np.arange(len(rows))[:, None] * len(levels)
    keeps_state = all(move.outcomes.keys() == {(choices.states[row], 0)} for row, move in moves.items())
    keeps_treasury = bool((left == levels)[affordable].all())
    return _Step(
        moves, ends, chances, calm, revolt_chance, affordable, cell, towards, keeps_state, keeps_treasury
    )
