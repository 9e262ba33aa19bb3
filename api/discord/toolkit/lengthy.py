"""Texts and lists that are longer than one message, one list or one box of a form can hold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from api.discord.toolkit.layout import MOST_CHOICES, split
from api.discord.toolkit.marks import lines
from api.discord.toolkit.replies import Button, Choice, Field, Handler, Menu, Reply
from domains.rules.base.limits import NOTE_LENGTH

Item = TypeVar("Item")

#: It leaves room for the campaign's name, a notice and the page's number.
PAGE_LENGTH = 1500
BOX_LENGTH = 4000


def turning(turn: Button, page: int, more: bool, labels: tuple[str, str]) -> list[Button]:
    """``turn`` shows the same thing again, and takes the argument ``page``."""
    ways = (labels[0], page - 1, page > 0), (labels[1], page + 1, more)
    return [replace(turn, label=label, args={**turn.args, "page": to}) for label, to, there in ways if there]


def paged(
    text: str, page: int | None, turn: Button, controls: Iterable[Button | Menu] = (), start: int = 0
) -> Reply:
    """With no page it is a new message, and opens at the character ``start``."""
    pages = list(split(text, PAGE_LENGTH))
    opening = sum(end <= start for end in accumulate(map(len, pages)))
    shown = min(opening if page is None else page, len(pages) - 1)
    number = f"-# Page {shown + 1} of {len(pages)}" * (len(pages) > 1)
    turns = turning(turn, shown, shown + 1 < len(pages), ("Previous page", "Read on"))
    return Reply(lines(pages[shown].strip(), number), [*turns, *controls], apart=page is None)


def threaded(
    head: str, messages: Sequence[str], first: int, page: int | None, turn: Button, controls: Iterable[Button]
) -> Reply:
    """It opens at the message with the index ``first``."""
    start = sum(len(each) + 2 for each in (head, *messages[:first])) if first else 0
    return paged("\n\n".join([head, *messages]), page, turn, controls, start)


def window(items: Sequence[Item], page: int | None, turn: Button) -> tuple[Sequence[Item], list[Button]]:
    """As many as one list holds, and the buttons that lead to the others."""
    page = min(page or 0, max(len(items) - 1, 0) // MOST_CHOICES)
    rest = items[page * MOST_CHOICES :]
    return rest[:MOST_CHOICES], through_list(turn, page, len(rest) > MOST_CHOICES)


def through_list(turn: Button, page: int, more: bool) -> list[Button]:
    return turning(turn, page, more, (f"Previous {MOST_CHOICES}", f"Next {MOST_CHOICES}"))


def ticks(
    placeholder: str,
    does: Handler,
    choices: Sequence[Choice],
    args: Mapping[str, object],
    shown: Mapping[str, object] | None = None,
) -> list[Menu]:
    """Lists of which any number are chosen. The handler takes ``among``, for ``ticked``."""
    parts = (choices[start : start + MOST_CHOICES] for start in range(0, len(choices), MOST_CHOICES))
    return [
        Menu(placeholder, does, part, {**args, "among": [it.value for it in part]}, shown or {}, 0, len(part))
        for part in parts
    ]


def ticked(before: Iterable[str], among: Sequence[str], chosen: Sequence[str]) -> tuple[str, ...]:
    """One list tells only of its own choices."""
    return (*(each for each in before if each not in among), *(each for each in among if each in chosen))


def boxes(label: str, long: bool, placeholder: str = "") -> list[Field]:
    """With ``long``, enough for the longest text. The handler passes its ``**parts`` to ``joined``."""
    first = Field("part_1", label, long=True, placeholder=placeholder)
    # Each further box begins a line, and that takes a character.
    further = (
        Field(f"part_{place}", f"Continued ({place})", long=True, required=False, most=BOX_LENGTH - 1)
        for place in range(2, NOTE_LENGTH // BOX_LENGTH + 1)
    )
    return [first, *further] if long else [first]


def joined(parts: Mapping[str, str]) -> str:
    return "\n".join(parts[name] for name in sorted(parts))
