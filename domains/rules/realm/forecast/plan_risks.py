"""The chance that standing plans lose their domains."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.forecast import is_riskless, risk_as_planned
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.forecast.remembered import remembered
from domains.rules.realm.forecast.risk import Risk

PLAN_MONTHS = 24
#: Domains that are alike count as one.
MOST_FORESEEN = 50
#: A plan that minds the army takes as long to foresee as so many others.
REHEARSAL = 17


def plan_risks(planned: Iterable[tuple[Outlook, Order | None]]) -> dict[str, Risk]:
    """By id, for active domains with a plan and no steward. Past the limit, the safest are left out."""
    found: dict[str, Risk] = {}
    alike: dict[Hashable, list[tuple[Outlook, Order | None]]] = {}
    for outlook, given in planned:
        standing = outlook.domain.holdings.plan
        if not (outlook.domain.active and standing) or standing.plan.steward:
            continue
        if is_riskless(outlook, given):
            found[outlook.domain.id] = Risk(0)
        else:
            alike.setdefault((_likeness(outlook), given), []).append((outlook, given))
    room = MOST_FORESEEN
    for group in sorted(alike.values(), key=lambda group: _troops_a_head(group[0][0])):
        standing = group[0][0].domain.holdings.plan
        work = REHEARSAL if standing and standing.plan.minds_the_army else 1
        if work <= room:
            risk, room = _risk(*group[0]), room - work
            found |= {outlook.domain.id: risk for outlook, _ in group}
    return found


@remembered
def _risk(outlook: Outlook, given: Order | None) -> Risk:
    return risk_as_planned(outlook, given, PLAN_MONTHS)


def _likeness(outlook: Outlook) -> Hashable:
    holdings = outlook.domain.holdings
    if not holdings.marches and not holdings.wounds:
        holdings = replace(holdings, units=tuple(replace(unit, id="", name="") for unit in holdings.units))
    return replace(outlook.domain, id="", name="", ruler="", holdings=holdings), outlook.receiving


def _troops_a_head(outlook: Outlook) -> float:
    return outlook.domain.troops / max(outlook.rules.realm.populace(outlook.domain.siz), 1)
