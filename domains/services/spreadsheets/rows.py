"""A row of a sheet, as it is read from a CSV file or a workbook."""

from collections.abc import Mapping
from typing import NamedTuple

from domains.services.spreadsheets.findings import Place

#: Of all sheets together. Empty rows count, since each takes time to pass.
MOST_ROWS = 2_000_000
MOST_COLUMNS = 100
#: Stands for a formula whose result the workbook does not hold.
UNCALCULATED = "(a formula)"


def letters(position: int) -> str:
    return (letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


class Corner(NamedTuple):
    """Where a merged cell begins."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{letters(self.column - 1)}{self.row}"


class Row(NamedTuple):
    place: Place
    cells: list[str]
    #: What parts the cells in a CSV file. Empty in a workbook.
    separator: str = ""
    hidden: bool = False
    #: By position, the merged cell that each is part of.
    merged: Mapping[int, Corner] = {}
