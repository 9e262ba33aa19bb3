"""Tables of the things that the rules know. Each carries its mapping, which ``queries.things`` applies.

A table's cells are its own columns, in their order, without those that it inherits from here.
"""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from sqlalchemy import BigInteger, CheckConstraint
from sqlmodel import Field

from domains.storage.tables.base import StateTable

Cells = tuple[Any, ...]
#: The fields of a ``Holdings`` or a ``World`` that is being read.
Parts = dict[str, Any]


class MappedTable(StateTable):
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)

    #: The fields of ``Holdings`` or ``World`` that it stores. While they stay the same, nothing is written.
    covers: ClassVar[tuple[str, ...]]

    @staticmethod
    def rows(owner: Any) -> Iterable[Cells]:
        raise NotImplementedError

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        """It is called only if there are rows, and after the tables that this one points to."""
        raise NotImplementedError


class HeldTable(MappedTable):
    """Things in one domain's ``Holdings``."""

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    #: Orders the domain's rows.
    place: int


class SharedTable(MappedTable):
    """Things in the ``World`` that lie between domains. Its keys into ``domains`` name the parties."""


def large(**options: Any) -> Any:
    """A column for money, heads or work."""
    return Field(sa_type=BigInteger, **options)


def checks(**conditions: str) -> tuple[CheckConstraint, ...]:
    return tuple(CheckConstraint(condition, name) for name, condition in conditions.items())
