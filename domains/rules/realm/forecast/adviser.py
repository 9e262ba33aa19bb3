"""The best focus for this month, given a goal."""

from dataclasses import dataclass, replace
from typing import Self

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural
from domains.rules.realm.economy.orders import PROSPERITY, Focus, Order
from domains.rules.realm.forecast.adviser_choices import Choices
from domains.rules.realm.forecast.best_play import ARRIVED, REVOLTS, SCORE, Induction
from domains.rules.realm.forecast.later_risks import Weighed, weigh_orders
from domains.rules.realm.forecast.moves import Moves
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.forecast.risk import TOO_RISKY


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
    """What comes of this order now, and the play after it. Means suppose that every revolt is put down."""

    focus: Focus
    extra_focus: Focus | None
    #: The same in plain words.
    text: str
    mean_revolts: float
    #: That a revolt takes the domain, one that is open now or at the end included.
    chance_lost: float
    #: The true chance is within this, 19 times in 20. An exact one has 0.
    chance_lost_margin: float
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
    #: False when the treasury was worked on a grid, or troops might desert or builders stall.
    exact: bool
    assumptions: list[str]


def advise(outlook: Outlook, goal: Goal) -> Advice:
    span, domain = outlook.span(goal.months), outlook.domain
    if goal.siz is not None and domain.siz >= goal.siz:
        raise Illegal(f"{domain.name} already has SIZ {domain.siz}. Aim for a higher SIZ than that.")
    choices = Choices(Moves(outlook, later_levies=False), span, goal.safe, goal.siz)
    induction = Induction(choices)
    counsel = [_counsel(order, goal, each, induction) for order, each in weigh_orders(induction).items()]

    def rank(each: Counsel) -> tuple[float, float, float, float, int, bool]:
        """Ruling: too risky an order ranks by its risk. Of equals, the safer, calmer and cheaper leads."""
        order, lost, revolts = each.order, each.chance_lost, round(each.mean_revolts, 9)
        score = float(f"{each.mean_treasury or -(each.mean_months or 0):.12g}")
        return lost * (lost >= TOO_RISKY), -score, lost, revolts, choices.now[order].cost, order != PROSPERITY

    best, *rest = sorted(counsel, key=rank)
    exact = choices.every_treasury and not choices.desertion and not choices.stalls
    return Advice(best, rest, exact, [*outlook.assumptions(), *_assumptions(goal, choices)])


def _counsel(order: Order, goal: Goal, weighed: Weighed, induction: Induction) -> Counsel:
    score, revolts, arrived = (
        induction.worth(order, weighed.play, each) for each in (SCORE, REVOLTS, ARRIVED)
    )
    lost, within, chance = weighed.lost, plural(goal.months, "month"), min(arrived, 1)
    cost = f"with {revolts:.2f} revolts" if revolts else "with no revolt"
    if goal.siz is None:
        gain = f"{score:,.0f}s in the treasury after {within} on average, {cost}."
    elif not chance:
        gain = f"SIZ {goal.siz} is out of reach within {within} at this risk."
    elif chance > 0.9995:
        gain = f"SIZ {goal.siz} after {-score:.1f} months on average, {cost}."
    else:
        odds = f"{chance:.1%}" if chance >= 0.001 else "less than 0.1%"
        cost += " on average" if revolts else ""
        gain = f"the chance of SIZ {goal.siz} within {within} is {odds}, {cost}."
    if lost.chance or lost.margin:
        gain = f"the chance of losing the domain is {lost}. If every revolt is put down: {gain}"
    else:
        gain += " No revolt can take the domain."
    found = Counsel(order.focus, order.extra_focus, f"{order}: {gain}", revolts, lost.chance, lost.margin)
    if goal.siz is None:
        return replace(found, mean_treasury=score)
    return replace(found, mean_months=-score, chance=chance)


def _assumptions(goal: Goal, choices: Choices) -> list[str]:
    said = [
        "The best order serves the goal best of those whose chance of losing the domain is "
        f"under {TOO_RISKY:.0%}. If there is none, it is the safest.",
        "In every later month you see the dice so far and take the best focus again, raising no troops.",
        "Later months may each risk as much as this one. They risk more only while the whole chance stays "
        f"under {TOO_RISKY:.0%}.",
    ]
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
    if choices.stalls:
        said.append("Work that the builders miss for want of wages is not made up later.")
    if not choices.every_treasury:
        said.append(
            "The treasury is followed in steps of a few percent, so the figures are close, not exact."
        )
    return said
