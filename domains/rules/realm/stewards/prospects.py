"""What each order costs, brings and stirs up at each SIZ, from the forecast's moves."""

from dataclasses import dataclass

from domains.rules.battle.troops import Tier
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.economy.orders import ALL_ORDERS, PROSPERITY, Focus, Order
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.forecast.moves import AMPLE, STATES_PER_SIZ, Moves
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.rulebook import Rulebook

#: What lasting effects add to the tax, to the Growth roll and to the unrest roll.
Modifiers = tuple[int, int, int]
UNMODIFIED = (0, 0, 0)
MONTH = 1
TAXATION, GROWTH = Order(Focus.TAXATION), Order(Focus.GROWTH)
FUNDED_GROWTH = Order(Focus.FUNDING, Focus.GROWTH)


@dataclass(frozen=True, slots=True, eq=False)
class Prospect:
    order: Order
    cost: int
    income: int
    #: Whether it rolls for Growth.
    grows: bool
    #: The chance of each SIZ after the close.
    ends: tuple[tuple[int, float], ...]
    #: Each number of rebels that may rise, and the chance of it.
    risings: tuple[tuple[int, float], ...]
    most_rebels: int
    #: The most heads that it can raise, the largest tier first, and their sum.
    levy: tuple[tuple[Tier, int], ...]
    heads: int


@dataclass(frozen=True, slots=True)
class AtSiz:
    #: All that are allowed there, with money enough and no bar on Conscription. None names a levy.
    orders: dict[Order, Prospect]
    resting: Prospect
    taxation: Prospect | None
    #: Conscription, and then the same with Funding. Empty if it would raise nobody.
    levies: tuple[Prospect, ...]


#: By SIZ, order, and those modifiers that the order feels. All the prospects of one rulebook share it.
Known = dict[tuple[int, Order, int, int, int], Prospect]


class Prospects(dict[int, AtSiz]):
    """By SIZ, under one set of modifiers. It leaves out Disadvantage, which only makes a revolt smaller."""

    def __init__(self, rules: Rulebook, modifiers: Modifiers, known: Known) -> None:
        self.modifiers, self._known = modifiers, known
        effects = (Effect("", "", MONTH, MONTH, *modifiers),) if any(modifiers) else ()
        domain = Domain("", "", 0, holdings=Holdings(effects=effects))
        self._moves = Moves(Outlook(domain, MONTH, rules, rules))

    def __missing__(self, siz: int) -> AtSiz:
        orders = {order: each for order in ALL_ORDERS if (each := self._of(siz, order))}
        levies = tuple(each for each in orders.values() if each.levy)
        return self.setdefault(siz, AtSiz(orders, orders[PROSPERITY], orders.get(TAXATION), levies))

    def _of(self, siz: int, order: Order) -> Prospect | None:
        (tax, growth, unrest), work = self.modifiers, order.work
        felt = tax * (work is Focus.TAXATION), growth * (work is Focus.GROWTH), unrest * order.rolls_unrest
        key = siz, order, *felt
        if key not in self._known and self._moves.allows(siz * STATES_PER_SIZ, AMPLE, order, MONTH):
            self._known[key] = self._work_out(siz, order)
        return self._known.get(key)

    def _work_out(self, siz: int, order: Order) -> Prospect:
        move = self._moves.of(siz * STATES_PER_SIZ, order, MONTH)
        ends = tuple((end // STATES_PER_SIZ, chance) for end, chance in move.ends.items())
        risings = tuple((rebels, chance) for (_, rebels), chance in move.outcomes.items() if rebels)
        levy = tuple(sorted(((tier, heads) for (tier, _), heads in move.levy.items()), key=lambda it: -it[1]))
        grows, most = order.work is Focus.GROWTH, max((rebels for rebels, _ in risings), default=0)
        return Prospect(order, move.cost, move.income, grows, ends, risings, most, levy, move.troops)
