"""Battles. An open one is replayed from its seed, and a finished one is read from its transcript."""

from collections.abc import Iterator, Sequence

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlmodel import Field

from domains.rules.realm.domain import Holdings
from domains.rules.realm.marches.state import Casualty, Engagement
from domains.storage.tables.base import RecordTable, StateTable
from domains.storage.tables.mapped import Cells, HeldTable, Parts
from domains.storage.tables.marches import DetachmentColumns, detachment, read_detachment


class BattleRow(RecordTable, table=True):
    __tablename__ = "battles"
    __table_args__ = (Index("ix_battles_seq", "campaign_id", "seq"),)

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    month: int
    #: The journal's latest line once the result was applied.
    seq: int = Field(sa_type=BigInteger)
    rulebook_id: str = Field(foreign_key="rulebooks.id")
    seed: str
    #: ``Record`` as JSON.
    body: str
    #: The ids of the players whose troops fought, with spaces between.
    witnesses: str
    #: ``Transcript`` as JSON. Only an old archive lacks it, and gets it on arrival.
    transcript: str = ""


class OpenBattleRow(StateTable, table=True):
    """A battle that is still being played at the table."""

    __tablename__ = "open_battles"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    month: int
    rulebook_id: str = Field(foreign_key="rulebooks.id")
    #: Hex. Secret until the battle is finished.
    seed: str = Field(repr=False)
    body: str
    witnesses: str


class EngagedTroopRow(DetachmentColumns, table=True):
    """What a domain has in an open battle. Its first row names only the battle, and a revolt's has rebels."""

    __tablename__ = "engaged_troops"

    revolt_id: str | None = None
    #: A battle ends, and frees its troops, in one transaction and in either order.
    battle_id: str = Field(
        sa_column_args=[ForeignKey("open_battles.id", deferrable=True, initially="DEFERRED")]
    )
    #: The march whose troops these are.
    march_id: str | None = None

    covers = ("engaged",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        if it := held.engaged:
            rebels = [(None, None, None, key) for key in (None, *it.revolt_ids)]
            troops = [(*row, None) for row in detachment(it.unit_ids, it.engines)]
            yield from ((*row, it.battle_id, it.march_id) for row in rebels + troops)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        rebels, (battle, march) = tuple(row[3] for row in rows if row[3]), rows[0][4:]
        parts["engaged"] = Engagement(battle, **read_detachment(rows), revolt_ids=rebels, march_id=march)


class CasualtyRow(HeldTable, table=True):
    """A character who fell in a battle at the table, and whose fate waits for the GM."""

    __tablename__ = "casualties"

    character_id: str = Field(primary_key=True)
    month: int
    slain: bool
    strength_lost: int

    covers = ("casualties",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        return ((each.character_id, each.month, each.slain, each.strength_lost) for each in held.casualties)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["casualties"] = tuple(
            Casualty(key, month, bool(slain), lost) for key, month, slain, lost in rows
        )
