"""The best focus for this month, given a goal."""

from dataclasses import dataclass
from typing import Self

from domains.rules.realm.foresight.choices import Choices
from domains.rules.realm.foresight.induction import REVOLTS, SCORE, worth_of_orders
from domains.rules.realm.foresight.moves import Moves
from domains.rules.realm.foresight.outlook import Outlook
from domains.rules.realm.orders import PROSPERITY, Focus, Order
from domains.rules.refusal import Illegal
from domains.rules.wording import plural


@dataclass(frozen=True, slots=True)
class Goal:
    """To reach `siz` soonest within `months`, or without a `siz` to hold the most money after them."""

    months: int
    siz: int | None = None
    #: Never to give an order that might lead to a revolt.
    safe: bool = False

    @classmethod
    def of(cls, months: int | None, siz: int | None, safe: bool) -> Self:
        """Without ``months``, money is counted after a year, and a SIZ gets ten."""
        return cls(months or (120 if siz else 12), siz, safe)


@dataclass(frozen=True, slots=True)
class Counsel:
    """What comes of this order now, and the best play after it."""

    focus: Focus
    extra_focus: Focus | None
    #: The same in plain words.
    text: str
    mean_revolts: float
    #: For money: the treasury at the end.
    mean_treasury: float | None = None
    #: For a SIZ: the closes that it takes, and the chance of getting there in time.
    mean_months: float | None = None
    chance: float | None = None

    @property
    def order(self) -> Order:
        return Order(self.focus, self.extra_focus)


@dataclass(frozen=True, slots=True)
class Advice:
    best: Counsel
    runners_up: list[Counsel]
    #: False when the treasury was worked on a grid, or troops might desert after the first month.
    exact: bool
    assumptions: list[str]


def advise(outlook: Outlook, goal: Goal) -> Advice:
    span, domain = outlook.span(goal.months), outlook.domain
    if goal.siz is not None and domain.siz >= goal.siz:
        raise Illegal(f"{domain.name} already has SIZ {domain.siz}. Aim for a higher SIZ than that.")
    choices = Choices(Moves(outlook), span, goal.safe)
    worth = worth_of_orders(choices, goal.siz)

    def rank(order: Order) -> tuple[float, float, int, bool]:
        """Of orders that serve the goal alike, the calmer and then the cheaper comes first."""
        score, revolts = worth[order][SCORE], worth[order][REVOLTS]
        return -float(f"{score:.12g}"), round(revolts, 9), choices.now[order].cost, order != PROSPERITY

    best, *rest = (_counsel(order, goal, *worth[order].tolist()) for order in sorted(worth, key=rank))
    exact = choices.every_treasury and not choices.desertion
    return Advice(best, rest, exact, [*outlook.assumptions(), *_assumptions(goal, choices)])


def _counsel(order: Order, goal: Goal, score: float, revolts: float, arrived: float) -> Counsel:
    within = plural(goal.months, "month")
    cost = f"with {revolts:.2f} revolts" if revolts else "with no revolt"
    if goal.siz is None:
        text = f"{order}: {score:,.0f}s in the treasury after {within} on average, {cost}."
        return Counsel(order.focus, order.extra_focus, text, revolts, mean_treasury=score)
    chance = min(arrived, 1)
    if not chance:
        text = f"{order}: SIZ {goal.siz} is out of reach within {within}."
    elif chance > 0.9995:
        text = f"{order}: SIZ {goal.siz} after {-score:.1f} months on average, {cost}."
    else:
        odds = f"{chance:.1%}" if chance >= 0.001 else "less than 0.1%"
        mean = " on average" if revolts else ""
        text = f"{order}: the chance of SIZ {goal.siz} within {within} is {odds}, {cost}{mean}."
    return Counsel(order.focus, order.extra_focus, text, revolts, mean_months=-score, chance=chance)


def _assumptions(goal: Goal, choices: Choices) -> list[str]:
    said = ["In every later month you see the dice so far and take the best focus again, raising no troops."]
    if goal.safe:
        said.append("No order that might lead to a revolt is given, now or later.")
    if goal.siz is None:
        said.append("Only the treasury counts at the end, however small the domain has become.")
    else:
        said.append(
            f"Not reaching SIZ {goal.siz} by month {goal.months} of the attempt counts as taking one more."
        )
    if choices.desertion:
        said.append("Should troops desert after this month, their upkeep is still counted, to be safe.")
    if not choices.every_treasury:
        said.append(
            "The treasury is followed in steps of a few percent, so the figures are close, not exact."
        )
    return said
