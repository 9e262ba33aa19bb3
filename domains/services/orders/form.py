"""All that a ruler sees as they give the month's order."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from domains.rules.battle.troops import Tier
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.order_cards import Card
from domains.services.campaigns.settings import CampaignView
from domains.services.core.problems import NotFound
from domains.services.core.server import Caller
from domains.services.deadlines.readiness import own_readiness
from domains.services.journal import reading
from domains.services.orders import given
from domains.services.orders.given import MonthTerms, month_terms
from domains.services.plans import standing_plans

MOST_CHANGES = 3


@dataclass(frozen=True, slots=True)
class OrderForm:
    order: given.OrderView | None
    #: The four focuses that stand alone, and the same four as Funding pays for them.
    plain: list[Card]
    funded: list[Card]
    levy_limits: dict[Tier, int]
    terms: MonthTerms
    standing: standing_plans.PlanView
    ready: bool
    #: Whether the member may still change the order.
    open: bool
    time_left: timedelta | None
    #: The undo that stopped the clock.
    undo: reading.Line | None
    #: What others have done to the order since the member last did anything to it, oldest first.
    changes: list[reading.Line]

    @property
    def shown(self) -> Order | None:
        """What a form says of the order, so that it replaces none that its sender has not seen."""
        return self.order.order if self.order else None

    @property
    def raises_levy(self) -> bool:
        return self.order is not None and Focus.CONSCRIPTION in (self.order.focus, self.order.extra_focus)


def standing_order(caller: Caller, domain_id: str, month: int) -> given.OrderView | None:
    with suppress(NotFound):
        return given.get_order(caller, domain_id, month)
    return None


def order_form(caller: Caller, campaign: CampaignView, domain_id: str) -> OrderForm:
    order, offered = standing_order(caller, domain_id, campaign.month), given.list_options(caller, domain_id)
    halted = (campaign.paused or campaign.frozen) and not campaign.archived
    return OrderForm(
        order,
        plain=[each for each in offered.options if each.extra_focus is None],
        funded=[each for each in offered.options if each.extra_focus],
        levy_limits=offered.levy_limits,
        terms=month_terms(caller, campaign.id),
        standing=standing_plans.get_plan(caller, domain_id),
        ready=campaign.you.role != "gm" and own_readiness(caller, campaign.id),
        open=campaign.takes_orders,
        time_left=campaign.deadline - caller.server.clock() if campaign.deadline else None,
        undo=reading.reopening(caller, campaign.id) if halted else None,
        changes=_changes_by_others(caller, campaign, domain_id),
    )


def _changes_by_others(caller: Caller, campaign: CampaignView, domain_id: str) -> list[reading.Line]:
    asked = reading.LineFilter(kind="order", from_month=campaign.month, newest_first=True, limit=20)
    lines = [each for each in reading.domain_events(caller, domain_id, asked).items if not each.undone]
    since = list(takewhile(lambda line: line.actor != campaign.you.name, lines))
    # A first order replaces nothing, and the card says who gave it.
    return since[:MOST_CHANGES][::-1] if len(lines) > 1 else []
