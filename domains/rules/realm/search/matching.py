"""A text matches if every term of the query is in it, whatever the case and the accents.

No database has a part in this, so they all find the same.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

SNIPPET_LENGTH = 220
#: How much of it comes before the first match.
LEAD_IN = 60

_ACCENTS = re.compile("[\u0300-\u036f]")
#: A phone types the first of each pair where a keyboard types the second.
_ALIKE = ("‘'", "’'", '“"', '”"', "−-", "ıi")  # noqa: RUF001


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    #: Whether a term of the query is found here.
    match: bool = False


def folded(text: str) -> str:
    """The stored index holds words in this form, so a change here needs a migration that empties it."""
    if text.isascii():
        return text.lower()
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for fancy, plain in map(tuple, _ALIKE):
        text = text.replace(fancy, plain)
    return text


_folded_letter = lru_cache(4096)(folded)


def terms_of(query: str) -> list[str]:
    return list(dict.fromkeys(folded(query).split()))


def matches(text: str, terms: Sequence[str]) -> bool:
    return all(map(folded(text).__contains__, terms))


def snippet(text: str, terms: Sequence[str]) -> list[Piece]:
    """A line of the text around its first match."""
    text = " ".join(text.split())
    letters = list(map(_folded_letter, text))
    key, ends = "".join(letters), list(accumulate(map(len, letters)))
    first = min((key.index(term) for term in terms if term in key), default=0)
    start, end = _window(text, bisect_right(ends, first))
    marked = [False] * len(text)
    for term in terms:
        for found in re.compile(re.escape(term)).finditer(key, first, ends[end - 1]):
            # An accent that is written apart has no length, and goes with its letter.
            begins = bisect_right(ends, found.start())
            stops = max(bisect_right(ends, found.end()), bisect_right(ends, found.end() - 1) + 1)
            marked[begins:stops] = [True] * (stops - begins)
    cuts = [start, *(at for at in range(start + 1, end) if marked[at] != marked[at - 1]), end]
    pieces = [Piece(text[a:b], marked[a]) for a, b in pairwise(cuts) if a < b]
    return [Piece("…")] * (start > 0) + pieces + [Piece("…")] * (end < len(text))


def _window(text: str, first: int) -> tuple[int, int]:
    """It begins and ends between words, where there are any near."""
    start = max(min(first - LEAD_IN, len(text) - SNIPPET_LENGTH), 0)
    end = min(start + SNIPPET_LENGTH, len(text))
    if start:
        start = text.find(" ", start, first) + 1 or start
    if end < len(text) and (space := text.rfind(" ", end - LEAD_IN // 2, end + 1)) > first:
        end = space
    return start, end
