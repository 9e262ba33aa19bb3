"""The exact forecast: a Markov chain over the states, for a plan that never looks at the treasury."""

from collections.abc import Callable, Hashable

import numpy as np

from domains.rules.base import limits
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.builders import TODAY
from domains.rules.realm.forecast.monthly_figures import Floats, MonthlyFigures
from domains.rules.realm.forecast.moves import STATES, STATES_PER_SIZ, Move, Moves, state_of


def _walk(
    moves: Moves, given: Order | None, span: range, ends_of: Callable[[Move], dict[int, float]]
) -> tuple[Floats, list[dict[int, Move]]]:
    """Each month's row and, if dues arise, the moves that might be made in it, by state.

    A row holds the chance of each state after the close, then the income, the cost and the chance of revolt.
    """
    domain = moves.outlook.domain
    tables: dict[Hashable, tuple[Floats, dict[int, Move]]] = {}
    rows = np.zeros((len(span), STATES + 3))
    chances = np.zeros(STATES)
    chances[state_of(domain)] = 1
    made: list[dict[int, Move]] = []
    for row, month in zip(rows, span, strict=True):
        key = moves.plan_era(given, month)
        if key not in tables:
            tables[key] = np.zeros((STATES, STATES + 3)), {}
        table, known = tables[key]
        present: list[int] = chances.nonzero()[0].tolist()
        for state in present - known.keys():
            move = known[state] = moves.as_planned(state, domain.treasury, given, month)
            ends = ends_of(move)
            table[state, list(ends)] = list(ends.values())
            table[state, STATES:] = move.income, move.cost, move.revolt_chance
        if moves.dues.arise:
            made.append({state: known[state] for state in present})
        row[:] = chances @ table
        chances = row[:STATES]
    return rows, made


def follow_chain(moves: Moves, given: Order | None, span: range) -> tuple[MonthlyFigures, bool]:
    """The figures, and whether spending and treasury are right. The dice may decide what is paid."""
    rows, made = _walk(moves, given, span, lambda move: move.ends)
    siz = rows[:, :STATES].reshape(len(span), -1, STATES_PER_SIZ).sum(axis=2)
    # Rounding builds up over the months, and must not leave a chance above 1.
    siz /= siz.sum(axis=1, keepdims=True)
    income, spending, revolts = rows[:, STATES:].T
    certain = True
    if moves.dues.arise:
        received, paid, certain = _dues(moves, made, span)
        income, spending = income + received, spending + paid
    treasury = np.clip(moves.outlook.domain.treasury + (income - spending).cumsum(), 0, limits.MONEY)
    return MonthlyFigures(siz, income, spending, revolts, treasury), certain


def first_revolt(moves: Moves, given: Order | None, span: range) -> Floats:
    """For each month, the chance that some revolt has risen by its close."""
    rows, _ = _walk(moves, given, span, lambda move: move.calm)
    by_then: Floats = np.minimum(rows[:, -1].cumsum(), 1)
    return by_then


def _dues(moves: Moves, made: list[dict[int, Move]], span: range) -> tuple[Floats, Floats, bool]:
    """What is received and paid each month, and whether the worst luck and the best pay the same."""
    domain = moves.outlook.domain
    treasury, troops = np.full(2, domain.treasury), np.full(2, domain.troops)
    sites = np.full(2, TODAY)
    received, paid, alike = np.zeros(len(span)), np.zeros(len(span)), True
    for ahead, (month, possible) in enumerate(zip(span, made, strict=True)):
        gains = [each.income - each.cost for each in possible.values()]
        raised = [each.troops for each in possible.values()]
        sizes = np.array([max(possible), min(possible)]) // STATES_PER_SIZ
        treasury = treasury + np.array([min(gains), max(gains)])
        after = moves.dues.settle(
            treasury, troops + np.array([max(raised), min(raised)]), month, sizes, sites
        )
        treasury, troops, sites = after.treasury, after.troops, after.sites
        received[ahead], paid[ahead] = after.income[0], after.spending[0]
        same_army = troops[0] == troops[1] or not moves.dues.troops_are_paid
        alike = alike and same_army and sites[0] == sites[1] and after.spending[0] == after.spending[1]
    return received, paid, bool(alike)
