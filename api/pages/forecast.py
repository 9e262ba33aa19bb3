"""The forecast and the adviser.

Their forms are posted, so that a mistake is shown beside its field. A sound question then moves into the
address, so that its answer survives Back and a reload.
"""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.pages.orders import take_order
from api.pages.plans.forms import CHOICES, OPTIONS, ChoiceName
from api.pages.toolkit import DOMAIN, AtDomain, Group, Mistakes, Tab, Who
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.plans import SizBound
from domains.services.core.schemas import Request
from domains.services.forecast import forecasts
from domains.services.forecast.forecasts import AdviceQuery, ForecastQuery, Months
from domains.services.orders.form import standing_order

router = APIRouter()
ADDS = [Tab("domain", "Forecast", "/forecast", Who.RULER, order=41, group=Group.PLAN)]


class _Asked(Request):
    order: ChoiceName | None = None
    months: Months = 12


class _Aim(Request):
    siz: SizBound


@router.api_route(DOMAIN + "/forecast", methods=["GET", "POST"])
def forecast(at: AtDomain) -> Response:
    at.require(Who.RULER)
    asked, found = at.parse(_Asked), None
    if at.posted:
        return _ask(at, "/forecast", asked)
    if at.domain.status == "active":
        query = ForecastQuery(months=asked.months)
        if asked.order:
            choice = CHOICES[asked.order]
            query = ForecastQuery(focus=choice.focus, extra_focus=choice.extra_focus, months=asked.months)
        found = forecasts.forecast_domain(at.caller, at.domain.id, query)
    return at.render("forecast/forecast.html", found=found, asked=asked, choices=OPTIONS)


@router.api_route(DOMAIN + "/forecast/advice", methods=["GET", "POST"])
def advice(at: AtDomain) -> Response:
    at.require(Who.RULER)
    # The box for the SIZ is sent even while it is folded away.
    siz = at.parse(_Aim).siz if at.text("goal") == "siz" else None
    if siz and siz <= at.domain.siz:
        raise Mistakes({"siz": f"Aim for more than SIZ {at.domain.siz}."})
    query = at.parse(AdviceQuery, siz=siz)
    if at.posted:
        return _ask(at, "/forecast/advice", query)
    found = forecasts.advise_domain(at.caller, at.domain.id, query) if at.domain.status == "active" else None
    order = standing_order(at.caller, at.domain.id, at.campaign.month)
    return at.render("forecast/advice.html", found=found, query=query, order=order)


def _ask(at: AtDomain, page: str, question: Request) -> Response:
    return at.done(to=f"{at.domain_url}{page}?{urlencode(question.model_dump(exclude_none=True))}")


@router.post(DOMAIN + "/forecast/advice/{month}")
def follow_advice(at: AtDomain, month: int) -> Response:
    return take_order(at, month, at.parse(Order))
