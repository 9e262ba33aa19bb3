"""What a focus or a plan is likely to make of a domain."""

from dataclasses import dataclass, replace

import numpy as np

from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.futures import Margins, as_planned, simulate
from domains.rules.realm.forecast.markov_chain import first_revolt, follow_chain
from domains.rules.realm.forecast.monthly_figures import Floats, MonthlyFigures
from domains.rules.realm.forecast.moves import Moves
from domains.rules.realm.forecast.outlook import WITHOUT_DEEDS, Outlook
from domains.rules.realm.forecast.rehearsal import rehearse
from domains.rules.realm.forecast.risk import NEVER, Risk, chances_by_month, losses, trials_for
from domains.rules.realm.plans import Plan, StandingPlan, check_plan


@dataclass(frozen=True, slots=True)
class Prospect:
    """The domain after the close of `month`. Income, spending and revolts are totals up to then."""

    month: int
    siz: dict[int, float]
    mean_siz: float
    mean_income: float
    mean_spending: float
    mean_treasury: float
    mean_revolts: float
    #: That a revolt which has risen by then takes the domain.
    chance_lost: float


@dataclass(frozen=True, slots=True)
class Forecast:
    #: What the domain does, in plain words.
    plan: str
    by_month: list[Prospect]
    lost: Risk
    #: Whether SIZ, income and revolts are exact.
    exact: bool
    #: None when none of the means was simulated.
    margins: Margins | None
    assumptions: list[str]


def forecast_plan(outlook: Outlook, plan: Plan, months: int) -> Forecast:
    """As if the plan were set now, and no order were ever given."""
    check_plan(plan, outlook.rules)
    planning = outlook.domain.with_holdings(plan=StandingPlan(plan, outlook.month), stance=None)
    return forecast(replace(outlook, domain=planning), None, months)


def forecast(outlook: Outlook, given: Order | None, months: int) -> Forecast:
    """If things are left as they stand: the open month's order, then the standing plan or the default."""
    span, moves, standing = outlook.span(months), Moves(outlook), outlook.domain.holdings.plan
    said = [*outlook.assumptions(), "A focus that is not allowed in its month turns into Prosperity."]
    if standing and standing.plan.minds_the_army:
        return _rehearsed(outlook, standing.plan, given, span, said)
    margins = None
    # The first month's treasury is known, so one month is exact for any plan.
    exact = months == 1 or not (standing and standing.plan.depends_on_treasury)
    if exact:
        monthly, certain = follow_chain(moves, given, span)
        if not certain and any(each.terms.income for each in outlook.works.projects):
            exact, (monthly, margins) = False, simulate(moves, given, span)
            said.append("The dice decide when the builders finish, so the figures are simulated.")
        elif not certain:
            tried, wide = simulate(moves, given, span)
            monthly = replace(monthly, spending=tried.spending, treasury=tried.treasury)
            margins = Margins(wide.trials, mean_spending=wide.mean_spending, mean_treasury=wide.mean_treasury)
            said.append("What is paid depends on the dice, so the spending and the treasury are simulated.")
    else:
        monthly, margins = simulate(moves, given, span)
        said.append(f"The plan depends on the treasury, so the figures are from {margins.trials:,} trials.")
    if moves.dues.builders.rounded:
        said.append("The builders can stall in too many ways to follow each, so what they are paid is close.")
    lost, by_month = _risk(moves, given, span)
    prospects = _prospects(monthly, by_month, span)
    return Forecast(_wording(outlook, given, span), prospects, lost, exact, margins, said)


def _rehearsed(outlook: Outlook, plan: Plan, given: Order | None, span: range, said: list[str]) -> Forecast:
    monthly, margins, lost_in = rehearse(outlook, given, span)
    who = "The steward chooses, buys and raises" if plan.steward else "The plan chooses and raises"
    said = [
        f"{who} as it would at each close, in {margins.trials:,} trials of the close's own rules.",
        "The troops at home fight each revolt at the next close, the last one too, and bear its losses.",
        "A trial that loses the domain is counted, and goes on as if that revolt had been put down.",
        "War, gifts, the rulers' own purchases, and whatever the GM corrects or makes happen are left out.",
        *(each for each in said if each not in WITHOUT_DEEDS),
    ]
    prospects = _prospects(monthly, chances_by_month(lost_in, len(span)), span)
    lost = Risk(0) if is_riskless(outlook, given) else Risk.counted(lost_in != NEVER)
    return Forecast(_wording(outlook, given, span), prospects, lost, False, margins, said)


def risk_as_planned(outlook: Outlook, given: Order | None, months: int) -> Risk:
    """The ``lost`` of that forecast, without the work of its other figures."""
    return _risk(Moves(outlook), given, outlook.span(months))[0]


def is_riskless(outlook: Outlook, given: Order | None) -> bool:
    """Whether no revolt is open, and no order can ever roll for unrest."""
    rolls_unrest = any(each.rolls_unrest for each in _orders(outlook, given))
    return not outlook.domain.holdings.revolts and not rolls_unrest


def _orders(outlook: Outlook, given: Order | None) -> set[Order]:
    """All that the domain might follow."""
    standing = outlook.domain.holdings.plan
    defaults = {Order(Focus(each.realm.default_focus)) for each in (outlook.rules, outlook.next_rules)}
    return (standing.plan.orders if standing else defaults) | ({given} if given else set())


def _risk(moves: Moves, given: Order | None, span: range) -> tuple[Risk, Floats]:
    """At the end, and month by month."""
    outlook, holdings = moves.outlook, moves.outlook.domain.holdings
    if is_riskless(outlook, given):
        return Risk(0), np.zeros(len(span))
    if holdings.plan and holdings.plan.plan.minds_the_army:
        lost_in = rehearse(outlook, given, span).lost_in
        return Risk.counted(lost_in != NEVER), chances_by_month(lost_in, len(span))
    levies = any(each.work is Focus.CONSCRIPTION for each in _orders(outlook, given))
    defenceless = not holdings.units and not levies
    if holdings.revolts and defenceless:
        return Risk(1), np.ones(len(span))
    chained = len(span) == 1 or not (holdings.plan and holdings.plan.plan.depends_on_treasury)
    if chained and defenceless:
        risen = first_revolt(moves, given, span)
        return Risk(float(risen[-1])), risen
    (lost_in,) = losses(moves, as_planned(moves, given), span, trials_for(outlook, len(span)))
    if chained and not (holdings.revolts or (lost_in != NEVER).any() or first_revolt(moves, given, span)[-1]):
        return Risk(0), np.zeros(len(span))
    return Risk.counted(lost_in != NEVER), chances_by_month(lost_in, len(span))


def _wording(outlook: Outlook, given: Order | None, span: range) -> str:
    standing, default = outlook.domain.holdings.plan, outlook.rules_in(span[-1]).realm.default_focus.title()
    later = str(standing.plan) if standing else f"{default}, the default focus, every month."
    if outlook.domain.still:
        later = "It is still: it has no focus, unrest or events."
    if not given:
        return later
    first = f"{given} in month {outlook.month}, as ordered."
    return first if len(span) == 1 else f"{first} After that: {later}"


def _prospects(monthly: MonthlyFigures, lost: Floats, span: range) -> list[Prospect]:
    mean_siz = monthly.siz @ np.arange(monthly.siz.shape[1])
    income, spending, revolts = np.cumsum([monthly.income, monthly.spending, monthly.revolts], axis=1)
    means = np.column_stack([mean_siz, income, spending, monthly.treasury, revolts, lost])
    return [
        Prospect(month, {siz: chance for siz, chance in enumerate(chances) if chance}, *figures)
        for month, chances, figures in zip(span, monthly.siz.tolist(), means.tolist(), strict=True)
    ]
