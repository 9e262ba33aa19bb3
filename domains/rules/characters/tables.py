"""What the systems' tables share: bounded figures, and finding a row by the name that a user gave."""

from collections.abc import Collection, Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from domains.rules.refusal import Illegal

Figure = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
RowT = TypeVar("RowT")


def require_listed(names: Collection[str], name: str, what: str) -> None:
    if name not in names:
        raise Illegal(f"There is no {what} called {name}. Choose from {', '.join(names)}.")


def row(table: Mapping[str, RowT], name: str, what: str) -> RowT:
    require_listed(table, name, what)
    return table[name]
