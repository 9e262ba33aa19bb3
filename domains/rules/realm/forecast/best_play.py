"""Dynamic programming: the worth of each state and treasury under best play, from the last month back."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.adviser_choices import LATER_ORDERS, Choices
from domains.rules.realm.forecast.monthly_figures import Counts, Floats, Mask
from domains.rules.realm.forecast.moves import STATES_PER_SIZ, Move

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
    #: Whether it can stir up a revolt from any state.
    risky: bool


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    """The best play after the open month, out of the moves that it may make."""

    #: Those who are paid.
    troops: int
    #: The place in ``LATER_ORDERS`` of its order, by later month, state and treasury.
    orders: NDArray[np.int8]
    #: Whether any move that it may make can stir up a revolt.
    risky: bool
    #: By state and treasury once the open month has closed, for each layer that has been asked for.
    worth: dict[int, Floats]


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
        if key not in self._plays:
            self._plays[key] = self._work_back(*key)
        return self._plays[key]

    def worth(self, order: Order, play: Play, layer: int) -> float:
        """For an order that is open now."""
        choices, move = self.choices, self.choices.now[order]
        if layer not in play.worth:
            play.worth[layer] = self._follow(play, layer)
        treasury, _ = choices.openings[order]
        ends = move.calm if layer == RISEN else move.ends
        chances = np.array([ends.get(state, 0) for state in choices.states])
        later = float(np.interp(treasury, choices.treasuries, chances @ play.worth[layer]))
        return later + (-self._month_cost, move.revolt_chance, 0, move.revolt_chance)[layer]

    def _work_back(self, troops: int, barred: frozenset[Move]) -> Play:
        choices = self.choices
        score = np.zeros((len(choices.states), len(choices.treasuries)))
        score[~self._arrived] = choices.treasuries if choices.target is None else -1
        orders = np.zeros((len(choices.span) - 1, *score.shape), np.int8)
        for steps, months in self._backwards(troops, orders):
            allowed = [_allowed(step, barred) for step in steps]
            for chosen in months:
                score = _best(steps, allowed, score, chosen) - self._month_cost
                score[self._arrived] = 0
        risky = any(move.revolt_chance for move in choices.later_moves if move not in barred)
        return Play(troops, orders, risky, {SCORE: score})

    def _follow(self, play: Play, layer: int) -> Floats:
        """A layer that has no say in the choice of orders."""
        worth = np.zeros(play.orders.shape[1:])
        if not (self._arrived.any() if layer == ARRIVED else play.risky):
            return worth
        worth[self._arrived] = layer == ARRIVED
        for steps, months in self._backwards(play.troops, play.orders):
            for chosen in months:
                later, worth = worth, _through(steps[0], worth, layer).copy()
                for place, step in enumerate(steps[1:], 1):
                    if np.count_nonzero(taken := chosen == place):
                        np.copyto(worth, _through(step, later, layer), where=taken)
                worth[self._arrived] = layer == ARRIVED
        return worth

    def _backwards(
        self, troops: int, orders: NDArray[np.int8]
    ) -> Iterator[tuple[list[_Step], list[NDArray[np.int8]]]]:
        """From the last month back: each run of like months, as its steps and its parts of ``orders``."""
        choices, moves = self.choices, self.choices.moves
        months = reversed(choices.span[1:])
        for key, run in groupby(months, lambda month: (troops, moves.era(month), moves.dues.era(month))):
            alike = list(run)
            steps = self._steps.get(key) or [_step(choices, each, troops, alike[0]) for each in LATER_ORDERS]
            if len(self._steps) < MOST_KEPT:
                self._steps[key] = steps
            yield steps, [orders[month - choices.span[1]] for month in alike]


def _allowed(step: _Step, barred: frozenset[Move]) -> Mask | None:
    allowed = step.affordable.copy()
    allowed[[row for row, move in step.moves.items() if move in barred]] = False
    return allowed if allowed.any() else None


def _best(steps: list[_Step], allowed: list[Mask | None], score: Floats, chosen: NDArray[np.int8]) -> Floats:
    """The score a month earlier. It fills in ``chosen``."""
    # Prosperity comes first, and is always allowed.
    best = _through(steps[0], score, SCORE).copy()
    tie = TIE * np.abs(best)
    for place, (step, open_) in enumerate(zip(steps[1:], allowed[1:], strict=True), 1):
        if open_ is not None:
            found = _through(step, score, SCORE)
            better = open_ & (found - best > tie)
            np.copyto(best, found, where=better)
            np.copyto(chosen, place, where=better)
    return best


def _through(step: _Step, worth: Floats, layer: int) -> Floats:
    if not step.keeps_state:
        # A product of whole matrices would start threads, which crawl on a busy machine.
        chances = step.calm if layer == RISEN else step.chances
        worth = (chances[:, None] @ worth.take(step.ends, axis=0))[:, 0]
    if not step.keeps_treasury:
        expected = worth.ravel()
        worth = expected.take(step.cell)
        rise = expected[1:].take(step.cell)
        rise -= worth
        rise *= step.towards
        worth += rise
    return worth + step.revolt_chance if layer in (REVOLTS, RISEN) and step.risky else worth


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
    sizes = np.array(choices.states, np.int64)[:, None] // STATES_PER_SIZ
    left = choices.moves.dues.settle(left, troops, month, sizes).treasury
    column = np.minimum(np.searchsorted(levels, left, "right") - 1, len(levels) - 2)
    towards = np.minimum((left - levels[column]) / np.diff(levels)[column], 1)
    cell = column + np.arange(len(rows))[:, None] * len(levels)
    keeps_state = all(move.outcomes.keys() == {(choices.states[row], 0)} for row, move in moves.items())
    keeps_treasury = bool((left == levels)[affordable].all())
    return _Step(
        moves,
        ends,
        chances,
        calm,
        revolt_chance,
        affordable,
        cell,
        towards,
        keeps_state,
        keeps_treasury,
        bool(revolt_chance.any()),
    )
