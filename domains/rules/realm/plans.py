"""Standing plans: what a domain does in a month for which it has no order."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool, with_config

from domains.rules.base.fields import EXACT, Heads, Money
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised, listed
from domains.rules.battle.rules import kit_price
from domains.rules.battle.troops import Kit
from domains.rules.realm.economy.orders import ALL_ORDERS, Focus, Order, check_extra_focus
from domains.rules.realm.rulebook import MAX_SIZ, Rulebook

LONGEST_SEQUENCE = 24
MOST_CONDITIONS = 10

SizBound = Annotated[int, Field(ge=1, le=MAX_SIZ, strict=True)]
MoneyBound = Annotated[Money, Field(ge=1)]
TroopsBound = Heads
ChanceBound = Annotated[float, Field(ge=0.0001, le=1, strict=True)]


class Steward(StrEnum):
    """What a steward runs the domain for."""

    WEALTH = "wealth"
    GROWTH = "growth"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Choice:
    """A focus that a plan picks. Funding needs an `extra_focus`. Conscription raises all it can."""

    focus: Focus
    extra_focus: Focus | None = None
    #: For each head of the levy.
    kit: Kit = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        check_extra_focus(self.focus, self.extra_focus)
        if self.kit and self.order.work is not Focus.CONSCRIPTION:
            raise Illegal(f"Only a levy has kit, and {self.order} raises none.")

    @property
    def order(self) -> Order:
        """Without its levy."""
        return Order(self.focus, self.extra_focus)

    @property
    def called(self) -> str:
        return f"{self.order} (levy with {listed(self.kit)})" if self.kit else str(self.order)


class Circumstances(NamedTuple):
    """What conditions ask about. A plan that does not mind the army needs only the first two."""

    siz: int
    treasury: int
    revolt: bool = False
    troops: int = 0
    chance_lost: Callable[[Choice], float] = lambda _: 0


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Condition(Choice):
    """A focus for the months in which all of the given bounds hold.

    `revolt` asks for an open revolt, or with false for none. The troops are the heads at home.
    `chance_lost_below` is about this condition's own focus, and `chance_lost_at_least` about `otherwise`.
    """

    siz_below: SizBound | None = None
    siz_at_least: SizBound | None = None
    treasury_below: MoneyBound | None = None
    treasury_at_least: MoneyBound | None = None
    revolt: StrictBool | None = None
    troops_below: TroopsBound | None = None
    troops_at_least: TroopsBound | None = None
    chance_lost_below: ChanceBound | None = None
    chance_lost_at_least: ChanceBound | None = None

    def __post_init__(self) -> None:
        Choice.__post_init__(self)
        if not self.wording:
            raise Illegal(
                "A condition needs siz_below, siz_at_least, treasury_below, treasury_at_least, revolt, "
                "troops_below, troops_at_least, chance_lost_below or chance_lost_at_least. "
                "The focus for all other months goes in the plan's 'otherwise'."
            )
        bounds = (
            (self.siz_at_least, self.siz_below),
            (self.treasury_at_least, self.treasury_below),
            (self.troops_at_least, self.troops_below),
        )
        if any(least and below and least >= below for least, below in bounds):
            raise Illegal(f"It can never be that {self.wording}.")

    def holds(self, now: Circumstances, otherwise: Choice) -> bool:
        return (
            _within(now.siz, self.siz_at_least, self.siz_below)
            and _within(now.treasury, self.treasury_at_least, self.treasury_below)
            and _within(now.troops, self.troops_at_least, self.troops_below)
            and self.revolt in (None, now.revolt)
            and (not self.chance_lost_at_least or now.chance_lost(otherwise) >= self.chance_lost_at_least)
            and (not self.chance_lost_below or now.chance_lost(self) < self.chance_lost_below)
        )

    @property
    def minds_the_army(self) -> bool:
        bounds = self.troops_below, self.troops_at_least, self.chance_lost_below, self.chance_lost_at_least
        return self.revolt is not None or any(bounds)

    @property
    def wording(self) -> str:
        bounds = (
            ("SIZ is at least {}", self.siz_at_least),
            ("SIZ is below {}", self.siz_below),
            ("the treasury holds at least {:,}s", self.treasury_at_least),
            ("the treasury is below {:,}s", self.treasury_below),
            ("a revolt is open", self.revolt),
            ("no revolt is open", self.revolt is False),
            ("the troops at home number at least {:,}", self.troops_at_least),
            ("the troops at home are fewer than {:,}", self.troops_below),
            (
                "the chance of losing the domain is otherwise {:g}% or more",
                _percent(self.chance_lost_at_least),
            ),
            ("the chance of losing the domain by it is below {:g}%", _percent(self.chance_lost_below)),
        )
        return " and ".join(words.format(bound) for words, bound in bounds if bound)


def _percent(chance: float | None) -> float:
    return 100 * (chance or 0)


def _within(value: int, least: int | None, below: int | None) -> bool:
    return value >= (least or 0) and (below is None or value < below)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Plan:
    """A `steward`, a `sequence` that repeats, or `conditions`, of which the first that holds decides.

    When none holds, `otherwise` does, and without it Prosperity.
    """

    sequence: Annotated[tuple[Choice, ...], Field(max_length=LONGEST_SEQUENCE)] = ()
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] = ()
    otherwise: Choice | None = None
    steward: Steward | None = None

    def __post_init__(self) -> None:
        if self.steward and (self.sequence or self.conditions):
            raise Illegal("A steward makes its own choices, so its plan has no sequence or conditions.")
        if not self.steward and bool(self.sequence) == bool(self.conditions):
            raise Illegal("A plan needs a steward, or either a sequence or conditions, and cannot have both.")
        if self.otherwise and not self.conditions:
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
    def choices(self) -> tuple[Choice, ...]:
        return self.sequence or (*self.conditions, self.fallback)

    @property
    def orders(self) -> set[Order]:
        """All that it might choose, the levy aside."""
        return set(ALL_ORDERS) if self.steward else {each.order for each in self.choices}

    @property
    def minds_the_army(self) -> bool:
        """Whether it buys kit, or its choice depends on the troops or on revolts."""
        asks = any(each.minds_the_army for each in self.conditions)
        return asks or bool(self.steward) or any(each.kit for each in self.choices)

    @property
    def depends_on_treasury(self) -> bool:
        return bool(self.treasury_bounds) or any(each.focus is Focus.FUNDING for each in self.orders)

    def __str__(self) -> str:
        if self.steward:
            return f"A steward runs the domain for {self.steward}."
        if self.conditions:
            cases = "; ".join(f"if {each.wording}, {each.called}" for each in self.conditions)
            return f"{capitalised(cases)}; otherwise {self.fallback.called}."
        steps = ", then ".join(each.called for each in self.sequence)
        return f"{steps} every month." if self.period == 1 else f"{steps}, and again from the start."


@dataclass(frozen=True, slots=True)
class StandingPlan:
    """A plan whose sequence starts in the month `since`."""

    plan: Plan
    since: int
    #: The id of the player who set it. None for a GM, whose plans belong to all the GMs.
    author: str | None = None
    #: The units that its steward raised, by id, each with the heads that it last had.
    levied: tuple[tuple[str, int], ...] = ()

    def outlasts(self, former: Set[str], rulers: Set[str]) -> bool:
        """Ruling: a plan leaves with its author. The GMs' plan ends when only newcomers rule."""
        if self.author:
            return self.author in rulers
        return not rulers or bool(rulers & former)

    def choose(self, month: int, now: Circumstances) -> tuple[Choice, int | Condition | None]:
        """For a plan with no steward. Also says why: a step counted from 1, or the condition that holds."""
        plan = self.plan
        if plan.sequence:
            # Ruling: a sequence keeps to the calendar, so an order takes the place of that month's step.
            step = (month - self.since) % plan.period
            return plan.sequence[step], step + 1
        otherwise = plan.fallback
        condition = next((each for each in plan.conditions if each.holds(now, otherwise)), None)
        return condition or otherwise, condition


def check_plan(plan: Plan, rules: Rulebook) -> None:
    """Refuses kit that is unknown or does not fit."""
    for each in plan.choices:
        kit_price(each.kit, rules.war)


def adopt(plan: Plan, former: StandingPlan | None, month: int, author: str | None) -> StandingPlan:
    """Ruling: setting the same plan again does not send its sequence back to the start."""
    since = former.since if former and former.plan == plan else month
    return StandingPlan(plan, since, author, former.levied if former and plan.steward else ())
