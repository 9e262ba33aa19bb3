"""What an order to besiege says besides its target and its troops."""

from domains.rules.base.fields import Money
from domains.rules.base.refusal import Illegal
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.sieges.terms import SiegeOrder, SurrenderTerms
from domains.rules.realm.treaties.terms import Percent
from domains.services.core.schemas import Request


class TributeAsked(Request):
    amount: Money = 0
    """Shillings at each close."""
    percent: Percent = 0
    """In place of `amount`: a share of the month's tax."""


class Besieging(Request):
    supplied: bool = False
    """For `besiege`: the army's home pays 1s a head at each close, and the army rolls for no hunger."""
    terms: SurrenderTerms | None = None
    """For `besiege`: what a surrender gives. Left out, it is `conquest`."""
    tribute: TributeAsked | None = None
    """For the terms of `fealty`."""

    def siege_order(self, aim: Aim) -> SiegeOrder | None:
        if aim is Aim.BESIEGE:
            tribute = self.tribute or TributeAsked()
            return SiegeOrder(
                self.supplied, self.terms or SurrenderTerms.CONQUEST, tribute.amount, tribute.percent
            )
        if self.supplied or self.terms or self.tribute:
            raise Illegal("Only a march to besiege is supplied, or has terms or a tribute.")
        return None
