"""Each order that a ruler might give: what it costs and brings, and the chance of losing the domain by it."""

from collections.abc import Hashable
from dataclasses import dataclass

from domains.rules.realm.economy.focus import refusal_of
from domains.rules.realm.economy.orders import ALL_ORDERS, Focus, Order
from domains.rules.realm.forecast.futures import Futures
from domains.rules.realm.forecast.monthly_figures import Counts
from domains.rules.realm.forecast.moves import Move, Moves, gains_nothing
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.forecast.remembered import remembered
from domains.rules.realm.forecast.risk import NEVER, Risk, losses, trials_for

#: A chance of a few d20 has fewer decimals than this, so rounding takes off only the error of floats.
_DECIMALS = 12


@dataclass(frozen=True, slots=True)
class Card:
    """One order that a ruler might give. A barred one has a reason and no figures."""

    focus: Focus
    extra_focus: Focus | None
    legal: bool
    reason: str | None = None
    cost: int = 0
    income: int = 0
    #: Heads that the full levy raises.
    troops: int = 0
    growth_chance: float = 0
    unrest_chance: float = 0
    #: To a revolt that is open now, or to one that this order stirs up.
    chance_lost: float = 0
    #: The true chance is within this, 19 times in 20. An exact one has 0.
    chance_lost_margin: float = 0
    #: It pays for Funding, and leaves the domain no better off than Prosperity would.
    gains_nothing: bool = False


@remembered
def cards(outlook: Outlook, given: Order | None) -> tuple[Card, ...]:
    """The risk of the ``given`` order counts its own levy. Any other levy is whole and unarmed."""
    moves = Moves(outlook)
    refusals = {order: refusal_of(outlook.domain, order, outlook.rules) for order in ALL_ORDERS}
    plain = {order: moves.as_given(order) for order, refusal in refusals.items() if not refusal}
    own = {order: moves.as_given(given) for order in plain if given and str(order) == str(given)}
    risks = _risks(moves, plain | own)
    return tuple(
        Card(order.focus, order.extra_focus, False, refusal)
        if refusal
        else _card(order, plain[order], risks[order])
        for order, refusal in refusals.items()
    )


def _card(order: Order, move: Move, lost: Risk) -> Card:
    return Card(
        order.focus,
        order.extra_focus,
        legal=True,
        cost=move.cost,
        income=move.income,
        troops=move.troops,
        growth_chance=round(move.growth_chance, _DECIMALS),
        unrest_chance=round(move.unrest_chance, _DECIMALS),
        chance_lost=lost.chance,
        chance_lost_margin=lost.margin,
        gains_nothing=gains_nothing(order, move),
    )


def _risks(moves: Moves, made: dict[Order, Move]) -> dict[Order, Risk]:
    outlook, holdings = moves.outlook, moves.outlook.domain.holdings
    money_matters = moves.dues.troops_are_paid or bool(holdings.batteries)
    found: dict[Order, Risk] = {}
    alike: dict[Hashable, list[Order]] = {}
    for order, move in made.items():
        if not holdings.units and not move.levy:
            found[order] = Risk(1 if holdings.revolts else round(move.revolt_chance, _DECIMALS))
        elif not holdings.revolts and not move.revolt_chance:
            found[order] = Risk(0)
        else:
            risings = tuple(move.outcomes.items()) if move.revolt_chance else ()
            likeness = tuple(move.levy.items()), risings, money_matters and move.income - move.cost
            alike.setdefault(likeness, []).append(order)
    if not alike:
        return found
    tried, trials = [made[first] for first, *_ in alike.values()], trials_for(outlook, 1)

    def policy(futures: Futures, _month: int) -> Counts:
        return futures.table.rows(None, futures.numbers // trials, len(tried), tried.__getitem__)

    lost_by_group = losses(moves, policy, outlook.span(1), trials, len(tried))
    for group, lost_in in zip(alike.values(), lost_by_group, strict=True):
        found |= dict.fromkeys(group, Risk.counted(lost_in != NEVER))
    return found
