"""What an order to besiege says besides its troops."""

from dataclasses import dataclass
from enum import StrEnum

from domains.rules.base.refusal import Illegal


class SurrenderTerms(StrEnum):
    """What a surrender gives the besieger."""

    CONQUEST = "conquest"
    FEALTY = "fealty"


@dataclass(frozen=True, slots=True)
class SiegeOrder:
    #: Its home pays for its food, so that it rolls for no hunger.
    supplied: bool = False
    terms: SurrenderTerms = SurrenderTerms.CONQUEST
    #: The tribute at each close, in shillings or in percent of a month's tax.
    amount: int = 0
    percent: int = 0

    def __post_init__(self) -> None:
        if (self.amount or self.percent) and self.terms is not SurrenderTerms.FEALTY:
            raise Illegal("Only the terms of fealty have a tribute.")
        if self.amount and self.percent:
            raise Illegal("A tribute is a sum or a share of the tax, not both.")

    @property
    def demand(self) -> str:
        if self.amount or self.percent:
            tribute = f"{self.amount:,}s" if self.amount else f"{self.percent}% of the tax"
            return f"fealty, with a tribute of {tribute} a month"
        return self.terms.value
