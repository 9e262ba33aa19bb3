"""Where one month can take a domain, found by running the close's own steps on every fall of the dice."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace

from domains.rules import limits
from domains.rules.realm.chances import QuietClerk, chances_of, falls
from domains.rules.realm.domain import Domain
from domains.rules.realm.focus import carry_out, check_order, order_in_force
from domains.rules.realm.foresight.dues import Dues
from domains.rules.realm.foresight.outlook import Outlook
from domains.rules.realm.orders import Order
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.unrest import roll_unrest
from domains.rules.refusal import Illegal

#: A state is a number for all that the dice can change: SIZ, the bar on Conscription, and Disadvantage.
STATES_PER_SIZ = 4
STATES = (MAX_SIZ + 1) * STATES_PER_SIZ
#: A treasury that affords every order and has room for every tax.
AMPLE = limits.MONEY // 2


def state_of(domain: Domain) -> int:
    return domain.siz * STATES_PER_SIZ + 2 * domain.conscription_barred + domain.growth_disadvantage


@dataclass(frozen=True, slots=True)
class Move:
    """One month of one order. Its money and troops do not depend on the dice."""

    cost: int
    income: int
    #: Heads that it raises.
    troops: int
    #: The chance of each state after the close.
    ends: dict[int, float]
    revolt_chance: float


class Moves:
    """Works out each move when it is first asked for. It lasts for one forecast."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.dues = Dues(outlook)
        self._rules_change = outlook.rules.realm != outlook.next_rules.realm
        effects = outlook.domain.holdings.effects
        self._modifiers = [
            each for each in effects if each.tax_percent or each.growth_roll or each.unrest_roll
        ]
        self._moves: dict[Hashable, Move] = {}
        self._unrest: dict[Hashable, list[tuple[int, bool, float]]] = {}

    def era(self, month: int) -> Hashable:
        """Months of one era have the same rules and modifiers, and so the same moves."""
        changed = self._rules_change and month > self.outlook.month
        return changed, *[each.in_force(month) for each in self._modifiers]

    def domain(self, state: int, treasury: int = AMPLE) -> Domain:
        siz, flags = divmod(state, STATES_PER_SIZ)
        return replace(
            self.outlook.domain,
            siz=siz,
            treasury=treasury,
            conscription_barred=bool(flags & 2),
            growth_disadvantage=bool(flags & 1),
        )

    def allows(self, state: int, treasury: int, order: Order, month: int) -> bool:
        try:
            check_order(self.domain(state, treasury), order, self.outlook.rules_in(month))
        except Illegal:
            return False
        return True

    def as_planned(self, state: int, treasury: int, given: Order | None, month: int) -> Move:
        """The move that the close would make. ``given`` counts in the open month only."""
        clerk = QuietClerk(month, self.outlook.rules_in(month))
        if given and month == self.outlook.month:
            # Its levy may buy kit, as far as the real treasury goes.
            domain = self.outlook.domain
            return self._work_out(domain, order_in_force(domain, given, clerk), month)
        return self.of(state, order_in_force(self.domain(state, treasury), None, clerk), month)

    def of(self, state: int, order: Order, month: int) -> Move:
        key = state, order, self.era(month)
        if key not in self._moves:
            self._moves[key] = self._work_out(self.domain(state), order, month)
        return self._moves[key]

    def _work_out(self, domain: Domain, order: Order, month: int) -> Move:
        rules = self.outlook.rules_in(month)
        focused = list(falls(carry_out, domain, order, month, rules))
        ends: defaultdict[int, float] = defaultdict(float)
        revolt_chance = 0.0
        for between, exactly in chances_of((state_of(middle), ways) for middle, _, ways in focused).items():
            chance = float(exactly)
            for end, revolt, then in self._after_unrest(between, order, month):
                ends[end] += chance * then
                revolt_chance += chance * then * revolt
        middle, tally, _ = focused[0]
        return Move(tally.spending, tally.income, middle.troops - domain.troops, dict(ends), revolt_chance)

    def _after_unrest(self, state: int, order: Order, month: int) -> list[tuple[int, bool, float]]:
        """Each state that can follow, whether there was a revolt, and the chance of that."""
        key = state, order, self.era(month)
        if key not in self._unrest:
            rolled = falls(roll_unrest, self.domain(state), order, month, self.outlook.rules_in(month))
            ends = (((state_of(end), tally.rebels > 0), ways) for end, tally, ways in rolled)
            self._unrest[key] = [(*end, float(chance)) for end, chance in chances_of(ends).items()]
        return self._unrest[key]
