"""Money that moves between closes."""

from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Id, Money, Note, Reason, SignedMoney
from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain, Status
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command
from domains.services.domains.views import DomainBooks, books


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
    if given.amount == 0:
        raise Illegal(
            "A grant of 0s changes nothing. Give a positive amount, or a negative one to take money."
        )
    text = f"The GM {'grants' if given.amount > 0 else 'takes'} {abs(given.amount):,}s."
    after = seat.clerk.book(domain, given.amount, "grant", text, reason=given.reason)
    return books(seat, seat.save(domain, after))


@domain_command(Who.RULER)
def send_money(seat: Seat, sender: Domain, transfer: Transfer) -> DomainBooks:
    # The treasury decides what a locked order can afford.
    seat.require_unlocked()
    receiver, amount, reason = seat.domain(transfer.to), transfer.amount, transfer.reason
    if receiver.id == sender.id:
        raise Illegal("A domain cannot send money to itself.")
    for domain in (sender, receiver):
        if domain.status is not Status.ACTIVE:
            raise Illegal(f"{domain.name} is {domain.status}, and neither sends nor receives money.")
    text = f"{amount:,}s is sent to {receiver.known_as}."
    poorer = seat.clerk.book(sender, -amount, "transfer", text, other=receiver, reason=reason)
    text = f"{amount:,}s arrives from {sender.known_as}."
    seat.save(receiver, seat.clerk.book(receiver, amount, "transfer", text, other=sender, reason=reason))
    return books(seat, seat.save(sender, poorer))
