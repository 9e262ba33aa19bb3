"""The simulated forecast, for when the treasury matters: many futures, each made of the real moves."""

from dataclasses import dataclass

import numpy as np

from domains.rules.dice.odds import Z_95
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.futures import Futures, as_planned
from domains.rules.realm.forecast.monthly_figures import Counts, Floats, MonthlyFigures
from domains.rules.realm.forecast.moves import STATES_PER_SIZ, Moves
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
        monthly.siz[ahead] = np.bincount(futures.states // STATES_PER_SIZ, minlength=MAX_SIZ + 1) / TRIALS
    chances = monthly.siz[-1]
    return monthly, Margins(
        TRIALS,
        mean_siz=_margin(futures.states // STATES_PER_SIZ),
        siz=Z_95 * float(np.sqrt(chances * (1 - chances) / TRIALS).max()),
        mean_income=_margin(totals[0]),
        mean_spending=_margin(totals[1]),
        mean_revolts=_margin(totals[2]),
        mean_treasury=_margin(futures.treasuries),
    )


def _margin(values: Floats | Counts) -> float:
    return Z_95 * float(values.std(ddof=1) / np.sqrt(TRIALS))
