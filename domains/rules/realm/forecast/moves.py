"""Where one month can take a domain, found by running the close's own steps on every fall of the dice."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from domains.rules.base import limits
from domains.rules.battle.troops import Tier
from domains.rules.realm.construction.buildings import effects_on
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.chances import QuietClerk, chances_of, falls
from domains.rules.realm.economy.focus import carry_out, order_in_force, refusal_of
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.economy.unrest import roll_unrest
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.forecast.dues import Dues
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.plans import Circumstances
from domains.rules.realm.rulebook import MAX_SIZ, RealmRules

#: A state is a number for all that the dice can change: SIZ, the bar on Conscription, and Disadvantage.
STATES_PER_SIZ = 4
_BARRED, _DISADVANTAGE = 2, 1
STATES = (MAX_SIZ + 1) * STATES_PER_SIZ
#: A treasury that affords every order and has room for every tax.
AMPLE = limits.MONEY // 2
#: A tier and its kit.
Arms = tuple[Tier, tuple[str, ...]]


def state_of(domain: Domain) -> int:
    flags = _BARRED * domain.conscription_barred + _DISADVANTAGE * domain.growth_disadvantage
    return domain.siz * STATES_PER_SIZ + flags


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """One month of one order. Its money and troops do not depend on the dice."""

    cost: int
    income: int
    #: Heads that it raises.
    levy: dict[Arms, int]
    #: The chance of each state after the close, together with the number of rebels who rise.
    outcomes: dict[tuple[int, int], float]
    #: The chance of each state after the close.
    ends: dict[int, float]
    revolt_chance: float
    #: That the focus adds a SIZ, and that unrest takes one.
    growth_chance: float
    unrest_chance: float

    @property
    def troops(self) -> int:
        return sum(self.levy.values())

    @property
    def calm(self) -> dict[int, float]:
        """The chance of each state with no revolt."""
        return {end: chance for (end, rebels), chance in self.outcomes.items() if not rebels}


def gains_nothing(order: Order, move: Move) -> bool:
    """Whether it pays for Funding, and leaves the domain no better off than Prosperity would."""
    return order.extra_focus in (Focus.PROSPERITY, Focus.TAXATION) and move.income <= move.cost


@dataclass(frozen=True, slots=True)
class _Falls:
    """What the dice can do from each state, as far as that has been asked."""

    focus: dict[tuple[int, Focus], list[tuple[int, float]]] = field(default_factory=dict)
    unrest: dict[tuple[int, bool], list[tuple[int, int, float]]] = field(default_factory=dict)


@lru_cache(maxsize=64)
def _falls_under(_rules: RealmRules, _modifiers: tuple[tuple[int, int], ...]) -> _Falls:
    """Nothing else bears on the rolls for Growth and unrest, so all domains under these share the work."""
    return _Falls()


class Moves:
    """Works out each move when it is first asked for. It lasts for one forecast."""

    def __init__(self, outlook: Outlook, *, later_levies: bool = True) -> None:
        """Without ``later_levies``, no move leaves a bar on Conscription, which makes for fewer states."""
        self.outlook = outlook
        self._forgotten = 0 if later_levies else _BARRED
        self.dues = Dues(outlook)
        self._rules_change = outlook.rules.realm != outlook.next_rules.realm
        self._domain = outlook.with_buildings_to_come()
        now, later = (effects_on(self._domain, each.realm) for each in (outlook.rules, outlook.next_rules))
        self._now, self._later = (
            [each for each in effects if each.tax_percent or each.growth_roll or each.unrest_roll]
            for effects in (now, later)
        )
        self._moves: dict[Hashable, Move] = {}

    def era(self, month: int) -> Hashable:
        """Months of one era have the same rules and modifiers, and so the same moves."""
        changed = self._rules_change and month > self.outlook.month
        return changed, *[each.in_force(month) for each in self._modifiers(month)]

    def _modifiers(self, month: int) -> list[Effect]:
        return self._later if month > self.outlook.month else self._now

    def domain(self, state: int, treasury: int = AMPLE) -> Domain:
        siz, flags = divmod(state, STATES_PER_SIZ)
        return self._domain.changed(
            siz=siz,
            treasury=treasury,
            conscription_barred=bool(flags & _BARRED),
            growth_disadvantage=bool(flags & _DISADVANTAGE),
        )

    def allows(self, state: int, treasury: int, order: Order, month: int) -> bool:
        return not refusal_of(self.domain(state, treasury), order, self.outlook.rules_in(month))

    def as_planned(self, state: int, treasury: int, given: Order | None, month: int) -> Move:
        """The close's move, under a plan that does not mind the army. ``given`` counts in the open month."""
        if given and month == self.outlook.month:
            return self.as_given(given)
        domain, clerk = self.domain(state, treasury), QuietClerk(month, self.outlook.rules_in(month))
        standing = domain.holdings.plan
        order = standing.choose(month, Circumstances(domain.siz, treasury))[0].order if standing else None
        return self.of(state, order_in_force(domain, order, clerk), month)

    def plan_era(self, given: Order | None, month: int) -> Hashable:
        """Months of one such era make the same move from the same state and treasury."""
        standing = self.outlook.domain.holdings.plan
        step = month % standing.plan.period if standing else 0
        return self.era(month), step, bool(given) and month == self.outlook.month

    def as_given(self, given: Order) -> Move:
        """The open month's move. Its levy may buy kit, as far as the real treasury goes."""
        domain, month = self.outlook.domain, self.outlook.month
        order = order_in_force(domain, given, QuietClerk(month, self.outlook.rules))
        return self._work_out(domain, order, month)

    def of(self, state: int, order: Order, month: int) -> Move:
        key = state, order, self.era(month)
        if key not in self._moves:
            self._moves[key] = self._work_out(self.domain(state), order, month)
        return self._moves[key]

    def _work_out(self, domain: Domain, order: Order, month: int) -> Move:
        rules = self.outlook.rules_in(month)
        middle, tally, _ = next(falls(carry_out, domain, order, month, rules))
        outcomes: defaultdict[tuple[int, int], float] = defaultdict(float)
        ends: defaultdict[int, float] = defaultdict(float)
        in_force = (each for each in self._modifiers(month) if each.in_force(month))
        known = _falls_under(rules.realm, tuple((each.growth_roll, each.unrest_roll) for each in in_force))
        growth = unrest = 0.0
        for between, chance in self._after_focus(known, state_of(domain), order.work, month):
            growth += chance * (between // STATES_PER_SIZ > domain.siz)
            for end, rebels, then in self._after_unrest(known, between, order, month):
                outcomes[end & ~self._forgotten, rebels] += chance * then
                ends[end & ~self._forgotten] += chance * then
                unrest += chance * then * (end // STATES_PER_SIZ < between // STATES_PER_SIZ)
        revolt = sum((chance for (_, rebels), chance in outcomes.items() if rebels), 0.0)
        levy = {} if middle.holdings is domain.holdings else dict(_heads(middle) - _heads(domain))
        return Move(tally.spending, tally.income, levy, dict(outcomes), dict(ends), revolt, growth, unrest)

    def _after_focus(self, known: _Falls, state: int, work: Focus, month: int) -> list[tuple[int, float]]:
        """Each state that can follow, and its chance. Neither Funding nor a levy's units change them."""
        key = state, work
        if key not in known.focus:
            fallen = falls(carry_out, self.domain(state), Order(work), month, self.outlook.rules_in(month))
            chances = chances_of((state_of(middle), ways) for middle, _, ways in fallen)
            known.focus[key] = [(between, float(chance)) for between, chance in chances.items()]
        return known.focus[key]

    def _after_unrest(
        self, known: _Falls, state: int, order: Order, month: int
    ) -> list[tuple[int, int, float]]:
        """Each state that can follow, the rebels who rise, and the chance of that."""
        key = state, order.rolls_unrest
        if key not in known.unrest:
            rolled = falls(roll_unrest, self.domain(state), order, month, self.outlook.rules_in(month))
            ends = (((state_of(end), tally.rebels), ways) for end, tally, ways in rolled)
            known.unrest[key] = [(*end, float(chance)) for end, chance in chances_of(ends).items()]
        return known.unrest[key]


def _heads(domain: Domain) -> Counter[Arms]:
    heads: Counter[Arms] = Counter()
    for unit in domain.holdings.units:
        heads[unit.tier, unit.kit] += unit.count
    return heads
