"""The month of a besieged domain. What it cannot do is refused by the rule for each deed."""

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import carry_out, order_in_force
from domains.rules.realm.economy.orders import PROSPERITY, Order
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import sieges as words


def focus_under_siege(domain: Domain, given: Order | None, clerk: Clerk) -> tuple[Domain, Order]:
    """The domain after its focus, and the order that was carried out. Its plan or steward rests."""
    clerk.note(domain, words.shut_in())
    order = order_in_force(domain, given or PROSPERITY, clerk)
    return carry_out(domain, order, clerk), order
