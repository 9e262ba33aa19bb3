"""Reading and writing the open month's orders."""

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlmodel import Session

from domains.rules.realm.economy.orders import Order
from domains.storage.parsed import Parsed
from domains.storage.tables.base import table_of
from domains.storage.tables.domains import OrderRow

ORDERS = table_of(OrderRow)

_ORDER = TypeAdapter(Order)
_PARSED = Parsed(_ORDER.validate_json)


def read_order(body: str) -> Order:
    return _PARSED[body]


def write_order(order: Order) -> str:
    return _ORDER.dump_json(order, exclude_defaults=True).decode()


def load_orders(db: Session, campaign_id: str) -> dict[str, Order]:
    query = select(ORDERS.c.domain_id, ORDERS.c.body).where(ORDERS.c.campaign_id == campaign_id)
    return {domain_id: read_order(body) for domain_id, body in db.connection().execute(query).all()}
