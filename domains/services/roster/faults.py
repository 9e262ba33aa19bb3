"""What is wrong with a roster, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domains.rules.refusal import Illegal
from domains.rules.wording import plural

#: Reading stops here. A sheet with more has some mistake in every row.
MOST_FAULTS = 100


class Place(NamedTuple):
    #: Empty for a CSV file, and for a workbook with one sheet.
    sheet: str
    #: As the spreadsheet numbers it.
    row: int

    def __str__(self) -> str:
        return f"row {self.row} of sheet {quoted(self.sheet)}" if self.sheet else f"row {self.row}"


@dataclass(frozen=True, slots=True)
class Fault:
    place: Place
    column: str
    cause: str

    def __str__(self) -> str:
        return f"In {self.place}{f', column {self.column}' if self.column else ''}: {self.cause}"


class FaultyRoster(Illegal):
    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.place)
        stopped = ", and reading stopped there" * (len(faults) >= MOST_FAULTS)
        self.summary = f"Nothing is imported. The sheet has {plural(len(faults), 'fault')}{stopped}."
        super().__init__("\n".join([self.summary, *map(str, self.faults)]))


class Faults:
    def __init__(self) -> None:
        self._found: list[Fault] = []

    def add(self, place: Place, column: str, cause: str) -> None:
        self._found.append(Fault(place, column, cause))
        if len(self._found) >= MOST_FAULTS:
            self.refuse_any()

    def refuse_any(self) -> None:
        if self._found:
            raise FaultyRoster(self._found)


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"
