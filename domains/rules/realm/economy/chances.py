"""Exact chances, found by running the real rules on every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from domains.rules.dice.sources import TypedDice
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import carry_out, refusal_of
from domains.rules.realm.economy.orders import ALL_ORDERS, Focus, Order
from domains.rules.realm.economy.unrest import roll_unrest
from domains.rules.realm.journal.clerk import Clerk, Tally
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.rulebook import Rulebook

Step = Callable[[Domain, Order, Clerk], Domain]
Outcome = TypeVar("Outcome")


class QuietClerk(Clerk):
    """Writes nothing down but the tally, and counts through the falls of the dice like an odometer."""

    def __init__(self, month: int, rules: Rulebook) -> None:
        super().__init__(month, rules, TypedDice(()))
        #: The face and the sides of each die of this fall.
        self._fall: list[list[int]] = []
        self._rolled = 0
        #: This fall has one chance in so many.
        self.ways = 1

    def roll(self, domain: Domain | None, purpose: str, sides: int) -> int:
        if self._rolled == len(self._fall):
            self._fall.append([1, sides])
        self._rolled += 1
        self.ways *= sides
        return self._fall[self._rolled - 1][0]

    def next_fall(self) -> bool:
        """Turn the dice to their next fall. False when there is none."""
        fall = self._fall
        while fall and fall[-1][0] == fall[-1][1]:
            fall.pop()
        if fall:
            fall[-1][0] += 1
        self._rolled, self.ways = 0, 1
        self.tallies.clear()
        return bool(fall)

    def new_id(self, domain: Domain, kind: str) -> str:
        return kind

    def note(self, domain: Domain | None, told: Told, audience: Audience | None = None, **_: object) -> None:
        pass


def falls(
    step: Step, domain: Domain, order: Order, month: int, rules: Rulebook
) -> Iterator[tuple[Domain, Tally, int]]:
    """For every fall of the dice: the domain that the step leaves, its tally, and one chance in how many."""
    clerk, more = QuietClerk(month, rules), True
    while more:
        yield step(domain, order, clerk), clerk.tallies[domain.id], clerk.ways
        more = clerk.next_fall()


def chances_of(fallen: Iterable[tuple[Outcome, int]]) -> dict[Outcome, Fraction]:
    """The chance of each outcome, from the outcome of every fall and its one chance in how many."""
    found: dict[Outcome, Fraction] = {}
    for (outcome, ways), count in Counter(fallen).items():
        chance = Fraction(count, ways)
        found[outcome] = found[outcome] + chance if outcome in found else chance
    return found


@dataclass(frozen=True, slots=True)
class Option:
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


def options(domain: Domain, month: int, rules: Rulebook) -> Iterator[Option]:
    for order in ALL_ORDERS:
        if refusal := refusal_of(domain, order, rules):
            yield Option(order.focus, order.extra_focus, legal=False, reason=refusal)
        else:
            yield _legal_option(domain, order, month, rules)


def _legal_option(domain: Domain, order: Order, month: int, rules: Rulebook) -> Option:
    focused = list(falls(carry_out, domain, order, month, rules))
    # Falls that leave one SIZ leave one domain. Comparing whole domains would mean reading their armies.
    middles = {middle.siz: middle for middle, _, _ in focused}
    chances = chances_of((middle.siz, ways) for middle, _, ways in focused)
    unrest = sum(chances[siz] * _unrest_chance(each, order, month, rules) for siz, each in middles.items())
    # Money and troops do not depend on the dice, so any fall shows them.
    after, tally, _ = focused[0]
    return Option(
        order.focus,
        order.extra_focus,
        legal=True,
        cost=tally.spending,
        income=tally.income,
        troops=after.troops - domain.troops,
        growth_chance=float(sum(chance for siz, chance in chances.items() if siz > domain.siz)),
        unrest_chance=float(unrest),
    )


def _unrest_chance(domain: Domain, order: Order, month: int, rules: Rulebook) -> Fraction:
    rolled = falls(roll_unrest, domain, order, month, rules)
    return chances_of((end.siz < domain.siz, ways) for end, _, ways in rolled).get(True, Fraction())
