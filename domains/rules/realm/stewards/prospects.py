"""What each order costs, brings and stirs up at each SIZ, from the forecast's moves."""

from typing import NamedTuple, cast

from domains.rules.battle.troops import Tier
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.economy.levy import allowance
from domains.rules.realm.economy.orders import PROSPERITY, Order
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.forecast.moves import AMPLE, STATES_PER_SIZ, Moves
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.rulebook import Rulebook

#: What lasting effects add to the tax, to the Growth roll and to the unrest roll.
Modifiers = tuple[int, int, int]
UNMODIFIED = (0, 0, 0)
MONTH = 1


class Prospect(NamedTuple):
    order: Order
    cost: int
    income: int
    #: The chance of each SIZ after the close.
    ends: tuple[tuple[int, float], ...]
    #: Each number of rebels that may rise, and the chance of it.
    risings: tuple[tuple[int, float], ...]
    #: The most heads that it can raise.
    levy: tuple[tuple[Tier, int], ...]

    @property
    def heads(self) -> int:
        return sum(heads for _, heads in self.levy)

    @property
    def most_rebels(self) -> int:
        return max((rebels for rebels, _ in self.risings), default=0)


class Prospects:
    """Under one set of modifiers. Disadvantage is left out: it can only make a revolt smaller and rarer."""

    def __init__(self, rules: Rulebook, modifiers: Modifiers) -> None:
        effects = (Effect("", "", MONTH, MONTH, *modifiers),) if any(modifiers) else ()
        domain = Domain("", "", 0, holdings=Holdings(effects=effects))
        self._moves = Moves(Outlook(domain, MONTH, rules, rules))
        self._known: dict[tuple[int, Order], Prospect | None] = {}

    def of(self, siz: int, order: Order) -> Prospect | None:
        """For an order that names no levy. None if it is never allowed at that SIZ."""
        key = siz, order
        if key not in self._known:
            self._known[key] = self._work_out(siz, order)
        return self._known[key]

    def resting(self, siz: int) -> Prospect:
        """Prosperity, which is always allowed."""
        return cast(Prospect, self.of(siz, PROSPERITY))

    def _work_out(self, siz: int, order: Order) -> Prospect | None:
        moves, state = self._moves, siz * STATES_PER_SIZ
        if not moves.allows(state, AMPLE, order, MONTH):
            return None
        move = moves.of(state, order, MONTH)
        ends = tuple((end // STATES_PER_SIZ, chance) for end, chance in move.ends.items())
        risings = tuple((rebels, chance) for (_, rebels), chance in move.outcomes.items() if rebels)
        allowed = allowance(moves.domain(state), moves.outlook.rules) if move.levy else {}
        levy = tuple((tier, heads) for tier, heads in allowed.items() if heads)
        return Prospect(order, move.cost, move.income, ends, risings, levy)
