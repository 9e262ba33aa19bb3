"""Standing plans: what a domain does in a month for which it has no order."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, with_config

from domains.rules.base.fields import EXACT, Money
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.realm.economy.orders import Focus, Order, check_extra_focus
from domains.rules.realm.rulebook import MAX_SIZ

LONGEST_SEQUENCE = 24
MOST_CONDITIONS = 10

SizBound = Annotated[int, Field(ge=1, le=MAX_SIZ, strict=True)]
MoneyBound = Annotated[Money, Field(ge=1)]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Choice:
    """A focus that a plan picks. Funding needs an `extra_focus`. Conscription raises all it can, unarmed."""

    focus: Focus
    extra_focus: Focus | None = None

    def __post_init__(self) -> None:
        check_extra_focus(self.focus, self.extra_focus)

    @property
    def order(self) -> Order:
        return Order(self.focus, self.extra_focus)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Condition(Choice):
    """A focus for the months in which all of the given bounds hold."""

    siz_below: SizBound | None = None
    siz_at_least: SizBound | None = None
    treasury_below: MoneyBound | None = None
    treasury_at_least: MoneyBound | None = None

    def __post_init__(self) -> None:
        Choice.__post_init__(self)
        if not self.wording:
            raise Illegal(
                "A condition needs siz_below, siz_at_least, treasury_below or treasury_at_least. "
                "The focus for all other months goes in the plan's 'otherwise'."
            )
        bounds = (self.siz_at_least, self.siz_below), (self.treasury_at_least, self.treasury_below)
        if any(least and below and least >= below for least, below in bounds):
            raise Illegal(f"It can never be that {self.wording}.")

    def holds(self, siz: int, treasury: int) -> bool:
        siz_fits = _within(siz, self.siz_at_least, self.siz_below)
        return siz_fits and _within(treasury, self.treasury_at_least, self.treasury_below)

    @property
    def wording(self) -> str:
        bounds = (
            ("SIZ is at least {}", self.siz_at_least),
            ("SIZ is below {}", self.siz_below),
            ("the treasury holds at least {:,}s", self.treasury_at_least),
            ("the treasury is below {:,}s", self.treasury_below),
        )
        return " and ".join(words.format(bound) for words, bound in bounds if bound)


def _within(value: int, least: int | None, below: int | None) -> bool:
    return value >= (least or 0) and (below is None or value < below)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Plan:
    """Either a `sequence` that repeats, or `conditions`, of which the first that holds decides.

    When none holds, `otherwise` does, and without it Prosperity.
    """

    sequence: Annotated[tuple[Choice, ...], Field(max_length=LONGEST_SEQUENCE)] = ()
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] = ()
    otherwise: Choice | None = None

    def __post_init__(self) -> None:
        if bool(self.sequence) == bool(self.conditions):
            raise Illegal("A plan needs either a sequence or conditions, and cannot have both.")
        if self.sequence and self.otherwise:
            raise Illegal("Only a plan with conditions has an 'otherwise'.")

    @property
    def fallback(self) -> Choice:
        return self.otherwise or Choice(Focus.PROSPERITY)

    @property
    def period(self) -> int:
        """After this many months, the plan chooses alike again."""
        return len(self.sequence) or 1

    @property
    def treasury_bounds(self) -> set[int]:
        pairs = ((each.treasury_at_least, each.treasury_below) for each in self.conditions)
        return {bound for pair in pairs for bound in pair if bound}

    @property
    def orders(self) -> set[Order]:
        """All that it might choose."""
        return {each.order for each in self.sequence or (*self.conditions, self.fallback)}

    @property
    def depends_on_treasury(self) -> bool:
        return bool(self.treasury_bounds) or any(each.focus is Focus.FUNDING for each in self.orders)

    def __str__(self) -> str:
        if self.conditions:
            cases = "; ".join(f"if {each.wording}, {each.order}" for each in self.conditions)
            return f"{capitalised(cases)}; otherwise {self.fallback.order}."
        steps = ", then ".join(str(each.order) for each in self.sequence)
        return f"{steps} every month." if self.period == 1 else f"{steps}, and again from the start."


@dataclass(frozen=True, slots=True)
class StandingPlan:
    """A plan whose sequence starts in the month `since`."""

    plan: Plan
    since: int
    #: The id of the player who set it. None for a GM, whose plans belong to all the GMs.
    author: str | None = None

    def outlasts(self, former: Set[str], rulers: Set[str]) -> bool:
        """Ruling: a plan leaves with its author. The GMs' plan ends when only newcomers rule."""
        if self.author:
            return self.author in rulers
        return not rulers or bool(rulers & former)

    def choose(self, month: int, siz: int, treasury: int) -> tuple[Order, int | Condition | None]:
        """The plan's order for the month, and why: a step counted from 1, or the condition that holds."""
        plan = self.plan
        if plan.sequence:
            # Ruling: a sequence keeps to the calendar, so an order takes the place of that month's step.
            step = (month - self.since) % plan.period
            return plan.sequence[step].order, step + 1
        condition = next((each for each in plan.conditions if each.holds(siz, treasury)), None)
        return (condition or plan.fallback).order, condition


def adopt(plan: Plan, former: StandingPlan | None, month: int, author: str | None) -> StandingPlan:
    """Ruling: setting the same plan again does not send its sequence back to the start."""
    return StandingPlan(plan, former.since if former and former.plan == plan else month, author)
