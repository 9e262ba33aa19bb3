"""The forecast and the adviser. They read the campaign once, and work outside any transaction."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.economy.focus import funding_price
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.forecast.adviser import Counsel, Goal, advise
from domains.rules.realm.forecast.forecast import Forecast, Prospect, forecast, forecast_plan
from domains.rules.realm.forecast.futures import Margins
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.plans import Choice, Plan
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.schemas import Request, View
from domains.services.core.server import Caller
from domains.services.forecast.outlooks import look_ahead

Months = Annotated[int, Field(ge=1, le=limits.FORECAST_MONTHS)]


class ForecastQuery(Request):
    focus: Focus | None = None
    """The focus of every month. Without it: the open month's order, then the standing plan."""
    extra_focus: Focus | None = None
    """What Funding pays for."""
    months: Months = 12


class PlanForecast(Request):
    plan: Plan
    """It is only tried, not set."""
    months: Months = 12


class AdviceQuery(Request):
    goal: Literal["money", "siz"] = "money"
    """The most money after `months`, or `siz` soonest."""
    siz: Annotated[int, Field(ge=1, le=MAX_SIZ)] | None = None
    """The SIZ to reach."""
    months: Months | None = None
    """How far to look: by default 12 months for money, and 120 for a SIZ."""
    risk: Literal["any", "none"] = "any"
    """With `none`, no order that might lead to a revolt is advised."""

    @model_validator(mode="after")
    def _siz_goes_with_its_goal(self) -> Self:
        if (self.goal == "siz") != (self.siz is not None):
            raise ValueError("goal=siz and the siz to reach go together")
        return self


class ForecastView(View):
    domain_id: str
    domain: str
    months: int
    plan: str
    """What the domain is taken to do, in plain words."""
    chance_lost: float
    """That a revolt takes the domain, one that is open now or at the end included."""
    chance_lost_margin: float
    """The true chance is within this, 19 times in 20. An exact one has 0."""
    siz: dict[int, float]
    """The chance of each SIZ after the last month. It and the means suppose that every revolt is put down."""
    mean_siz: float
    mean_income: float
    """Tax, payments received and the income of structures, over all the months."""
    mean_spending: float
    """Funding, payments, upkeep and builders, over all the months."""
    mean_treasury: float
    builders_due: int
    """What unfinished projects take in these months if none stalls. Spending counts what is paid of it."""
    mean_revolts: float
    exact: bool
    """Whether SIZ, income and revolts are exact."""
    margins: Margins | None
    """Null when none of the means was simulated."""
    by_month: list[Prospect]
    assumptions: list[str]


class AdviceView(View):
    domain_id: str
    domain: str
    month: int
    """The month that the advice is for."""
    months: int
    best: Counsel
    """What serves the goal best with a `chance_lost` under 10%, or else the safest."""
    funding_price: int
    """What Funding costs this month."""
    runners_up: list[Counsel]
    """Every other order that is legal now and within the risk, best first."""
    builders_due: int
    """What unfinished projects take in these months if none stalls. The treasury counts what is paid."""
    exact: bool
    """False when the figures are close, not exact. The assumptions say why."""
    assumptions: list[str]


def forecast_domain(caller: Caller, domain_id: str, query: ForecastQuery) -> ForecastView:
    outlook, given = look_ahead(caller, domain_id)
    if query.extra_focus and not query.focus:
        raise Illegal("An extra_focus goes with focus=funding.")
    with slow_work(caller):
        if query.focus:
            plan = Plan(sequence=(Choice(query.focus, query.extra_focus),))
            return _view(outlook, forecast_plan(outlook, plan, query.months))
        return _view(outlook, forecast(outlook, given, query.months))


def try_plan(caller: Caller, domain_id: str, asked: PlanForecast) -> ForecastView:
    outlook, _ = look_ahead(caller, domain_id)
    with slow_work(caller):
        return _view(outlook, forecast_plan(outlook, asked.plan, asked.months))


def advise_domain(caller: Caller, domain_id: str, query: AdviceQuery) -> AdviceView:
    outlook, _ = look_ahead(caller, domain_id)
    goal = Goal.of(query.months, query.siz, safe=query.risk == "none")
    with slow_work(caller):
        advice = advise(outlook, goal)
    return AdviceView.copied_from(
        advice,
        domain_id=outlook.domain.id,
        domain=outlook.domain.name,
        month=outlook.month,
        months=goal.months,
        funding_price=funding_price(outlook.domain, outlook.rules),
        builders_due=outlook.builders_due(goal.months),
    )


def _view(outlook: Outlook, found: Forecast) -> ForecastView:
    domain, last = outlook.domain, found.by_month[-1]
    return ForecastView.copied_from(
        last,
        domain_id=domain.id,
        domain=domain.name,
        months=len(found.by_month),
        plan=found.plan,
        chance_lost=found.lost.chance,
        chance_lost_margin=found.lost.margin,
        builders_due=outlook.builders_due(len(found.by_month)),
        exact=found.exact,
        margins=found.margins,
        by_month=found.by_month,
        assumptions=found.assumptions,
    )
