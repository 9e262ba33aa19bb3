from typing import Annotated

from fastapi import APIRouter, Query

from api.calls import Calling, PathId
from domains.services.forecast import forecasts
from domains.services.forecast.forecasts import AdviceQuery, AdviceView, ForecastQuery, ForecastView

router = APIRouter(tags=["Forecasts and advice"])


@router.get("/domains/{domain_id}/forecast")
def get_forecast(
    caller: Calling, domain_id: PathId, query: Annotated[ForecastQuery, Query()]
) -> ForecastView:
    """Ruler or GM. The chance of losing the domain, SIZ and money by month, for a focus or the plan."""
    return forecasts.forecast_domain(caller, domain_id, query)


@router.post("/domains/{domain_id}/forecast")
def try_plan(caller: Calling, domain_id: PathId, asked: forecasts.PlanForecast) -> ForecastView:
    """Ruler or GM. The forecast for a plan that is not set. It changes nothing."""
    return forecasts.try_plan(caller, domain_id, asked)


@router.get("/domains/{domain_id}/advice")
def get_advice(caller: Calling, domain_id: PathId, query: Annotated[AdviceQuery, Query()]) -> AdviceView:
    """Ruler or GM. The best focus now, for the most money in some months or to reach a SIZ soonest."""
    return forecasts.advise_domain(caller, domain_id, query)
