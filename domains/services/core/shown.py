"""What a caller was shown, so that a request from an old page cannot act on a world that has moved on.

A service checks it under the campaign's lock. A caller who says nothing of a value is not held to it.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.services.core.problems import Conflict

Value = TypeVar("Value")
LONGEST_QUOTE = 200
AGAIN = "Nothing was done. Send it again if you still mean it."


class Stale(Conflict):
    """The caller was shown something that has changed since."""

    def __init__(self, message: str, names: Collection[str]) -> None:
        super().__init__(message)
        #: The values of which the message tells.
        self.names = frozenset(names)


def now_is(name: str, value: object) -> str:
    """How a clash is told, unless the service has better words."""
    label = capitalised(name.replace("_", " "))
    match to_jsonable_python(value):
        case bool(on):
            return f"{label} is now {'on' if on else 'off'}."
        case int(number) | float(number):
            return f"{label} is now {number:,}."
        case None | "" | []:
            return f"{label} is now empty."
        case str(text) if len(text) <= LONGEST_QUOTE:
            return f"{label} is now “{text}”."
    return f"{label} has changed."


class Shown:
    def __init__(self, values: Mapping[str, JsonValue] | None = None, *, exact: bool = False) -> None:
        """With ``exact``, a name that the call does not check is an error."""
        self._values = dict(values or {})
        self._unchecked = set(self._values) - {"month"} if exact else set()

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def get(self, name: str, otherwise: JsonValue = None) -> JsonValue:
        self._unchecked.discard(name)
        return self._values.get(name, otherwise)

    def allow(self, *names: str) -> None:
        """These may be sent, though the call checks them only in some cases."""
        self._unchecked.difference_update(names)

    def differs(self, name: str, now: object) -> bool:
        return name in self and bool(self.get(name) != to_jsonable_python(now))

    def require(self, name: str, now: object, message: str) -> None:
        """For what the caller relied on: the round, the turn, the troops that will be lost."""
        if self.differs(name, now):
            raise Stale(message, [name])

    def require_sum(self, name: str, now: int) -> None:
        """Money moves only at the sum shown."""
        shown = self.get(name)
        was = f", not the {shown:,}s that you were shown" if isinstance(shown, int) else ""
        told = f"The {name.replace('_', ' ')} is now {now:,}s{was}. No money has moved."
        self.require(name, now, f"{told} Send it again if you agree.")

    def edits(
        self,
        typed: Mapping[str, Value],
        now: Mapping[str, object],
        words: Callable[[str, object], str] = now_is,
    ) -> dict[str, Value]:
        """The fields that the caller edited. One that somebody else has changed too, differently, clashes."""
        self.allow(*now)
        edited = {
            name: value for name, value in typed.items() if name not in self or self.differs(name, value)
        }
        clashes = [
            name
            for name, value in edited.items()
            if name in now
            and self.differs(name, now[name])
            and to_jsonable_python(value) != to_jsonable_python(now[name])
        ]
        if clashes:
            told = " ".join(words(name, now[name]) for name in clashes)
            raise Stale(
                f"This has changed since you were shown it, so nothing was saved. {told} "
                "Send it again to put yours in its place.",
                clashes,
            )
        return edited

    def merged(self, name: str, typed: Sequence[Value], now: Sequence[Value]) -> list[Value] | None:
        """The caller's edits to a list and another's, if both kept its length and no item clashes."""
        shown = self.get(name)
        if not isinstance(shown, list) or not len(shown) == len(typed) == len(now):
            return None
        merged = []
        for was, mine, theirs in zip(shown, typed, now, strict=True):
            if mine != theirs and was not in to_jsonable_python([mine, theirs]):
                return None
            merged.append(theirs if was == to_jsonable_python(mine) else mine)
        return merged

    def require_all_checked(self) -> None:
        """A misspelt name would otherwise leave the caller unguarded, without a word."""
        if self._unchecked:
            names = ", ".join(map(ascii, sorted(self._unchecked)))
            raise Illegal(f"This call does not check {names}. Leave that out of Margrave-Shown.")
