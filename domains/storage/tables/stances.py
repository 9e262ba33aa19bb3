"""The stances of the GMs' domains, and the marches that they have drawn."""

from collections.abc import Iterator, Sequence

from sqlmodel import Field

from domains.rules.realm.domain import Holdings
from domains.rules.realm.marches.state import Aim, DrawnMarch
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.storage.tables.mapped import Cells, HeldTable, Parts, checks, large
from domains.storage.tables.plans import read_levied, write_levied


class StanceRow(HeldTable, table=True):
    __tablename__ = "stances"

    stance: str
    #: Those of domains, with spaces between.
    foe_ids: str
    friend_ids: str
    #: The domain that conquered this one.
    liege_id: str | None = Field(default=None, foreign_key="domains.id", index=True)
    #: As in ``plans``.
    levied: str | None = None

    covers = ("stance",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        if it := held.stance:
            yield it.kind.value, " ".join(it.foes), " ".join(it.friends), it.liege_id, write_levied(it.levied)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        ((kind, foes, friends, liege_id, levied),) = rows
        named = tuple(foes.split()), tuple(friends.split())
        parts["stance"] = StandingStance(Stance(kind), *named, liege_id, read_levied(levied))


class DrawnMarchRow(HeldTable, table=True):
    __tablename__ = "drawn_marches"
    __table_args__ = checks(target="target_id <> domain_id", aim="aim <> 'aid'", heads="heads > 0")

    id: str = Field(primary_key=True)
    target_id: str = Field(foreign_key="domains.id", index=True)
    aim: str
    heads: int = large()
    #: Of winning.
    percent: int
    #: The players from whom a GM has said that it may take the target, with spaces between.
    may_oust_ids: str

    covers = ("drawn_march",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        if it := held.drawn_march:
            yield it.id, it.target_id, it.aim.value, it.heads, it.percent, " ".join(sorted(it.may_oust))

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        (row,) = rows
        parts["drawn_march"] = read_drawn_march(row)


def read_drawn_march(row: Cells) -> DrawnMarch:
    key, target, aim, heads, percent, players = row
    return DrawnMarch(key, target, Aim(aim), heads, percent, frozenset(players.split()))
