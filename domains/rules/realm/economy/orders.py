"""What a ruler asks of a domain for one month."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field, with_config

from domains.rules.base import limits
from domains.rules.base.fields import EXACT, Heads, Name
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Kit, Tier


class Focus(StrEnum):
    TAXATION = "taxation"
    GROWTH = "growth"
    CONSCRIPTION = "conscription"
    PROSPERITY = "prosperity"
    FUNDING = "funding"


def check_extra_focus(focus: Focus, extra_focus: Focus | None) -> None:
    if focus is not Focus.FUNDING and extra_focus:
        raise Illegal("Only Funding has an extra focus.")
    if (extra_focus or focus) is Focus.FUNDING:
        raise Illegal("Funding needs an extra focus: taxation, growth, conscription or prosperity.")


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Muster:
    """One named unit of a levy."""

    name: Name
    count: Heads
    tier: Tier = Tier.CONSCRIPT
    kit: Kit = ()


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Order:
    """A month's focus. Funding needs an `extra_focus`. Without a `levy`, Conscription raises all it can."""

    focus: Focus
    extra_focus: Focus | None = None
    levy: Annotated[tuple[Muster, ...], Field(max_length=limits.UNITS_A_SIDE)] = ()

    @property
    def work(self) -> Focus:
        """The focus that acts on the domain: under Funding, the one that it pays for."""
        return self.extra_focus or self.focus

    @property
    def rolls_unrest(self) -> bool:
        return self.focus not in (Focus.PROSPERITY, Focus.FUNDING)

    def __str__(self) -> str:
        paid_for = f" with {self.extra_focus.title()}" if self.extra_focus else ""
        return self.focus.title() + paid_for


PROSPERITY = Order(Focus.PROSPERITY)

#: Every order that a domain might be allowed, the levy aside.
ALL_ORDERS = (
    *(Order(focus) for focus in Focus if focus is not Focus.FUNDING),
    *(Order(Focus.FUNDING, extra) for extra in Focus if extra is not Focus.FUNDING),
)
