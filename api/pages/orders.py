"""The month's order: choosing a focus, splitting a levy, and saying that one is ready."""

from collections.abc import Iterator
from contextlib import contextmanager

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
from domains.rules.realm.economy.orders import Focus, Order
from domains.services.core.problems import Conflict
from domains.services.desk.items import DeskItem
from domains.services.desk.wording import ordered_for
from domains.services.members import membership
from domains.services.orders import given, wording
from domains.services.orders.desk import funding_prices
from domains.services.orders.form import order_form
from domains.services.orders.intake import place_order
from domains.services.orders.levy import NO_LEVY
from domains.services.plans import standing_plans

router = APIRouter()


def _unordered(at: AtCampaign, items: list[DeskItem]) -> dict[str, object]:
    asked = at.caller, at.campaign.id, [item.subject_id for item in items]
    return {"prices": funding_prices(*asked), "plans": standing_plans.plans_of(*asked)}


ADDS = [DeskForm("order", "orders/desk.html", link="Compare the focuses", load_all=_unordered)]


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
        return at.done(ordered_for(at.domain.name, month, order))
    return at.done(wording.given(month, order), at.domain_url)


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
    return at.done(wording.WITHDRAWN)


@router.get(DOMAIN + "/levy")
def levy(at: AtDomain) -> Response:
    form = order_form(at.caller, at.campaign, at.domain.id)
    return at.render("orders/levy.html", order_form=form, no_levy=NO_LEVY)


@router.post(CAMPAIGN + "/months/{month}/ready")
def set_ready(at: AtCampaign, month: PathMonth) -> Response:
    member = membership.set_ready(at.caller, at.campaign.id, month, at.parse(membership.Readiness))
    return at.done(wording.readiness(member.ready))
