"""Events on their way to a domain, and what they leave open once they have struck."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Money
from domains.rules.realm.events.rows import Key, TableEvent
from domains.rules.realm.events.table import EventTable

#: No row comes to a domain again until so many months have gone by.
REST = 12

#: The rows that have lately struck one domain, each with its month, such as "flood:3 wolves:7".
#: It stays text because a close reads every domain's, and looks into a third of them.
Recent = Annotated[str, Field(pattern=r"^[a-z0-9-]+:[0-9]{1,9}( [a-z0-9-]+:[0-9]{1,9})*$")]


class Source(StrEnum):
    DIE = "die"
    FOLLOW_UP = "follow_up"
    GM = "gm"


@dataclass(frozen=True, slots=True)
class Draw:
    """An event that strikes at the close of ``month``. Until then only the GMs know of it."""

    id: str
    domain_id: str
    month: int
    key: Key
    source: Source
    #: Its rulers see signs of it at the close before.
    signs: bool = False
    #: A GM picked this row, so it strikes whether or not its conditions hold.
    picked: bool = False
    #: A GM's edit, which takes the place of the table's row.
    own: TableEvent | None = None
    #: The key of the row that led to it.
    after: str = ""
    redraws: int = 0
    #: The lair from which it comes, if its row asks for one.
    lair_id: str | None = None

    @property
    def first_month(self) -> int:
        """That of the first close at which its rulers hear of it."""
        return self.month - self.signs

    def worded_by(self, table: EventTable) -> TableEvent | None:
        return self.own or table.by_key.get(self.key)

    def row_in(self, table: EventTable) -> TableEvent | None:
        """None if it is gone from the table, or was switched off since the dice drew it."""
        return self.worded_by(table) if self.picked or self.own else table.get(self.key)


@dataclass(frozen=True, slots=True)
class Answer:
    #: Counted from 1.
    option: int
    by: str
    member_id: str | None


@dataclass(frozen=True, slots=True)
class Dilemma:
    """It was posed at the last close, and is settled at the next. The answer is as secret as an order."""

    id: str
    domain_id: str
    #: As it was when it was posed, so no edit of the table changes what an answer means.
    row: TableEvent
    #: Ruling: a month's tax as it was then, so that the price paid is the price that was shown.
    tax: Money
    answer: Answer | None = None
    #: As in its draw.
    lair_id: str | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.option <= len(self.row.options):
            raise ValueError(f"the dilemma “{self.row.title}” has no option {self.option}")

    @property
    def default(self) -> int:
        return self.row.default or 0

    @property
    def option(self) -> int:
        return self.answer.option if self.answer else self.default


@dataclass(frozen=True, slots=True)
class Hook:
    """An event that a party can take up at the table. It lapses at the close of ``last_month``."""

    id: str
    domain_id: str
    month: int
    last_month: int
    key: Key
    title: str
    #: What the rulers were told, and what only the GMs read.
    told: str
    idea: str


def resting(recent: str, month: int) -> dict[str, int]:
    """By key, when each of the rows that may not strike in this month last did."""
    entries = (entry.partition(":") for entry in recent.split())
    return {key: int(struck) for key, _, struck in entries if month - int(struck) <= REST}


def remembering(recent: str, key: str, month: int) -> str:
    return " ".join(f"{each}:{struck}" for each, struck in (resting(recent, month) | {key: month}).items())
