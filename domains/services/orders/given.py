"""Reading and withdrawing orders, and what a ruler needs beside the form. ``intake`` takes them in."""

from datetime import datetime
from typing import Self

from domains.rules.base.wording import plural
from domains.rules.battle.troops import Tier
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import funding_price
from domains.rules.realm.economy.levy import allowance
from domains.rules.realm.economy.order_warnings import warning_for
from domains.rules.realm.economy.orders import Focus, Muster, Order
from domains.rules.realm.forecast.order_cards import Card, cards
from domains.rules.realm.journal.wording import orders
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_query, domain_command, domain_query
from domains.services.domains.views import Player, players_of
from domains.services.forecast.outlooks import look_ahead
from domains.storage.queries.domains import domains_by_id
from domains.storage.queries.orders import domains_to_order, read_order
from domains.storage.tables.domains import OrderRow

_KINDS_OF_KIT = {
    "Weapon": "melee",
    "Missiles": "missiles",
    "Armour": "armour",
    "Shield": "shields",
    "Mount": "mounts",
}


class OrderView(View):
    domain_id: str
    month: int
    focus: Focus
    extra_focus: Focus | None
    levy: tuple[Muster, ...]
    given_by: str
    given_at: datetime
    warning: str | None = None
    """What the close would leave undone as things stand: the whole order, or the arming of a levy."""

    @property
    def order(self) -> Order:
        return Order(self.focus, self.extra_focus, self.levy)

    @classmethod
    def of(cls, order: Order, domain_id: str, month: int, by: str, at: datetime, warning: str | None) -> Self:
        return cls(
            domain_id=domain_id,
            month=month,
            focus=order.focus,
            extra_focus=order.extra_focus,
            levy=order.levy,
            given_by=by,
            given_at=at,
            warning=warning,
        )


class OptionsView(View):
    month: int
    options: list[Card]
    levy_limits: dict[Tier, int]
    """The most heads of each tier that Conscription can raise."""


class OrderStanding(View):
    domain_id: str
    domain: str
    players: list[Player]
    ordered: bool
    order: OrderView | None
    planned: bool
    """It has a standing plan, which decides if no order is given."""


@domain_query(Who.RULER)
def get_order(seat: Seat, domain: Domain, month: int) -> OrderView:
    row = _stored_order(seat, domain, month)
    return _stored_view(seat, domain, row.body, row.given_by, row.given_at)


@domain_command(Who.RULER)
def withdraw_order(seat: Seat, domain: Domain, month: int) -> None:
    seat.require_unlocked()
    row = _stored_order(seat, domain, month)
    require_order_shown(seat, domain, None)
    seat.db.delete(row)
    seat.clerk.note(domain, orders.withdrawn())


def list_options(caller: Caller, domain_id: str) -> OptionsView:
    outlook, given = look_ahead(caller, domain_id)
    limits = allowance(outlook.domain, outlook.rules)
    return OptionsView(month=outlook.month, options=list(cards(outlook, given)), levy_limits=limits)


@campaign_query(Who.MEMBER)
def list_orders(seat: Seat, month: int, paging: Paging) -> Page[OrderStanding]:
    """Who has ordered and who has not, among the active domains that the caller may order."""
    seat.require_open(month)
    rows = domains_to_order(seat.db, seat.sight, paging.cursor, paging.limit + 1)
    players = players_of(seat, [row.id for row in rows])
    ordered = domains_by_id(seat.db, [row.id for row in rows if row.body])
    standings = [
        OrderStanding(
            domain_id=domain_id,
            domain=name,
            players=players[domain_id],
            ordered=body is not None,
            order=_stored_view(seat, ordered[domain_id][1], body, given_by, given_at) if body else None,
            planned=planned,
        )
        for domain_id, name, planned, body, given_by, given_at in rows
    ]
    return page_of(standings, paging)


class MonthTerms(View):
    default_focus: str
    revolts_wait_for_gm: bool
    kit: dict[str, dict[str, int]]
    """Prices a head, by kind of kit and name."""


@campaign_query(Who.MEMBER)
def month_terms(seat: Seat) -> MonthTerms:
    realm, table = seat.rules.realm, seat.rules.war.kit
    prices = table.prices
    kit = {
        kind: {name: prices[name] for name in getattr(table, field)} for kind, field in _KINDS_OF_KIT.items()
    }
    return MonthTerms(default_focus=realm.default_focus, revolts_wait_for_gm=realm.revolts == "gm", kit=kit)


def require_order_shown(seat: Seat, domain: Domain, new: Order | None) -> None:
    """Nobody replaces or withdraws an order that they have not seen, or orders Funding at an old price."""
    seat.shown.allow("funding_price", "order")
    if new and new.focus is Focus.FUNDING:
        seat.shown.require_sum("funding_price", funding_price(domain, seat.rules))
    if "order" not in seat.shown:
        return
    row = seat.db.get(OrderRow, domain.id)
    standing = read_order(row.body) if row else None
    if row and standing and standing != new:
        levy = f", with a levy of {plural(len(standing.levy), 'named unit')}" if standing.levy else ""
        told = f"Since you were shown the order, {row.given_by} has ordered {standing}{levy}."
        seat.shown.require("order", standing, f"{told} Send yours again to put it in its place.")
    elif standing != new:
        told = "Since you were shown the order, it has been withdrawn. Send yours again to give it."
        seat.shown.require("order", None, told)


def _stored_view(seat: Seat, domain: Domain, body: str, given_by: str, given_at: datetime) -> OrderView:
    order, month = read_order(body), seat.campaign.month
    warning = warning_for(domain, order, month, seat.rules)
    return OrderView.of(order, domain.id, month, given_by, given_at, warning)


def _stored_order(seat: Seat, domain: Domain, month: int) -> OrderRow:
    seat.require_open(month)
    row = seat.db.get(OrderRow, domain.id)
    if row is None:
        raise NotFound(f"{domain.name} has no order for month {month}.")
    return row
