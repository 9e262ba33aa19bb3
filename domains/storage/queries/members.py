"""A campaign's members, and the domains that they rule."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, func
from sqlmodel import Session, select

from domains.storage.queries.domains import ACTIVE, BESIEGED, DOMAINS
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.base import table_of
from domains.storage.tables.domains import KnowerRow, OrderRow, RulerRow

MEMBERS = table_of(MemberRow)
RULERS = table_of(RulerRow)
_ORDERS = table_of(OrderRow)
#: The ids of the domains that a player rules. One that only a GM rules is among the GMs' own.
PLAYED = select(RULERS.c.domain_id).join_from(RULERS, MEMBERS).where(~MEMBERS.c.gm)


@dataclass(slots=True)
class Member:
    #: None for the operator.
    id: str | None
    name: str
    gm: bool
    #: The domains that they rule.
    ruled: set[str] = field(default_factory=set)
    #: The domains that a GM has made known to them. A GM has none.
    known: Set[str] = frozenset()


def _domain_ids(tie: Table) -> ColumnElement[str]:
    """As lines of text, so that one row has all of a member."""
    ids = select(func.aggregate_strings(tie.c.domain_id, "\n")).where(tie.c.member_id == MEMBERS.c.id)
    return func.coalesce(ids.scalar_subquery(), "")


MEMBER_CELLS = *MEMBERS.c["id", "name", "gm"], _domain_ids(RULERS), _domain_ids(table_of(KnowerRow))


def read_member(key: str, name: str, gm: bool, ruled: str, known: str) -> Member:
    return Member(key, name, bool(gm), set(ruled.splitlines()), set(() if gm else known.splitlines()))


def load_member(db: Session, campaign_id: str, member_id: str) -> Member | None:
    query = MEMBERS.select().filter_by(id=member_id, campaign_id=campaign_id, removed=False)
    row = db.connection().execute(query.with_only_columns(*MEMBER_CELLS)).first()
    return read_member(*row) if row else None


def names_ruled_by(db: Session, member_ids: list[str]) -> dict[str, list[str]]:
    """The names of each member's domains."""
    ruled: dict[str, list[str]] = {key: [] for key in member_ids}
    query = select(RULERS.c.member_id, DOMAINS.c.name).join_from(RULERS, DOMAINS)
    for member_id, name in db.exec(query.where(RULERS.c.member_id.in_(member_ids))):
        ruled[member_id].append(name)
    return ruled


def unplayed(domain_id: ColumnElement[str]) -> ColumnElement[bool]:
    """That no player rules the domain, which makes it one of the GMs' own."""
    return ~PLAYED.where(RULERS.c.domain_id == domain_id).correlate_except(RULERS, MEMBERS).exists()


def ordered_by(member_id: str) -> ColumnElement[bool]:
    """A condition on the table of domains: that this member gave its order."""
    return DOMAINS.c.id.in_(select(_ORDERS.c.domain_id).where(_ORDERS.c.member_id == member_id))


def _awaited_players(campaign_id: str, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """A row for each active domain of each player."""
    query = MEMBERS.join(RULERS).join(DOMAINS).select().with_only_columns(*columns)
    return query.where(MEMBERS.c.campaign_id == campaign_id, ~MEMBERS.c.gm, ACTIVE)


def everyone_is_ready(db: Session, campaign_id: str, month: int) -> bool:
    """With nobody to wait for, a month never closes early."""
    db.flush()
    return set(db.scalars(_awaited_players(campaign_id, MEMBERS.c.ready_month).distinct())) == {month}


def orders_owed(db: Session, campaign_id: str) -> dict[str, int]:
    """For each player who rules an active domain, how many of those have no order. The besieged owe none."""
    owed = func.count().filter(_ORDERS.c.domain_id.is_(None), ~BESIEGED)
    query = _awaited_players(campaign_id, RULERS.c.member_id, owed)
    query = query.outerjoin(_ORDERS, _ORDERS.c.domain_id == DOMAINS.c.id).group_by(RULERS.c.member_id)
    return dict(db.connection().execute(query).all())
