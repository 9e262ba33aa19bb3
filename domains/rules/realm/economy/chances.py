"""Exact chances, found by running the real rules on every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import TypeVar

from domains.rules.dice.sources import TypedDice
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Order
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
