"""Names, lists and numbers in a sentence, and the choice among ways to say a thing."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from domains.rules.base import wording
from domains.rules.base.wording import capitalised

#: Ways to say one thing. ``[falls|fall]`` agrees with the subject, and ``{name}`` is a slot.
#: Odd and even months take alternate ones, and each half needs one without brackets, for a doubtful name.
Phrases = tuple[str, ...]

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_COUNTING = {*_NUMBERS[2:], "twin", "many", "hundred", "thousand"}
_AGREEING = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_AFTER_THE_HEAD = re.compile(r"[ -](?:of|on|upon|in|by|at|under|over|beyond)[ -]|,|\(")
_PEOPLES = ("folk", "people", "men", "kin", "children", "dead", "damned", "teeth", "few", "ii", "ae")


class Number(Enum):
    ONE = auto()
    MANY = auto()
    #: Such as Athens or Highlands, which only a reader can tell apart.
    DOUBTFUL = auto()


def number_of(name: str) -> Number:
    """The word that decides is the last before any "of": the Isles of Dawn are, the Vale of Kings is."""
    words = _AFTER_THE_HEAD.split(name.casefold())[0].split() or [""]
    first, head = words[0].rstrip("."), words[-1]
    if first in ("st", "saint") or head.endswith(("ss", "'s", "’s")):
        return Number.ONE
    if {"and", "&"} & set(words) or head.endswith((*_PEOPLES, "us", "is", "as", "os")) or head in _COUNTING:
        return Number.DOUBTFUL
    if not head.endswith("s"):
        return Number.ONE
    return Number.MANY if first == "the" or first in _COUNTING else Number.DOUBTFUL


def in_text(name: str) -> str:
    """The Marches, in the middle of a sentence, are the Marches."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def spelled(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def ordinal(place: int) -> str:
    """Up to the twelfth."""
    return _ORDINALS[place - 1]


def listed(parts: Sequence[str], most: int = 5) -> str:
    """Such as "A, B and C". A longer list than ``most`` ends with a count."""
    if len(parts) > most:
        parts = [*parts[: most - 2], f"{spelled(len(parts) - most + 2)} others"]
    return wording.listed(parts)


def sentence(words: str) -> str:
    return capitalised(stopped(words))


def stopped(words: str) -> str:
    return words + ("" if words.rstrip("”’\"')").endswith((".", "!", "?", "…")) else ".")


class Pen:
    """Never words a thing as the month before did, and repeats no word in a piece while it has a choice."""

    def __init__(self, month: int) -> None:
        self._month = month
        self._stems: set[str] = set()

    def write(self, phrases: Phrases, number: Number = Number.MANY, /, **slots: object) -> str:
        turn, half = divmod(self._month, 2)
        choices = phrases[half::2] or phrases
        if number is Number.DOUBTFUL:
            choices = tuple(each for each in choices if not _AGREEING.search(each))
        # The second term keeps a phrase from coming back in the same month of every year.
        start = (turn + turn // 6) % len(choices)
        chosen = min(choices[start:] + choices[:start], key=lambda each: len(_stems(each) & self._stems))
        self._stems |= _stems(chosen)
        return _AGREEING.sub(r"\1" if number is Number.ONE else r"\2", chosen).format_map(slots)


def _stems(phrase: str) -> set[str]:
    return set(re.findall(r"(?<![{\w])[a-z]{4}", phrase))
