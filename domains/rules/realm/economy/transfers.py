"""Money that moves between closes."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import treasury


def send(sender: Domain, receiver: Domain, amount: int, clerk: Clerk, reason: str) -> tuple[Domain, Domain]:
    if receiver.id == sender.id:
        raise Illegal("A domain cannot send money to itself.")
    for domain in (sender, receiver):
        if not domain.active:
            raise Illegal(f"{domain.name} is {domain.status}, and neither sends nor receives money.")
        domain.require_unbesieged("send or receive money")
    return (
        clerk.book(sender, -amount, treasury.sent(amount, receiver.mention), other=receiver, reason=reason),
        clerk.book(receiver, amount, treasury.received(amount, sender.mention), other=sender, reason=reason),
    )
