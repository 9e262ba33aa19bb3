"""Domains as they stand, their rulers past and present, and their orders for the open month."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import BigInteger, UniqueConstraint
from sqlmodel import Field

from domains.rules.realm.domain import Holdings
from domains.storage.tables.base import RecordTable, StateTable
from domains.storage.tables.mapped import Cells, HeldTable, Parts


class DomainRow(StateTable, table=True):
    __tablename__ = "domains"
    __table_args__ = (UniqueConstraint("campaign_id", "name_key"),)

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    name: str
    #: The name without case, to sort by and to keep names apart.
    name_key: str
    siz: int
    treasury: int = Field(sa_type=BigInteger)
    ruler: str
    status: str
    hidden: bool
    conscription_barred: bool
    growth_disadvantage: bool
    #: Its material, and the HP that it has lost.
    wall: str | None = None
    wall_damage: int = 0
    fort_damage: int = 0
    #: The last month in which a raid took money.
    raided_month: int | None = None
    #: Every unit that has earned it is trained.
    trains_everyone: bool = False
    #: It is the target of a row of ``sieges``. An order is checked without reading that table.
    besieged: bool = False
    #: How far its Supplies are above those that it starts with, or after a siege below.
    stores: int = 0
    hex: str | None = None


class RulerRow(StateTable, table=True):
    __tablename__ = "rulers"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    member_id: str = Field(foreign_key="members.id", primary_key=True, index=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)


class KnowerRow(HeldTable, table=True):
    """A player to whom a hidden domain is known."""

    __tablename__ = "knowers"

    member_id: str = Field(foreign_key="members.id", primary_key=True, index=True)

    covers = ("known_to",)

    @staticmethod
    def rows(held: Holdings) -> list[Cells]:
        return [(member_id,) for member_id in sorted(held.known_to)]

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["known_to"] = frozenset(member_id for (member_id,) in rows)


class OrderRow(StateTable, table=True):
    __tablename__ = "orders"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: ``Order`` as JSON.
    body: str
    member_id: str | None = Field(default=None, foreign_key="members.id")
    given_by: str
    given_at: datetime


class LossRow(RecordTable, table=True):
    """A player's loss of a domain to a conqueror. They can still read what was written until then."""

    __tablename__ = "losses"

    member_id: str = Field(foreign_key="members.id", primary_key=True)
    domain_id: str = Field(primary_key=True)
    #: The journal's last line that is theirs to read.
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: The month in which it fell.
    month: int
    #: The last month of its history that is theirs. It is the month before, if it fell between closes.
    last_closed: int
