"""All that the adviser may try: the orders, the states they lead to, and the treasuries worth valuing."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from domains.rules.base import limits
from domains.rules.realm.economy.orders import ALL_ORDERS, PROSPERITY, Focus, Order
from domains.rules.realm.forecast.dues import Settled
from domains.rules.realm.forecast.monthly_figures import Counts
from domains.rules.realm.forecast.moves import AMPLE, STATES_PER_SIZ, Move, Moves, gains_nothing, state_of

#: Troops serve neither goal, and Funding with Prosperity buys nothing. Of equals, the earlier is taken.
LATER_ORDERS = (PROSPERITY, *(each for each in ALL_ORDERS if each.work in (Focus.TAXATION, Focus.GROWTH)))
MOST_EXACT_TREASURIES = 400
GRID_TREASURIES = 300


class Choices:
    def __init__(self, moves: Moves, span: range, safe: bool, target: int | None) -> None:
        """With ``safe``, no move that risks a revolt is open. Without a ``target`` SIZ, the goal is money."""
        self.moves, self.span, self.safe, self.target = moves, span, safe, target
        self._later: dict[Hashable, dict[Order, Move]] = {}
        domain = moves.outlook.domain
        self.now = self._open(state_of(domain), domain.treasury, ALL_ORDERS, span.start)
        #: Whether the builders can stall. The adviser forgets the work that they then have to catch up.
        self.stalls = False
        #: The treasury, and the troops to be paid from then on, that each of those orders leaves.
        self.openings = {order: self._opening(move) for order, move in self.now.items()}
        self.states = self._states()
        #: Whether troops can desert in a later month. The adviser goes on paying for them.
        self.desertion = False
        self.treasuries, self.every_treasury = self._treasuries()

    def later(self, state: int, month: int) -> dict[Order, Move]:
        """The moves that are open in a later month, to a treasury that covers their cost."""
        key = state, self.moves.era(month)
        if key not in self._later:
            legal = self._open(state, AMPLE, (PROSPERITY,) if self.arrived(state) else LATER_ORDERS, month)
            self._later[key] = {
                order: move for order, move in legal.items() if not gains_nothing(order, move)
            }
        return self._later[key]

    def arrived(self, state: int) -> bool:
        return self.target is not None and state // STATES_PER_SIZ >= self.target

    @property
    def later_moves(self) -> list[Move]:
        return [move for moves in self._later.values() for move in moves.values()]

    def _open(self, state: int, treasury: int, orders: tuple[Order, ...], month: int) -> dict[Order, Move]:
        allowed = (order for order in orders if self.moves.allows(state, treasury, order, month))
        legal = {order: self.moves.of(state, order, month) for order in allowed}
        return {order: move for order, move in legal.items() if not (self.safe and move.revolt_chance)}

    def _opening(self, move: Move) -> tuple[int, int]:
        domain, dues = self.moves.outlook.domain, self.moves.dues
        left = np.array([domain.treasury - move.cost + move.income])
        after = dues.settle(left, domain.troops + move.troops, self.span.start, domain.siz)
        self._note_stalls(after, self.span.start)
        return int(after.treasury[0]), int(after.troops[0]) if dues.troops_are_paid else 0

    def _note_stalls(self, after: Settled, month: int) -> None:
        on_time = self.moves.dues.builders.on_time(month + 1)
        self.stalls |= month + 1 in self.span and bool((after.sites != on_time).any())

    def _states(self) -> list[int]:
        one_month_an_era = {self.moves.era(month): month for month in self.span[1:]}.values()
        found: set[int] = set()
        new = {end for move in self.now.values() for end in move.ends}
        while new:
            found |= new
            onward = (self.later(state, month) for state in new for month in one_month_an_era)
            new = {end for moves in onward for move in moves.values() for end in move.ends} - found
        return sorted(found)

    def _treasuries(self) -> tuple[Counts, bool]:
        """Every treasury that can come about, and True. If they are too many, a grid and False."""
        onward: defaultdict[tuple[int, int], list[Counts]] = defaultdict(list)
        for order, (treasury, troops) in self.openings.items():
            for end in self.now[order].ends:
                onward[end, troops].append(np.array([treasury]))
        seen = np.array([0, 1])
        for month in self.span:
            reached = {case: np.unique(np.concatenate(parts)) for case, parts in onward.items()}
            more = np.unique(np.concatenate([seen, *reached.values()]))
            if len(more) > MOST_EXACT_TREASURIES:
                self.desertion = any(troops for _, troops in reached)
                self.stalls = self.moves.dues.builders.at_work
                return np.union1d(seen, self._grid()), False
            seen = more
            if month + 1 in self.span:
                onward = self._onward(reached, month + 1)
        return seen, True

    def _onward(
        self, reached: dict[tuple[int, int], Counts], month: int
    ) -> defaultdict[tuple[int, int], list[Counts]]:
        onward: defaultdict[tuple[int, int], list[Counts]] = defaultdict(list)
        for (state, troops), held in reached.items():
            for move in self.later(state, month).values():
                left = np.minimum(held[held >= move.cost] - move.cost + move.income, limits.MONEY)
                if self.moves.dues.arise:
                    after = self.moves.dues.settle(left, troops, month, state // STATES_PER_SIZ)
                    self.desertion |= month + 1 in self.span and bool((after.troops < troops).any())
                    self._note_stalls(after, month)
                    left = after.treasury
                for end in move.ends if left.size else ():
                    onward[end, troops].append(left)
        return onward

    def _grid(self) -> Counts:
        """Each price, and steps of a few percent up to twice the most that the domain could hold."""
        outlook, moves = self.moves.outlook, self.later_moves
        gain = max(move.income for move in (*moves, *self.now.values()))
        most = outlook.domain.treasury + sum(gain + self.moves.dues.most_income(month) for month in self.span)
        steps = np.geomspace(10, min(2 * most + 10, limits.MONEY), GRID_TREASURIES).round()
        prices = [price for move in moves if move.cost for price in (move.cost - 1, move.cost)]
        return np.array([*steps, *prices], np.int64)
