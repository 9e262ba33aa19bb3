"""Which orders serve a steward's goal, by SIZ and treasury, if every revolt is held and the army paid for.

It is worked out once for each rulebook and goal, by dynamic programming over the forecast's moves.
"""

from bisect import bisect_right
from collections.abc import Callable

import numpy as np

from domains.rules.realm.economy.orders import PROSPERITY, Focus, Order
from domains.rules.realm.forecast.monthly_figures import Floats
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.stewards.prospects import (
    FUNDED_GROWTH,
    GROWTH,
    TAXATION,
    Modifiers,
    Prospect,
    Prospects,
)

#: Of two that serve alike, the first is taken.
ORDERS = (PROSPERITY, FUNDED_GROWTH, Order(Focus.FUNDING, Focus.TAXATION), TAXATION, GROWTH)
#: What next month is worth against this one. A steward looks about four years ahead.
PATIENCE = 0.98
MONTHS = 150
#: Each treasury that is followed is about this much greater than the last.
SPACING = 1.5
#: A smaller gain than this share of the worth is only rounding.
TIE = 1e-9
SIZES = range(MAX_SIZ + 1)

#: What the troops for so many rebels cost a month: in upkeep, and in all.
Keep = Callable[[int], tuple[float, float]]


class Policy:
    def __init__(self, goal: Steward, plain: Prospects, keep: Keep) -> None:
        self._goal, self.plain, self._keep = goal, plain, keep
        table = [[plain[siz].orders.get(order) for siz in SIZES] for order in ORDERS]
        self.treasuries = _treasuries([each for row in table for each in row if each])
        self._worth = np.zeros((len(SIZES), len(self.treasuries)))
        month = self._month([each for row in table for each in row], [*SIZES] * len(ORDERS))
        for _ in range(MONTHS):
            self._worth = month().reshape(len(ORDERS), *self._worth.shape).max(axis=0)
        self._ranked: dict[tuple[Modifiers, int], list[tuple[Prospect, ...]]] = {}

    def wishes(self, prospects: Prospects, siz: int, treasury: int) -> tuple[Prospect, ...]:
        """The affordable orders that serve better than Prosperity, the best first."""
        ranked = self._ranked.get((prospects.modifiers, siz)) or self._rank(prospects, siz)
        return ranked[bisect_right(self.treasuries, treasury) - 1]

    def most_rebels(self, siz: int, ahead: int) -> int:
        """Of a month's Taxation at this SIZ, or up to so many higher, as far as it means to grow."""
        for _ in range(ahead):
            wishes = self.wishes(self.plain, siz, self.treasuries[-1])
            siz += bool(wishes) and wishes[0].grows
        taxation = self.plain[siz].taxation
        return taxation.most_rebels if taxation else 0

    def _rank(self, prospects: Prospects, siz: int) -> list[tuple[Prospect, ...]]:
        allowed = [each for order in ORDERS if (each := prospects[siz].orders.get(order))]
        worth = self._month([*allowed], [siz] * len(allowed))()
        gains = np.round((worth - worth[0]) / (TIE * (1 + np.abs(worth[0])))).T
        best_first, better = np.argsort(-gains, kind="stable").tolist(), (gains > 0).sum(axis=1).tolist()
        places = [tuple(row[:count]) for row, count in zip(best_first, better, strict=True)]
        # Most treasuries rank them alike.
        wishes = {each: tuple(allowed[place] for place in each) for each in set(places)}
        ranked = [wishes[each] for each in places]
        return self._ranked.setdefault((prospects.modifiers, siz), ranked)

    def _month(self, prospects: list[Prospect | None], sizes: list[int]) -> Callable[[], Floats]:
        """A function that gives the worth of each prospect (rows) with each treasury, by today's table."""
        levels = np.array(self.treasuries, np.float64)
        ends, chances = np.zeros((4, len(sizes)), np.int64), np.zeros((4, len(sizes), 1))
        reward, left = np.full((len(sizes), len(levels)), -np.inf), np.zeros((len(sizes), len(levels)))
        for row, (each, siz) in enumerate(zip(prospects, sizes, strict=True)):
            if each:
                for place, (end, chance) in enumerate(each.ends):
                    ends[place, row], chances[place, row] = end, chance
                upkeep, keep = self._keep(each.most_rebels)
                gain = each.income - each.cost
                payable = (levels >= each.cost) & (levels + gain >= upkeep)
                reward[row, payable] = gain - keep if self._goal is Steward.WEALTH else siz
                left[row] = np.clip(levels + gain - keep, 0, levels[-1])
        column = np.minimum(np.searchsorted(levels, left, "right") - 1, len(levels) - 2)
        towards = (left - levels[column]) / np.diff(levels)[column]
        cell = column + np.arange(len(sizes))[:, None] * len(levels)

        def worth() -> Floats:
            # Sums and products alone give the same figures on every machine.
            later = (self._worth[ends] * chances).sum(axis=0).ravel()
            below = later.take(cell)
            found: Floats = reward + PATIENCE * (below + (later[1:].take(cell) - below) * towards)
            return found

        return worth


def _treasuries(prospects: list[Prospect]) -> list[int]:
    """Every price of Funding, and enough between and beyond them."""
    prices = {each.cost for each in prospects} | {0, 1}
    levels = [0]
    for price in sorted(prices | {20 * max(prices)})[1:]:
        while levels[-1] > 1 and levels[-1] * SPACING * SPACING**0.5 < price:
            levels.append(int(levels[-1] * SPACING) + 1)
        levels.append(price)
    return levels
