"""The simulated forecast, for when the treasury matters: many futures, each made of the real moves."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from domains.rules.dice.odds import Z_95
from domains.rules.realm.focus import funding_price
from domains.rules.realm.foresight.course import Course, Floats
from domains.rules.realm.foresight.dues import Counts
from domains.rules.realm.foresight.moves import STATES_PER_SIZ, Move, Moves, state_of
from domains.rules.realm.foresight.outlook import Outlook
from domains.rules.realm.orders import Order
from domains.rules.realm.rulebook import MAX_SIZ

TRIALS = 10_000


@dataclass(frozen=True, slots=True)
class Margins:
    """How far each final figure may be from the truth, 19 times in 20. An exact one has 0."""

    trials: int
    mean_siz: float = 0
    #: Of any one chance in `siz`.
    siz: float = 0
    mean_income: float = 0
    mean_revolts: float = 0
    mean_spending: float = 0
    mean_treasury: float = 0


def simulate(moves: Moves, given: Order | None, span: range) -> tuple[Course, Margins]:
    outlook = moves.outlook
    standing = outlook.domain.holdings.plan
    period = standing.plan.period if standing else 1
    bounds = _bounds(outlook)
    # The seed is fixed, so the same question gets the same answer, and no month's seed is involved.
    generator = np.random.default_rng(0)
    states = np.full(TRIALS, state_of(outlook.domain))
    treasuries = np.full(TRIALS, outlook.domain.treasury, np.int64)
    troops = np.full(TRIALS, outlook.domain.troops, np.int64)
    totals = np.zeros((3, TRIALS))
    course = Course.blank(len(span))
    known: dict[Hashable, dict[int, Move]] = {}
    for ahead, month in enumerate(span):
        # Futures with one state, and a treasury between the same two bounds, make the same move.
        cases = states * len(bounds) + np.searchsorted(bounds, treasuries, "right") - 1
        present = np.bincount(cases) > 0
        which = (present.cumsum() - 1)[cases]
        by_case = known.setdefault((moves.era(month), month % period, ahead == 0), {})
        distinct: list[int] = present.nonzero()[0].tolist()
        for case in set(distinct) - by_case.keys():
            state, band = divmod(case, len(bounds))
            by_case[case] = moves.as_planned(state, int(bounds[band]), given, month)
        made = [by_case[case] for case in distinct]

        cost = np.array([move.cost for move in made])[which]
        income = np.array([move.income for move in made])[which]
        revolts = np.array([move.revolt_chance for move in made])[which]
        raised = np.array([move.troops for move in made])[which]
        after = moves.dues.settle(treasuries - cost + income, troops + raised, month)
        treasuries, troops = after.treasury, after.troops
        states = _draw(made, which, generator.random(TRIALS))

        figures = np.array([income + after.income, cost + after.spending, revolts])
        totals += figures
        course.income[ahead], course.spending[ahead], course.revolts[ahead] = figures.mean(axis=1)
        course.treasury[ahead] = treasuries.mean()
        course.siz[ahead] = np.bincount(states // STATES_PER_SIZ, minlength=MAX_SIZ + 1) / TRIALS
    chances = course.siz[-1]
    return course, Margins(
        TRIALS,
        mean_siz=_margin(states // STATES_PER_SIZ),
        siz=Z_95 * float(np.sqrt(chances * (1 - chances) / TRIALS).max()),
        mean_income=_margin(totals[0]),
        mean_spending=_margin(totals[1]),
        mean_revolts=_margin(totals[2]),
        mean_treasury=_margin(treasuries),
    )


def _bounds(outlook: Outlook) -> Counts:
    """Every treasury at which the order in force might change, rising from 0."""
    domain = outlook.domain
    prices = {
        funding_price(domain.resized(siz), rules)
        for siz in range(MAX_SIZ + 1)
        for rules in (outlook.rules, outlook.next_rules)
    }
    planned = domain.holdings.plan.plan.treasury_bounds if domain.holdings.plan else set()
    return np.array(sorted({0, *prices, *planned}), np.int64)


def _draw(made: list[Move], which: Counts, luck: Floats) -> Counts:
    """For each future, one end of its move."""
    width = max(len(move.ends) for move in made)
    ends, chances = np.zeros((len(made), width), np.int64), np.zeros((len(made), width))
    for row, move in enumerate(made):
        ends[row, : len(move.ends)] = list(move.ends)
        # The last end takes all that is left, whatever rounding did to the sum.
        chances[row, : len(move.ends)] = [*list(move.ends.values())[:-1], np.inf]
    picked = which * width
    for passed in chances.cumsum(axis=1).T[:-1]:
        picked += luck >= passed[which]
    return ends.ravel()[picked]


def _margin(values: Floats | Counts) -> float:
    return Z_95 * float(values.std(ddof=1) / np.sqrt(TRIALS))
