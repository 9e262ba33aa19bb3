"""What sieges do to a domain's forecast, if they go on as they are."""

from collections.abc import Iterator
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.realm.effects.terms import Effect, Payment
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.marches.state import MarchStage
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of
from domains.rules.realm.sieges.supplies import RATIONS


def with_its_sieges(outlook: Outlook) -> Outlook:
    domain = outlook.domain
    if domain.besieged:
        idle = domain.with_holdings(works=replace(domain.holdings.works, projects=()))
        return replace(outlook, domain=idle, receiving=(), gets_tribute=False)
    rations = tuple(_rations(outlook))
    return replace(outlook, paying=outlook.paying + rations) if rations else outlook


def _rations(outlook: Outlook) -> Iterator[Effect]:
    """As payments, from the first close after the one at which each siege begins."""
    for march in outlook.domain.holdings.marches:
        price = RATIONS * heads_of(units_of(outlook.domain, march))
        if march.siege and march.siege.supplied and march.stage is not MarchStage.RETURNING and price:
            first = outlook.month if march.camped else march.arrival(outlook.month) + 1
            paid = Payment(march.target_id, price)
            yield Effect(march.id, "Supplies", first, first + limits.FORECAST_MONTHS, payment=paid)
