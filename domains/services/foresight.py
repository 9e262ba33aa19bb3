"""The forecast and the adviser. They read the campaign once, and work outside any transaction."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from domains.rules import limits
from domains.rules.realm.domain import Domain
from domains.rules.realm.foresight.adviser import Counsel, Goal, advise
from domains.rules.realm.foresight.forecast import Forecast, Prospect, forecast, forecast_plan
from domains.rules.realm.foresight.outlook import Outlook
from domains.rules.realm.foresight.simulation import Margins
from domains.rules.realm.orders import Focus, Order
from domains.rules.realm.plans import Choice, Plan
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.refusal import Illegal
from domains.services.effects import receivers, touching
from domains.services.effort import slow_work
from domains.services.seat import Seat
from domains.services.server import Caller
from domains.services.shapes import Request, View
from domains.services.transactions import Who, domain_query
from domains.storage.orders import read_order
from domains.storage.rulebooks import load_rulebook
from domains.storage.tables.domains import OrderRow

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
    siz: dict[int, float]
    """The chance of each SIZ after the last month."""
    mean_siz: float
    mean_income: float
    """Tax, payments received and the income of structures, over all the months."""
    mean_spending: float
    """Funding, payments and upkeep, over all the months."""
    mean_treasury: float
    builders_due: int
    """What unfinished projects take in these months if none stalls. Spending and treasury leave it out."""
    mean_revolts: float
    exact: bool
    """Whether SIZ, income and revolts are exact."""
    margins: Margins | None
    """Null when nothing was simulated."""
    by_month: list[Prospect]
    assumptions: list[str]


class AdviceView(View):
    domain_id: str
    domain: str
    month: int
    """The month that the advice is for."""
    months: int
    best: Counsel
    runners_up: list[Counsel]
    """Every other order that is legal now and within the risk, best first."""
    builders_due: int
    """What unfinished projects take in these months if none stalls. The advice leaves it out."""
    exact: bool
    """False when the figures are close, not exact. The assumptions say why."""
    assumptions: list[str]


def forecast_domain(caller: Caller, domain_id: str, query: ForecastQuery) -> ForecastView:
    outlook, given = _outlook(caller, domain_id)
    if query.extra_focus and not query.focus:
        raise Illegal("An extra_focus goes with focus=funding.")
    with slow_work(caller):
        if query.focus:
            plan = Plan(sequence=(Choice(query.focus, query.extra_focus),))
            return _view(outlook, forecast_plan(outlook, plan, query.months))
        return _view(outlook, forecast(outlook, given, query.months))


def try_plan(caller: Caller, domain_id: str, asked: PlanForecast) -> ForecastView:
    outlook, _ = _outlook(caller, domain_id)
    with slow_work(caller):
        return _view(outlook, forecast_plan(outlook, asked.plan, asked.months))


def advise_domain(caller: Caller, domain_id: str, query: AdviceQuery) -> AdviceView:
    outlook, _ = _outlook(caller, domain_id)
    goal = Goal.of(query.months, query.siz, safe=query.risk == "none")
    with slow_work(caller):
        advice = advise(outlook, goal)
    return AdviceView(
        domain_id=outlook.domain.id,
        domain=outlook.domain.name,
        month=outlook.month,
        months=goal.months,
        best=advice.best,
        runners_up=advice.runners_up,
        builders_due=outlook.builders_due(goal.months),
        exact=advice.exact,
        assumptions=advice.assumptions,
    )


@domain_query(Who.RULER)
def _outlook(seat: Seat, domain: Domain) -> tuple[Outlook, Order | None]:
    """All that is known of the months to come, and the open month's order. No seed is read."""
    effects, paid = domain.holdings.effects, receivers(seat, domain.holdings.effects)
    outlook = Outlook(
        domain,
        seat.campaign.month,
        seat.rules,
        load_rulebook(seat.db, seat.campaign.next_rulebook_id),
        paying=tuple(each for each in effects if each.payment and paid[each.payment.to].active),
        receiving=tuple(
            each for payer, each in touching(seat, domain) if payer.id != domain.id and payer.active
        ),
    )
    row = seat.db.get(OrderRow, domain.id)
    return outlook, read_order(row.body) if row else None


def _view(outlook: Outlook, found: Forecast) -> ForecastView:
    domain, last = outlook.domain, found.by_month[-1]
    return ForecastView(
        domain_id=domain.id,
        domain=domain.name,
        months=len(found.by_month),
        plan=found.plan,
        siz=last.siz,
        mean_siz=last.mean_siz,
        mean_income=last.mean_income,
        mean_spending=last.mean_spending,
        mean_treasury=last.mean_treasury,
        builders_due=outlook.builders_due(len(found.by_month)),
        mean_revolts=last.mean_revolts,
        exact=found.exact,
        margins=found.margins,
        by_month=found.by_month,
        assumptions=found.assumptions,
    )
