"""Reading and writing the open month's orders."""

from collections.abc import Sequence
from functools import lru_cache

from pydantic import TypeAdapter
from sqlmodel import Session

from domains.rules.realm.economy.orders import Order
from domains.storage.bulk import delete_among, rows_among
from domains.storage.queries.things import Scope
from domains.storage.tables.base import table_of
from domains.storage.tables.domains import OrderRow

ORDERS = table_of(OrderRow)

_ORDER = TypeAdapter(Order)
#: Most orders are one of a few.
read_order = lru_cache(64)(_ORDER.validate_json)


def write_order(order: Order) -> str:
    return _ORDER.dump_json(order, exclude_defaults=True).decode()


def load_orders(db: Session, scope: Scope) -> dict[str, Order]:
    rows = rows_among(db, ORDERS, ("domain_id", "body"), scope[:1], scope[1])
    return {domain_id: read_order(body) for domain_id, body in rows}


def delete_orders(db: Session, domain_ids: Sequence[str]) -> None:
    delete_among(db, ORDERS, "domain_id", domain_ids)
