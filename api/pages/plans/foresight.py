"""The forecast and the adviser.

Their forms are posted, so that a mistake is shown beside its field. A sound question then moves into the
address, so that its answer survives Back and a reload.
"""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from api.pages.kit import DOMAIN, AtDomain, Tab
from api.pages.kit.forms import Mistakes
from api.pages.orders import standing_order, take_order
from api.pages.plans.forms import CHOICES, OPTIONS, ChoiceName
from domains.rules.realm.orders import Order
from domains.rules.realm.plans import SizBound
from domains.services import foresight
from domains.services.foresight import AdviceQuery, ForecastQuery, Months
from domains.services.shapes import Request
from domains.services.transactions import Who

router = APIRouter()
ADDS = [Tab("domain", "Forecast", "/forecast", Who.RULER, order=54)]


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
        found = foresight.forecast_domain(at.caller, at.domain.id, query)
    return at.render("plans/forecast.html", found=found, asked=asked, choices=OPTIONS)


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
    found = foresight.advise_domain(at.caller, at.domain.id, query) if at.domain.status == "active" else None
    return at.render("plans/advice.html", found=found, query=query, order=standing_order(at))


def _ask(at: AtDomain, page: str, question: Request) -> Response:
    return at.done(to=f"{at.domain_url}{page}?{urlencode(question.model_dump(exclude_none=True))}")


@router.post(DOMAIN + "/forecast/advice/{month}")
def follow_advice(at: AtDomain, month: int) -> Response:
    return take_order(at, month, at.parse(Order))
