"""Reading and writing the open month's orders."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, select
from sqlmodel import Session

from domains.rules.realm.economy.orders import Order
from domains.storage.bulk import Rows, rows_among, upsert_rows
from domains.storage.queries.domains import ACTIVE, DOMAINS, HAS_PLAN
from domains.storage.queries.sight import Sight
from domains.storage.queries.things import Scope
from domains.storage.tables.base import table_of
from domains.storage.tables.domains import OrderRow

ORDERS = table_of(OrderRow)

_ORDER = TypeAdapter(Order)
#: Most orders are one of a few.
read_order = lru_cache(64)(_ORDER.validate_json)


@lru_cache(64)
def write_order(order: Order) -> str:
    return _ORDER.dump_json(order, exclude_defaults=True).decode()


def load_orders(db: Session, scope: Scope) -> dict[str, Order]:
    rows = rows_among(db, ORDERS, ("domain_id", "body"), scope[:1], scope[1])
    return {domain_id: read_order(body) for domain_id, body in rows}


def domains_to_order(db: Session, sight: Sight, offset: int, limit: int) -> Sequence[Row[*tuple[Any, ...]]]:
    """The active domains that the member rules, each with whether it has a plan, and with any order."""
    query = (
        select(DOMAINS.c.id, DOMAINS.c.name, HAS_PLAN, *ORDERS.c["body", "given_by", "given_at"])
        .outerjoin_from(DOMAINS, ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
        .where(sight.ruled_domains(), ACTIVE)
        .order_by(DOMAINS.c.name_key)
    )
    return db.connection().execute(query.offset(offset).limit(limit)).all()


def store_orders(db: Session, rows: Rows) -> None:
    upsert_rows(db, ORDERS, ("domain_id", "campaign_id", "body", "member_id", "given_by", "given_at"), rows)
