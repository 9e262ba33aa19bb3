"""Outcomes on their way to a domain."""

from dataclasses import dataclass

from domains.rules.base.fields import Note
from domains.rules.realm.outcomes.vocabulary import Outcomes


@dataclass(frozen=True, slots=True)
class Fate:
    """Outcomes, and whom they befall."""

    #: With None, they can only tell news and reveal domains.
    domain_id: str | None
    outcomes: Outcomes
    #: It stands beside each line in the domain's books.
    reason: str = ""
    #: Money is refused unless the treasury covers it. Otherwise a loss takes what there is.
    price: bool = False
    #: The ledger names the GM as the giver or the taker.
    granted: bool = False


@dataclass(frozen=True, slots=True)
class Scheduled:
    """Outcomes that strike at the close of ``month``. Until then only the GMs know of them."""

    id: str
    #: Of two in one month, the lower strikes first.
    number: int
    month: int
    domain_id: str | None
    outcomes: Outcomes
    #: Only its rulers read it, in their report. With no domain, only the GMs do.
    text: Note = ""
    #: They are meant for the present rulers, and lapse if the domain is conquered.
    personal: bool = False
