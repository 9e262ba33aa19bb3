"""What a lasting effect does, and for how long."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, with_config

from domains.rules.base.fields import EXACT, Id, Money

MOST_EFFECTS = 20
LONGEST_EFFECT = 1_200

Modified = Literal["tax_percent", "growth_roll", "unrest_roll"]
#: The name of each effect that changes a figure, and by how much.
Causes = tuple[tuple[str, int], ...]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Payment:
    """Shillings that go to the domain `to` at every close."""

    to: Id
    amount: Annotated[Money, Field(ge=1)]


@dataclass(frozen=True, slots=True)
class Effect:
    """It counts in every close from `first_month` to `last_month`. A payment is kept by its payer."""

    id: str
    name: str
    first_month: int
    last_month: int
    tax_percent: int = 0
    growth_roll: int = 0
    unrest_roll: int = 0
    payment: Payment | None = None

    def in_force(self, month: int) -> bool:
        return self.first_month <= month <= self.last_month

    @property
    def amount(self) -> int:
        """Shillings that it pays a month."""
        return self.payment.amount if self.payment else 0


def modifier(effects: tuple[Effect, ...], what: Modified, month: int) -> tuple[int, Causes]:
    """Ruling: effects add up. Returns the sum, and its parts."""
    if not effects:
        return 0, ()
    causes = tuple(
        (each.name, by) for each in effects if (by := getattr(each, what)) and each.in_force(month)
    )
    return sum(by for _, by in causes), causes


def modifiers(effects: tuple[Effect, ...], month: int) -> tuple[int, int, int]:
    """The sums alone, for the tax, the Growth roll and the unrest roll."""
    tax = growth = unrest = 0
    for each in effects:
        if each.in_force(month):
            tax, growth, unrest = tax + each.tax_percent, growth + each.growth_roll, unrest + each.unrest_roll
    return tax, growth, unrest
