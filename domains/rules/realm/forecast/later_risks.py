"""How boldly the adviser plays on after each order, and the chance of losing the domain by that.

Ruling: later months are at least as bold as the first. Otherwise a small risk would be advised month after
month, each time as if it were the last, until the domain fell.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.adviser_choices import LATER_ORDERS, Choices
from domains.rules.realm.forecast.best_play import REVOLTS, RISEN, Induction, Play
from domains.rules.realm.forecast.futures import Futures
from domains.rules.realm.forecast.monthly_figures import Counts
from domains.rules.realm.forecast.moves import STATES, Arms, Move
from domains.rules.realm.forecast.risk import NEVER, TOO_RISKY, Risk, losses, risks_of_revolts, trials_for

#: By the number of units. The adviser tries several plays, so it affords fewer than a forecast.
TRIALS = (1200, 1200, 800, 400)
#: What cautious play may stake in one month.
CAUTIOUS = TOO_RISKY / 12
#: No revolt is counted as quite harmless.
LEAST_RISK = 0.001


@dataclass(frozen=True, slots=True)
class Weighed:
    play: Play
    lost: Risk

    @property
    def bearable(self) -> bool:
        return self.lost.chance < TOO_RISKY


def weigh_orders(induction: Induction) -> dict[Order, Weighed]:
    """Each open order with bold play after it, if that is not too risky, or else with more cautious play.

    A way of playing is a ceiling: the most that a later month may stake.
    """
    choices = induction.choices
    stakes, later = _stakes(choices), choices.later_moves
    own = {order: stakes[order][move] for order, move in choices.now.items()}
    tried: dict[tuple[Order, Play], Weighed] = {}

    def weigh(ceilings: dict[Order, float]) -> dict[Order, Weighed]:
        plays = {
            order: induction.play(order, frozenset(move for move in later if stakes[order][move] > ceiling))
            for order, ceiling in ceilings.items()
        }
        fresh = {order: play for order, play in plays.items() if (order, play) not in tried}
        tried.update({(order, plays[order]): each for order, each in _weigh(induction, fresh).items()})
        return {order: tried[order, play] for order, play in plays.items()}

    found = weigh(dict.fromkeys(own, 1))
    reckless = [order for order, each in found.items() if not each.bearable]
    found |= weigh({order: own[order] for order in reckless})
    # Between the two lie the cautious ceiling, and those that have proved bearable after another order.
    ladders = {}
    for order in reckless:
        proved = {own[other] for other in own if stakes[other] is stakes[order] and found[other].bearable}
        bolder = (each for each in {CAUTIOUS, *proved} if each > own[order])
        ladders[order] = sorted(bolder) if found[order].bearable else []
    while ladders := {order: ladder for order, ladder in ladders.items() if ladder}:
        for order, each in weigh({order: ladder.pop() for order, ladder in ladders.items()}).items():
            if each.bearable:
                found[order], ladders[order] = each, []
    return found


def _stakes(choices: Choices) -> dict[Order, dict[Move, float]]:
    """Roughly, the chance of losing the domain by each move, with the troops that each order leaves."""
    moves, levies = [*choices.later_moves, *choices.now.values()], list[dict[Arms, int]]()
    for move in choices.now.values():
        if move.levy not in levies:
            levies.append(move.levy)
    sizes = sorted({rebels for move in moves for _, rebels in move.outcomes if rebels})
    stakes = []
    for row in np.maximum(risks_of_revolts(choices.moves.outlook, levies, sizes), LEAST_RISK).tolist():
        risks = dict(zip([0, *sizes], [0, *row], strict=True))
        staked = (
            sum(chance * risks[rebels] for (_, rebels), chance in each.outcomes.items()) for each in moves
        )
        stakes.append({move: round(stake, 9) for move, stake in zip(moves, staked, strict=True)})
    return {order: stakes[levies.index(move.levy)] for order, move in choices.now.items()}


def _weigh(induction: Induction, plays: dict[Order, Play]) -> dict[Order, Weighed]:
    choices = induction.choices
    outlook, found = choices.moves.outlook, {}
    holdings = outlook.domain.holdings
    for order, play in plays.items():
        if not holdings.units and not choices.now[order].levy:
            risen = 1 if holdings.revolts else induction.worth(order, play, RISEN)
            found[order] = Risk(min(round(risen, 12), 1))
        elif not (holdings.revolts or choices.now[order].revolt_chance or play.risky):
            found[order] = Risk(0)
    if tried := [order for order in plays if order not in found]:
        trials = trials_for(outlook, len(choices.span), TRIALS[min(len(holdings.units), len(TRIALS) - 1)])
        policy = partial(_as_advised, choices, [(order, plays[order]) for order in tried], trials)
        lost_in = losses(choices.moves, policy, choices.span, trials, len(tried))
        for order, lost in zip(tried, lost_in != NEVER, strict=True):
            # A play that is free to risk revolts may never come to it.
            at_risk = lost.any() or holdings.revolts or induction.worth(order, plays[order], REVOLTS)
            found[order] = Risk.counted(lost) if at_risk else Risk(0)
    return {order: Weighed(play, found[order]) for order, play in plays.items()}


def _as_advised(
    choices: Choices, groups: Sequence[tuple[Order, Play]], trials: int, futures: Futures, month: int
) -> Counts:
    """Each group of futures gives its order now, and then follows its play."""
    ahead, table = month - choices.span.start, futures.table
    if not ahead:
        return table.rows(None, futures.numbers // trials, len(groups), lambda n: choices.now[groups[n][0]])

    def move_of(case: int) -> Move:
        state, place = divmod(case, len(LATER_ORDERS))
        return choices.later(state, month)[LATER_ORDERS[place]]

    rows = np.zeros(STATES, np.int64)
    rows[choices.states] = np.arange(len(choices.states))
    levels = np.searchsorted(choices.treasuries, futures.treasuries, "right") - 1
    orders = np.array([play.orders[ahead - 1] for _, play in groups])
    places = orders[futures.numbers // trials, rows.take(futures.states), levels]
    cases = futures.states * len(LATER_ORDERS) + places
    return table.rows(choices.moves.era(month), cases, STATES * len(LATER_ORDERS), move_of)
