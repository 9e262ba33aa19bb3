"""What a lasting effect does, and for how long."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, with_config

from domains.rules.base.fields import EXACT, Id, Money
from domains.rules.base.wording import figure, signed

MOST_EFFECTS = 20
LONGEST_EFFECT = 1_200

Modified = Literal["tax_percent", "growth_roll", "unrest_roll"]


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

    def wording(self, receiver: str) -> str:
        """``receiver`` is what the reader may call the domain that is paid."""
        parts = [
            f"tax {signed(self.tax_percent)}%" if self.tax_percent else "",
            f"{signed(self.growth_roll)} to the Growth roll" if self.growth_roll else "",
            f"{signed(self.unrest_roll)} to the unrest roll" if self.unrest_roll else "",
            f"{self.payment.amount:,}s a month to {receiver}" if self.payment else "",
        ]
        return f"{self.name}: {', '.join(filter(None, parts))}, to the close of month {self.last_month}."

    def wording_for_receiver(self, payer: str) -> str:
        amount = self.payment.amount if self.payment else 0
        return f"{self.name}: {amount:,}s a month from {payer}, to the close of month {self.last_month}."


def modifier(effects: tuple[Effect, ...], what: Modified, month: int) -> tuple[int, str]:
    """Ruling: effects add up. Returns the sum, and words for a report such as " (−2 for Plague)"."""
    if not effects:
        return 0, ""
    changes = [(by, each.name) for each in effects if (by := getattr(each, what)) and each.in_force(month)]
    unit = "%" if what == "tax_percent" else ""
    causes = ", ".join(f"{signed(by)}{unit} for {name}" for by, name in changes)
    return sum(by for by, _ in changes), f" ({causes})" if changes else ""


def modified_roll(roll: int, effects: tuple[Effect, ...], what: Modified, month: int) -> tuple[int, str]:
    """What a roll counts as, and words for a report such as " (−2 for Plague), making 4"."""
    change, causes = modifier(effects, what, month)
    return roll + change, causes and f"{causes}, making {figure(roll + change)}"
