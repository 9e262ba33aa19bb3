"""Many futures of one domain, which live month by month through the real moves, and their mean figures."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from domains.rules.base import limits
from domains.rules.dice.odds import Z_95
from domains.rules.realm.economy.focus import funding_price
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.builders import TODAY
from domains.rules.realm.forecast.monthly_figures import Counts, Floats, Mask, MonthlyFigures
from domains.rules.realm.forecast.moves import STATES, STATES_PER_SIZ, Move, Moves, state_of
from domains.rules.realm.rulebook import MAX_SIZ

TRIALS = 10_000
#: Growth or none, and then a revolt or none.
MOST_OUTCOMES = 4


class MoveTable:
    """The moves that have been made so far as arrays, with a row for each."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.cost = self.income = self.troops = self.ends = self.rebels = np.zeros(0, np.int64)
        self.revolt_chance = np.zeros(0)
        #: For each outcome but the last, by row: the luck from which a later outcome comes about.
        self.passed = np.zeros((MOST_OUTCOMES - 1, 0))
        self._lookups: dict[Hashable, Counts] = {}

    def rows(self, key: Hashable, cases: Counts, size: int, move_of: Callable[[int], Move]) -> Counts:
        """The row of each case, a number below ``size``. Under one ``key``, a case is worked out once."""
        if key not in self._lookups:
            self._lookups[key] = np.full(size, -1)
        lookup = self._lookups[key]
        rows = lookup.take(cases)
        if rows.min() >= 0:
            return rows
        new = np.bincount(cases[rows < 0]).nonzero()[0]
        lookup[new] = len(self.moves) + np.arange(len(new))
        self._add([move_of(case) for case in new.tolist()])
        return lookup.take(cases)

    def _add(self, moves: list[Move]) -> None:
        outcomes = np.zeros((len(moves), MOST_OUTCOMES, 2), np.int64)
        # The last outcome takes all that is left, whatever rounding did to the sum.
        chances = np.full((len(moves), MOST_OUTCOMES - 1), np.inf)
        for row, move in enumerate(moves):
            outcomes[row, : len(move.outcomes)] = list(move.outcomes)
            chances[row, : len(move.outcomes) - 1] = list(move.outcomes.values())[:-1]
        self.moves += moves
        self.cost = np.append(self.cost, [move.cost for move in moves])
        self.income = np.append(self.income, [move.income for move in moves])
        self.troops = np.append(self.troops, [move.troops for move in moves])
        self.revolt_chance = np.append(self.revolt_chance, [move.revolt_chance for move in moves])
        self.ends = np.append(self.ends, outcomes[..., 0])
        self.rebels = np.append(self.rebels, outcomes[..., 1])
        self.passed = np.hstack([self.passed, chances.cumsum(axis=1).T])


class Lived(NamedTuple):
    """One month of each future."""

    income: Counts
    spending: Counts
    #: Those who rose at its close.
    rebels: Counts


class Futures:
    def __init__(self, moves: Moves, size: int) -> None:
        domain = moves.outlook.domain
        self.moves, self.table = moves, MoveTable()
        #: Each one's place among all that there were at first.
        self.numbers = np.arange(size)
        self.states = np.full(size, state_of(domain))
        self.treasuries = np.full(size, domain.treasury, np.int64)
        self.troops = np.full(size, domain.troops, np.int64)
        self.sites = np.full(size, TODAY)

    @property
    def sizes(self) -> Counts:
        sizes: Counts = self.states // STATES_PER_SIZ
        return sizes

    def live(self, rows: Counts, month: int, luck: Floats) -> Lived:
        """Each makes the move of its row in the table. Its luck, from 0 to 1, picks the outcome."""
        table = self.table
        cost, income = table.cost.take(rows), table.income.take(rows)
        self.treasuries = self.treasuries - cost + income
        self.troops = self.troops + table.troops.take(rows)
        np.minimum(self.treasuries, limits.MONEY, out=self.treasuries)
        if self.moves.dues.arise:
            after = self.moves.dues.settle(self.treasuries, self.troops, month, self.sizes, self.sites)
            self.treasuries, self.troops, self.sites = after.treasury, after.troops, after.sites
            income, cost = income + after.income, cost + after.spending
        picked = rows * MOST_OUTCOMES
        for passed in table.passed:
            picked += luck >= passed.take(rows)
        self.states = table.ends.take(picked)
        return Lived(income, cost, table.rebels.take(picked))

    def keep(self, kept: Mask) -> None:
        self.numbers, self.states, self.sites = self.numbers[kept], self.states[kept], self.sites[kept]
        self.treasuries, self.troops = self.treasuries[kept], self.troops[kept]


#: The row of the move that each future makes in a month.
Policy = Callable[[Futures, int], Counts]


def as_planned(moves: Moves, given: Order | None) -> Policy:
    """The open month's order, and then the standing plan or the default focus."""
    bounds = _bounds(moves)

    def policy(futures: Futures, month: int) -> Counts:
        def move_of(case: int) -> Move:
            state, band = divmod(case, len(bounds))
            return moves.as_planned(state, int(bounds[band]), given, month)

        # Futures with one state, and a treasury between the same two bounds, make the same move.
        cases = futures.states
        if len(bounds) > 1:
            cases = cases * len(bounds) + np.searchsorted(bounds, futures.treasuries, "right") - 1
        return futures.table.rows(moves.plan_era(given, month), cases, STATES * len(bounds), move_of)

    return policy


def _bounds(moves: Moves) -> Counts:
    """Every treasury at which the plan's order might change, rising from 0."""
    outlook, standing = moves.outlook, moves.outlook.domain.holdings.plan
    if not (standing and standing.plan.depends_on_treasury):
        return np.zeros(1, np.int64)
    prices = {
        funding_price(outlook.domain.resized(siz), rules)
        for siz in range(MAX_SIZ + 1)
        for rules in (outlook.rules, outlook.next_rules)
    }
    return np.array(sorted({0, *prices, *standing.plan.treasury_bounds}), np.int64)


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


def simulate(moves: Moves, given: Order | None, span: range) -> tuple[MonthlyFigures, Margins]:
    futures, policy = Futures(moves, TRIALS), as_planned(moves, given)
    # The seed is fixed, so the same question gets the same answer, and no month's seed is involved.
    generator = np.random.default_rng(0)
    totals = np.zeros((3, TRIALS))
    monthly = MonthlyFigures(np.zeros((len(span), MAX_SIZ + 1)), *np.zeros((4, len(span))))
    for ahead, month in enumerate(span):
        rows = policy(futures, month)
        lived = futures.live(rows, month, generator.random(TRIALS))
        figures = np.array([lived.income, lived.spending, futures.table.revolt_chance.take(rows)])
        totals += figures
        monthly.income[ahead], monthly.spending[ahead], monthly.revolts[ahead] = figures.mean(axis=1)
        monthly.treasury[ahead] = futures.treasuries.mean()
        monthly.siz[ahead] = np.bincount(futures.sizes, minlength=MAX_SIZ + 1) / TRIALS
    return monthly, margins_of(futures.sizes, totals, futures.treasuries)


def margins_of(sizes: Counts, totals: Floats, treasuries: Counts) -> Margins:
    """From how each trial ends. ``totals`` has a row each for income, spending and revolts."""
    trials = len(sizes)
    chances = np.bincount(sizes) / trials
    return Margins(
        trials,
        mean_siz=_margin(sizes),
        siz=Z_95 * float(np.sqrt(chances * (1 - chances) / trials).max()),
        mean_income=_margin(totals[0]),
        mean_spending=_margin(totals[1]),
        mean_revolts=_margin(totals[2]),
        mean_treasury=_margin(treasuries),
    )


def _margin(values: Floats | Counts) -> float:
    return Z_95 * float(values.std(ddof=1) / np.sqrt(len(values)))
