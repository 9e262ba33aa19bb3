"""What a treaty binds its two domains to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StrictBool, with_config

from domains.rules.base.fields import EXACT, Money

LONGEST_TREATY = 1_200

Months = Annotated[int, Field(ge=1, le=LONGEST_TREATY, strict=True)]
Percent = Annotated[int, Field(ge=0, le=100, strict=True)]


class Role(StrEnum):
    """Terms name the two domains in this way, since one may be hidden from the other."""

    PROPOSER = "proposer"
    ADDRESSEE = "addressee"

    @property
    def other(self) -> "Role":
        return Role.ADDRESSEE if self is Role.PROPOSER else Role.PROPOSER


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Tribute:
    """At each close `payer` pays either `amount` shillings, or `percent` of its month's tax."""

    payer: Role
    amount: Money = 0
    percent: Percent = 0

    def __post_init__(self) -> None:
        if bool(self.amount) == bool(self.percent):
            raise ValueError("a tribute is either a sum or a share of the tax, and more than nothing")


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Fealty:
    liege: Role


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class TreatyTerms:
    """Fealty is an alliance too, and an alliance is a peace."""

    peace: StrictBool = False
    alliance: StrictBool = False
    tribute: Tribute | None = None
    fealty: Fealty | None = None

    @property
    def allies(self) -> bool:
        return self.alliance or self.fealty is not None

    @property
    def keeps_peace(self) -> bool:
        return self.peace or self.allies

    def spelt_out(self) -> "TreatyTerms":
        """With the terms that its others bring."""
        return TreatyTerms(self.keeps_peace, self.allies, self.tribute, self.fealty)


@dataclass(frozen=True, slots=True)
class Owed:
    """A tribute in force, as its payer and its payee reckon with it."""

    payee_id: str
    amount: int
    percent: int
    first_month: int
    #: None while the treaty has no end.
    last_month: int | None
    secret: bool = False
    #: By a surrender, or as the price of turning back an army.
    imposed: bool = False

    def in_force(self, month: int) -> bool:
        return self.first_month <= month and (self.last_month is None or month <= self.last_month)

    def due(self, tax: int) -> int:
        """``tax`` is what Taxation would bring the payer. A share is rounded down."""
        return self.amount + tax * self.percent // 100
