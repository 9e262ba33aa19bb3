"""A campaign's members, and the domains that they rule."""

from dataclasses import dataclass, field

from sqlmodel import Session, select

from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.base import table_of
from domains.storage.tables.domains import RulerRow

MEMBERS = table_of(MemberRow)
RULERS = table_of(RulerRow)


@dataclass(slots=True)
class Member:
    #: None for the operator.
    id: str | None
    name: str
    gm: bool
    #: The domains that they rule.
    ruled: set[str] = field(default_factory=set)


def ruled_by(db: Session, member_id: str) -> set[str]:
    return set(db.scalars(select(RULERS.c.domain_id).where(RULERS.c.member_id == member_id)))
