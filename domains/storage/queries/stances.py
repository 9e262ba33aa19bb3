"""Finding stances and drawn marches across a campaign. A close reads them with each domain's holdings."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlmodel import Session

from domains.rules.realm.marches.state import DrawnMarch
from domains.storage.bulk import plain_rows
from domains.storage.queries.domains import DOMAINS, having
from domains.storage.tables.base import table_of
from domains.storage.tables.stances import DrawnMarchRow, StanceRow, read_drawn_march

HAS_STANCE = having(StanceRow)
_MARCHES, _TARGETS = table_of(DrawnMarchRow), DOMAINS.alias("targets")


class Listed(NamedTuple):
    domain_id: str
    domain: str
    target: str
    march: DrawnMarch


def drawn_marches(db: Session, campaign_id: str, *where: ColumnElement[bool]) -> list[Listed]:
    """In order of their homes' names. No domain's holdings are read, since an open desk asks often."""
    query = select(DOMAINS.c.id, DOMAINS.c.name, _TARGETS.c.name.label("target"), *_MARCHES.c[3:])
    query = query.join_from(_MARCHES, DOMAINS, DOMAINS.c.id == _MARCHES.c.domain_id)
    query = query.join(_TARGETS, _TARGETS.c.id == _MARCHES.c.target_id)
    query = query.where(_MARCHES.c.campaign_id == campaign_id, *where).order_by(DOMAINS.c.name_key)
    return [Listed(row[0], row[1], row[2], read_drawn_march(row[3:])) for row in plain_rows(db, query)]


def from_or_to(domain_id: str) -> ColumnElement[bool]:
    return (_MARCHES.c.domain_id == domain_id) | (_MARCHES.c.target_id == domain_id)


def with_march_id(march_id: str) -> ColumnElement[bool]:
    return _MARCHES.c.id == march_id
