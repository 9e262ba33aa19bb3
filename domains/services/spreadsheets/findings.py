"""What is wrong with a sheet or worth a look, and where."""

from collections import defaultdict
from typing import NamedTuple

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural

#: Reading stops here. A sheet with more has some mistake in every row.
MOST_FAULTS = 100
_NAMED_IN_A_REMARK = 20


class Place(NamedTuple):
    #: Empty for a CSV file, and where one sheet of a workbook is read.
    sheet: str
    row: int

    def __str__(self) -> str:
        return f"row {self.row} of sheet {quoted(self.sheet)}" if self.sheet else f"row {self.row}"

    def address(self, column: str = "") -> str:
        """As a spreadsheet writes it: 7, B7 or Armies!B7."""
        return f"{self.sheet}{'!' * bool(self.sheet)}{column}{self.row}"


class FaultySheet(Illegal):
    """Its faults are in the ``Findings`` that raised it."""


class Findings:
    def __init__(self) -> None:
        self._faults: list[tuple[Place, str]] = []
        self._remarks: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def fault(self, place: Place, cause: str, column: str = "") -> None:
        self._faults.append((place, f"In {place}{f', column {column}' * bool(column)}: {cause}"))
        if len(self._faults) >= MOST_FAULTS:
            self.refuse_any()

    def faults(self) -> list[str]:
        return [text for _, text in sorted(self._faults, key=lambda fault: fault[0])]

    def refuse_any(self) -> None:
        if faults := self.faults():
            stopped = ", and reading stopped there" * (len(faults) >= MOST_FAULTS)
            summary = f"Nothing is imported. The sheet has {plural(len(faults), 'fault')}{stopped}."
            raise FaultySheet("\n".join([summary, *faults]))

    def remark(self, kind: str, case: object) -> None:
        self._remarks[kind][str(case)] = None

    def remarks(self) -> list[str]:
        """One of each kind, so that a long run of one cannot crowd out another."""
        return [
            f"{kind}: {'; '.join(list(cases)[:_NAMED_IN_A_REMARK])}"
            + (f"; and {more:,} more." if (more := len(cases) - _NAMED_IN_A_REMARK) > 0 else ".")
            for kind, cases in self._remarks.items()
        ]


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"
