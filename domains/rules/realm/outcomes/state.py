"""Outcomes on their way to a domain."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Note
from domains.rules.realm.outcomes.vocabulary import Outcomes

LONGEST_REPEAT = 1_200
Interval = Annotated[int, Field(ge=1, le=LONGEST_REPEAT, strict=True)]


@dataclass(frozen=True, slots=True)
class Fate:
    """Outcomes, and whom they befall."""

    #: With None, they can only tell news, reveal domains and move clocks.
    domain_id: str | None
    outcomes: Outcomes
    #: It stands beside each line in the domain's books.
    reason: str = ""
    #: Money is refused unless the treasury covers it. Otherwise a loss takes what there is.
    price: bool = False
    #: The ledger names the GM as the giver or the taker.
    granted: bool = False
    #: Such as "the clock “Winter”". Only the GMs read it, if anything is dropped.
    source: str = ""
    #: A month's tax, if it was fixed beforehand.
    tax: int | None = None
    #: It comes of the event table, so a siege keeps out its money and troops. A GM's own word gets through.
    drawn: bool = False


class Among(StrEnum):
    PLAYERS = "players"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Targets:
    """Whom outcomes befall: these domains, or a group as it stands when they strike, or none."""

    domain_ids: tuple[str, ...] = ()
    among: Among | None = None

    @classmethod
    def of(cls, domain_id: str | None) -> "Targets":
        return cls((domain_id,) if domain_id else ())

    @property
    def only(self) -> str | None:
        """The domain, if it names just one."""
        return self.domain_ids[0] if len(self.domain_ids) == 1 else None

    @property
    def several(self) -> bool:
        return bool(self.among or self.domain_ids[1:])


@dataclass(frozen=True, slots=True)
class Scheduled:
    """Outcomes that strike at the close of ``month``. Until then only the GMs know of them."""

    id: str
    #: Of two in one month, the lower strikes first.
    number: int
    month: int
    targets: Targets
    outcomes: Outcomes
    #: Only their rulers read it, in their report. With no domain, only the GMs do.
    text: Note = ""
    #: They are meant for the present rulers, and lapse if the domain is conquered.
    personal: bool = False
    #: The months from one strike to the next, if it repeats.
    every: Interval | None = None
    #: It does not repeat after this month.
    until: int | None = None

    def months_to(self, last: int) -> range:
        """Those at whose close it strikes."""
        end = min(last, self.until or last) if self.every else min(last, self.month)
        return range(self.month, end + 1, self.every or 1)

    def again_after(self, month: int) -> "Scheduled | None":
        coming = (each for each in self.months_to(month + (self.every or 0)) if each > month)
        return next((replace(self, month=each) for each in coming), None)
