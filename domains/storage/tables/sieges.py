"""Sieges: what an order to besiege says, those that are open, and those that have ended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import ForeignKeyConstraint, Index
from sqlmodel import Field, SQLModel

from domains.rules.realm.domain import Holdings
from domains.rules.realm.sieges.state import Choice, Chosen, Siege
from domains.rules.realm.sieges.terms import SiegeOrder, SurrenderTerms
from domains.rules.realm.world import World
from domains.storage.tables.base import RecordTable
from domains.storage.tables.mapped import Cells, HeldTable, Parts, SharedTable, checks, large

_SOUND_TERMS = {
    "terms": "terms = 'fealty' OR (terms = 'conquest' AND amount = 0 AND percent = 0)",
    "tribute": "amount >= 0 AND percent BETWEEN 0 AND 100 AND (amount = 0 OR percent = 0)",
}


def _order_cells(it: SiegeOrder) -> Cells:
    return it.supplied, it.terms.value, it.amount, it.percent


def _order(supplied: bool, terms: str, amount: int, percent: int) -> SiegeOrder:
    return SiegeOrder(bool(supplied), SurrenderTerms(terms), amount, percent)


class SiegeOrderRow(HeldTable, table=True):
    """One for each march to besiege. ``amount`` or ``percent`` is the tribute."""

    __tablename__ = "siege_orders"
    __table_args__ = (
        ForeignKeyConstraint(("domain_id", "march_id"), ("marches.domain_id", "marches.id")),
        *checks(**_SOUND_TERMS),
    )

    march_id: str = Field(primary_key=True)
    supplied: bool
    terms: str
    amount: int = large()
    percent: int

    covers = ("marches",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        return ((each.id, *_order_cells(each.siege)) for each in held.marches if each.siege)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        orders = {row[0]: _order(*row[1:]) for row in rows}
        parts["marches"] = tuple(replace(it, siege=orders.get(it.id)) for it in parts["marches"])


class SiegeColumns(SQLModel):
    target_id: str = Field(foreign_key="domains.id", primary_key=True)
    id: str = Field(primary_key=True)
    besieger_id: str = Field(foreign_key="domains.id", index=True)
    march_id: str
    supplied: bool
    terms: str
    amount: int = large()
    percent: int
    began: int
    besieger_supplies: int


def siege_cells(it: Siege) -> Cells:
    parties = it.target_id, it.id, it.besieger_id, it.march_id
    return *parties, *_order_cells(it.order), it.began, it.besieger_supplies


def read_siege(row: Cells) -> Siege:
    """From the columns that open and past sieges share."""
    target, key, besieger, march = row[:4]
    return Siege(key, target, besieger, march, _order(*row[4:8]), *row[8:10])


class SiegeRow(SiegeColumns, SharedTable, table=True):
    """An open one. The defender's Supplies follow from ``domains.stores``."""

    __tablename__ = "sieges"
    __table_args__ = checks(
        parties="target_id <> besieger_id", supplies="besieger_supplies BETWEEN 1 AND 5", **_SOUND_TERMS
    )

    #: Each side's secret choice, who made it, and their id if they are a player, who may have left since.
    defender_choice: str | None = None
    defender_chosen_by: str | None = None
    defender_player_id: str | None = None
    besieger_choice: str | None = None
    besieger_chosen_by: str | None = None
    besieger_player_id: str | None = None
    sallied: bool
    assaulted: bool

    covers = ("sieges",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        for it in world.sieges.values():
            choices = *_choice_cells(it.defender_chose), *_choice_cells(it.besieger_chose)
            yield *siege_cells(it), *choices, it.sallied, it.assaulted

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["sieges"] = {row[0]: read_open_siege(row) for row in rows}


def read_open_siege(row: Cells) -> Siege:
    siege = read_siege(row)
    if not any(row[10:]):
        return siege
    siege = replace(siege, defender_chose=_chosen(*row[10:13]), besieger_chose=_chosen(*row[13:16]))
    return replace(siege, sallied=bool(row[16]), assaulted=bool(row[17]))


def _choice_cells(it: Chosen | None) -> Cells:
    return (it.choice.value, it.by, it.player_id) if it else (None, None, None)


def _chosen(choice: str | None, by: str | None, player_id: str | None) -> Chosen | None:
    return Chosen(Choice(choice), by or "", player_id) if choice else None


class PastSiegeRow(SiegeColumns, RecordTable, table=True):
    """It is no part of a close or a snapshot."""

    __tablename__ = "past_sieges"
    __table_args__ = (Index(None, "campaign_id", "seq"), *checks(**_SOUND_TERMS))

    ended: int
    ending: str
    #: The domain became the besieger's vassal.
    sworn: bool
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: The journal's latest line when it ended.
    seq: int = large()
    #: The ids of those who played either side then, with spaces between.
    witnesses: str
