from typing import Annotated

from fastapi import APIRouter, Body, Request

from api.calls import Calling, Paged, PathId, PathMonth, caller_of
from domains.rules.realm.economy.orders import Order
from domains.services.core.schemas import Page
from domains.services.orders import given
from domains.services.orders.given import OrderView
from domains.services.orders.intake import Submission
from domains.services.orders.queue import OrderQueue

router = APIRouter(tags=["Orders"])

ORDER_PATH = "/domains/{domain_id}/orders/{month}"
Given = Annotated[
    Order, Body(examples=[{"focus": "taxation"}, {"focus": "funding", "extra_focus": "growth"}])
]


@router.put(ORDER_PATH)
async def give_order(request: Request, domain_id: PathId, month: PathMonth, order: Given) -> OrderView:
    """Ruler or GM. Give or replace the open month's order. Any other month gets 409."""
    queue: OrderQueue = request.app.state.order_queue
    return await queue.place(Submission(caller_of(request), domain_id, month, order))


@router.get(ORDER_PATH)
def get_order(caller: Calling, domain_id: PathId, month: PathMonth) -> OrderView:
    """Ruler or GM. The open month's order. Past orders are in the history."""
    return given.get_order(caller, domain_id, month)


@router.delete(ORDER_PATH, status_code=204)
def withdraw_order(caller: Calling, domain_id: PathId, month: PathMonth) -> None:
    """Ruler or GM. Leave the month to the standing plan or the default focus."""
    given.withdraw_order(caller, domain_id, month)


@router.get("/domains/{domain_id}/options")
def list_options(caller: Calling, domain_id: PathId) -> given.OptionsView:
    """Ruler or GM. Every focus with its cost, chances and chance_lost, or the reason that it is barred."""
    return given.list_options(caller, domain_id)


@router.get("/campaigns/{campaign_id}/months/{month}/orders")
def list_orders(
    caller: Calling, campaign_id: PathId, month: PathMonth, paging: Paged
) -> Page[given.OrderStanding]:
    """Member. Who has and has not ordered: every active domain for a GM, their own for a player."""
    return given.list_orders(caller, campaign_id, month, paging)
