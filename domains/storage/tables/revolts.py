"""Open revolts."""

from collections.abc import Iterator, Sequence

from sqlmodel import Field

from domains.rules.realm.domain import Holdings, Revolt
from domains.storage.tables.mapped import Cells, HeldTable, Parts, checks, large


class RevoltRow(HeldTable, table=True):
    __tablename__ = "revolts"
    __table_args__ = checks(rebels="rebels >= 0")

    id: str = Field(primary_key=True)
    #: They rose at its close.
    month: int
    rebels: int = large()
    #: If they win they go home, and do not take the domain.
    disperse: bool = False

    covers = ("revolts",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        return ((each.id, each.month, each.rebels, each.disperse) for each in held.revolts)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["revolts"] = tuple(Revolt(key, month, heads, bool(go)) for key, month, heads, go in rows)
