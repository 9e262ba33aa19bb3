"""How a rule says no."""

from collections.abc import Collection, Mapping
from typing import TypeVar

Row = TypeVar("Row")


class Illegal(ValueError):
    """The rules do not allow this. The message is shown to the user, so it names the cause."""


def require_listed(names: Collection[str], name: str, what: str) -> None:
    if name not in names:
        raise Illegal(f"There is no {what} called “{name}”. Choose from: {', '.join(names)}.")


def row(table: Mapping[str, Row], name: str, what: str) -> Row:
    require_listed(table, name, what)
    return table[name]
