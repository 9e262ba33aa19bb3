"""Each order that a ruler might give, with the chance of losing the domain by it."""

from collections.abc import Hashable
from dataclasses import asdict, dataclass

from domains.rules.realm.economy.chances import Option, options
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.futures import Futures
from domains.rules.realm.forecast.monthly_figures import Counts
from domains.rules.realm.forecast.moves import Move, Moves, gains_nothing
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.forecast.risk import NEVER, Risk, losses, trials_for


@dataclass(frozen=True, slots=True)
class Card(Option):
    """One order that a ruler might give. A barred one has a reason and no figures."""

    #: To a revolt that is open now, or to one that this order stirs up.
    chance_lost: float = 0
    #: The true chance is within this, 19 times in 20. An exact one has 0.
    chance_lost_margin: float = 0
    #: It pays for Funding, and leaves the domain no better off than Prosperity would.
    gains_nothing: bool = False


def cards(outlook: Outlook, given: Order | None) -> list[Card]:
    """The card of the ``given`` order counts its own levy. Any other levy is whole and unarmed."""
    moves, offered = Moves(outlook), list(options(outlook.domain, outlook.month, outlook.rules))
    orders = {each: Order(each.focus, each.extra_focus) for each in offered if each.legal}
    if given:
        orders |= {each: given for each, order in orders.items() if str(order) == str(given)}
    made = {each: moves.as_given(order) for each, order in orders.items()}
    risks, found = _risks(moves, made), []
    for each in offered:
        lost, idle = risks.get(each, Risk(0)), each.legal and gains_nothing(orders[each], made[each])
        found.append(
            Card(**asdict(each), chance_lost=lost.chance, chance_lost_margin=lost.margin, gains_nothing=idle)
        )
    return found


def _risks(moves: Moves, made: dict[Option, Move]) -> dict[Option, Risk]:
    outlook, holdings = moves.outlook, moves.outlook.domain.holdings
    money_matters = moves.dues.troops_are_paid or bool(holdings.batteries)
    found: dict[Option, Risk] = {}
    alike: dict[Hashable, list[Option]] = {}
    for option, move in made.items():
        if not holdings.units and not move.levy:
            found[option] = Risk(1 if holdings.revolts else option.unrest_chance * bool(move.revolt_chance))
        elif not holdings.revolts and not move.revolt_chance:
            found[option] = Risk(0)
        else:
            risings = tuple(move.outcomes.items()) if move.revolt_chance else ()
            likeness = tuple(move.levy.items()), risings, money_matters and move.income - move.cost
            alike.setdefault(likeness, []).append(option)
    if not alike:
        return found
    tried, trials = [made[first] for first, *_ in alike.values()], trials_for(outlook, 1)

    def policy(futures: Futures, _month: int) -> Counts:
        return futures.table.rows(None, futures.numbers // trials, len(tried), tried.__getitem__)

    lost_by_group = losses(moves, policy, outlook.span(1), trials, len(tried))
    for group, lost_in in zip(alike.values(), lost_by_group, strict=True):
        found |= dict.fromkeys(group, Risk.counted(lost_in != NEVER))
    return found
