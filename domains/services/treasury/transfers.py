"""Money that moves between closes."""

from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Id, Money, Note, Reason, SignedMoney
from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy import transfers
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import Outcome
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command
from domains.services.domains.views import DomainBooks, books
from domains.services.outcomes.applying import apply_fates
from domains.services.sieges.blockade import refuse_if_secretly_besieged


class Grant(Request):
    amount: SignedMoney
    """Shillings to add. A negative amount takes them."""
    reason: Reason


class Transfer(Request):
    to: Id
    """The domain that receives the money."""
    amount: Annotated[Money, Field(ge=1)]
    reason: Note = ""
    """Both domains' rulers can read it."""


@domain_command(Who.GM)
def grant(seat: Seat, domain: Domain, given: Grant) -> DomainBooks:
    if not given.amount:
        raise Illegal(
            "A grant of 0s changes nothing. Give a positive amount, or a negative one to take money."
        )
    fate = Fate(domain.id, (Outcome(money=given.amount),), given.reason, price=True, granted=True)
    return books(seat, apply_fates(seat, [fate]).domains[domain.id])


@domain_command(Who.RULER)
def send_money(seat: Seat, sender: Domain, transfer: Transfer) -> DomainBooks:
    # The treasury decides what a locked order can afford.
    seat.require_unlocked()
    receiver = seat.domain(transfer.to)
    refuse_if_secretly_besieged(seat, receiver)
    poorer, richer = transfers.send(sender, receiver, transfer.amount, seat.clerk, transfer.reason)
    seat.save(receiver, richer)
    return books(seat, seat.save(sender, poorer))
