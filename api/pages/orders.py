"""The month's order: choosing a focus, splitting a levy, and saying that one is ready."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from fastapi import APIRouter, Response

from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    DeskForm,
    Mistakes,
    PathMonth,
)
from domains.rules.battle.troops import Tier
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.order_cards import Card
from domains.services.core.problems import Conflict, NotFound
from domains.services.deadlines.readiness import own_readiness
from domains.services.desk.items import DeskItem
from domains.services.journal import reading
from domains.services.members import membership
from domains.services.orders import given
from domains.services.orders.desk import funding_prices
from domains.services.orders.given import MonthTerms, month_terms
from domains.services.orders.intake import place_order
from domains.services.plans import standing_plans

router = APIRouter()
MOST_CHANGES = 3


@dataclass(frozen=True, slots=True)
class OrderForm:
    """All that a ruler needs to give the order."""

    order: given.OrderView | None
    #: The four focuses that stand alone, and the same four as Funding pays for them.
    plain: list[Card]
    funded: list[Card]
    levy_limits: dict[Tier, int]
    terms: MonthTerms
    standing: standing_plans.PlanView
    ready: bool
    #: Whether the visitor may still change the order.
    open: bool
    time_left: timedelta | None
    #: The undo that stopped the clock.
    undo: reading.Line | None
    #: What others have done to the order since the visitor last did anything to it, oldest first.
    changes: list[reading.Line]

    @property
    def shown(self) -> Order | None:
        """What a form says of the order, so that it replaces none that its sender has not seen."""
        return self.order.order if self.order else None

    @property
    def raises_levy(self) -> bool:
        return self.order is not None and Focus.CONSCRIPTION in (self.order.focus, self.order.extra_focus)


def _unordered(at: AtCampaign, items: list[DeskItem]) -> dict[str, object]:
    asked = at.caller, at.campaign.id, [item.subject_id for item in items]
    return {"prices": funding_prices(*asked), "plans": standing_plans.plans_of(*asked)}


ADDS = [DeskForm("order", "orders/desk.html", link="Compare the focuses", load_all=_unordered)]


def standing_order(at: AtDomain) -> given.OrderView | None:
    with suppress(NotFound):
        return given.get_order(at.caller, at.domain.id, at.campaign.month)
    return None


def order_form_of(at: AtDomain) -> OrderForm:
    campaign, order = at.campaign, standing_order(at)
    offered = given.list_options(at.caller, at.domain.id)
    halted = (campaign.paused or campaign.frozen) and not campaign.archived
    return OrderForm(
        order,
        plain=[each for each in offered.options if each.extra_focus is None],
        funded=[each for each in offered.options if each.extra_focus],
        levy_limits=offered.levy_limits,
        terms=month_terms(at.caller, campaign.id),
        standing=standing_plans.get_plan(at.caller, at.domain.id),
        ready=not at.gm and own_readiness(at.caller, campaign.id),
        open=not campaign.archived and (at.gm or not (campaign.locked or campaign.frozen)),
        time_left=campaign.deadline - at.server.clock() if campaign.deadline else None,
        undo=reading.reopening(at.caller, campaign.id) if halted else None,
        changes=_changes_by_others(at),
    )


def _changes_by_others(at: AtDomain) -> list[reading.Line]:
    asked = reading.LineFilter(kind="order", from_month=at.campaign.month, newest_first=True, limit=20)
    lines = [each for each in reading.domain_events(at.caller, at.domain.id, asked).items if not each.undone]
    since = list(takewhile(lambda line: line.actor != at.campaign.you.name, lines))
    # A first order replaces nothing, and the card says who gave it.
    return since[:MOST_CHANGES][::-1] if len(lines) > 1 else []


@contextmanager
def _or_else(outcome: str) -> Iterator[None]:
    """For a page opened before a close or a lock: the cause alone does not say what came of the tap."""
    try:
        yield
    except Conflict as cause:
        cause.args = (f"{outcome} {cause}",)
        raise


def take_order(at: AtDomain, month: int, order: Order) -> Response:
    with _or_else("Your order was not taken."):
        place_order(at.caller, at.domain.id, month, order)
    if at.on_the_desk:
        return at.done(f"The order of {at.domain.name} for month {month} is {order}.")
    return at.done(f"The order for month {month} is {order}.", at.domain_url)


@router.post(DOMAIN + "/orders/{month}")
def give_order(at: AtDomain, month: PathMonth) -> Response:
    order = at.parse(Order)
    if order.focus is Focus.FUNDING and order.extra_focus is None:
        raise Mistakes({"extra_focus": "Choose the focus that Funding pays for."})
    if at.typed.at("levy") and not order.levy:
        question = "This levy has no units. Add one, or did you mean to raise the whole levy unarmed?"
        raise Mistakes({"levy": f"{question} That has a button below."})
    return take_order(at, month, order)


@router.post(DOMAIN + "/orders/{month}/withdraw")
def withdraw_order(at: AtDomain, month: PathMonth) -> Response:
    with _or_else("The order was not withdrawn."):
        given.withdraw_order(at.caller, at.domain.id, month)
    return at.done("The order is withdrawn.")


@router.get(DOMAIN + "/levy")
def levy(at: AtDomain) -> Response:
    return at.render("orders/levy.html", order_form=order_form_of(at))


@router.post(CAMPAIGN + "/months/{month}/ready")
def set_ready(at: AtCampaign, month: PathMonth) -> Response:
    member = membership.set_ready(at.caller, at.campaign.id, month, at.parse(membership.Readiness))
    return at.done("You are ready for the month to close." if member.ready else "You are no longer ready.")
