"""A clock: segments that fill, and outcomes for when they are all full."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Name, Note
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import clocks as words
from domains.rules.realm.outcomes.state import Targets
from domains.rules.realm.outcomes.vocabulary import MOST_SEGMENTS, Outcomes

#: The sides of a clock's die. A pace of this moves at every close, and needs no roll.
DIE = 6

Segments = Annotated[int, Field(ge=2, le=MOST_SEGMENTS, strict=True)]
Filled = Annotated[int, Field(ge=0, le=MOST_SEGMENTS, strict=True)]
Pace = Annotated[int, Field(ge=0, le=DIE, strict=True)]


@dataclass(frozen=True, slots=True)
class Clock:
    id: str
    #: The lower moves and strikes first.
    number: int
    name: Name
    segments: Segments
    filled: Filled = 0
    #: It moves at a close on a d6 at or under this. At 0 only outcomes and the GM's hand move it.
    pace: Pace = DIE
    targets: Targets = field(default_factory=Targets)
    outcomes: Outcomes = ()
    #: The rulers of its domains read it when it strikes. With no domain, only the GMs do.
    text: Note = ""
    #: Once it has struck it starts again. Otherwise it ends.
    repeats: bool = False
    #: Every player sees its name and its dial.
    shown: bool = False
    #: The month in which it struck and ended.
    ended: int | None = None

    @property
    def due(self) -> bool:
        """It is full, and has yet to strike."""
        return self.ended is None and self.filled >= self.segments

    @property
    def audience(self) -> Audience:
        return Audience.PUBLIC if self.shown else Audience.GM

    def after(self, by: int) -> int:
        """Ruling: a move stops at empty and at full, and the rest of it is lost."""
        return min(max(self.filled + by, 0), self.segments)


def move(clock: Clock, by: int, clerk: Clerk) -> Clock:
    """Ruling: filling it strikes nothing yet. That is left to the clocks' step of the close, or to a GM."""
    filled = clock.after(by)
    if clock.ended or filled == clock.filled:
        clerk.note(None, words.unmoved(clock.name, clock.filled, bool(clock.ended)))
        return clock
    clerk.note(None, words.moved(clock.name, clock.filled, filled, clock.segments), clock.audience)
    return replace(clock, filled=filled)


def pace_in_words(pace: int) -> str:
    if pace == DIE:
        return "At every close"
    if pace:
        return f"On a d6 of {f'1–{pace}' if pace > 1 else 1}"
    return "Only by outcomes and by hand"
