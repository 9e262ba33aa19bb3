"""The index of a run of texts: its words, and for each word the texts that have it.

A set of texts is a number, with a bit for each from the last text back.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from domains.rules.realm.search.matching import folded

#: A larger set is stored as its number, and a smaller one as a list of its bits.
_LONGEST_LIST = 12


class Text(NamedTuple):
    serial: int
    text: str
    #: Words without spaces, by which a search can pass over what its reader cannot have.
    marks: tuple[str, ...] = ()


class Block(NamedTuple):
    #: The serial number of its last text.
    last: int
    #: Folded, one to a line.
    words: str
    #: A line with the set of each word, and then one that says how far before the last each text is.
    places: str
    #: A line for each mark, with its set.
    marks: str

    @classmethod
    def of(cls, texts: Sequence[Text]) -> "Block":
        """From texts in order."""
        alike, by_word, by_mark = (defaultdict[str, int](int) for _ in range(3))
        for bit, (_, text, marks) in enumerate(reversed(texts)):
            alike[text] |= 1 << bit
            for mark in marks:
                by_mark[mark] |= 1 << bit
        for text, having in alike.items():
            for word in folded(text).split():
                by_word[word] |= having
        last = texts[-1].serial
        distances = " ".join(str(last - each.serial) for each in reversed(texts))
        places = "\n".join([*map(_written, by_word.values()), distances])
        marked = "\n".join(f"{mark}\t{_written(having)}" for mark, having in by_mark.items())
        return cls(last, "\n".join(by_word), places, marked)

    def serials(self, terms: Sequence[str], marks: Collection[str] | None = None) -> Iterator[int]:
        """Of the texts that have every term, and one of the marks if any are given. The latest first."""
        places = self.places.split("\n")
        sets = [[places[line] for line in self._lines_with(term)] for term in terms]
        if marks is not None:
            marked = (line.rpartition("\t") for line in self.marks.split("\n"))
            sets.append([having for mark, _, having in marked if mark in marks])
        if found := reduce(and_, (reduce(or_, map(_read, any_of), 0) for any_of in sets)):
            distances = places[-1].split()
            yield from (self.last - int(distances[bit]) for bit in _bits(found))

    def _lines_with(self, term: str) -> Iterator[int]:
        line = at = 0
        while (found := self.words.find(term, at)) >= 0:
            line += self.words.count("\n", at, found)
            yield line
            if (at := self.words.find("\n", found)) < 0:
                return


def _bits(texts: int) -> Iterator[int]:
    while texts:
        lowest = texts & -texts
        yield lowest.bit_length() - 1
        texts ^= lowest


def _written(texts: int) -> str:
    count = texts.bit_count()
    if count == 1:
        return str(texts.bit_length() - 1)
    return hex(texts) if count > _LONGEST_LIST else " ".join(map(str, _bits(texts)))


def _read(written: str) -> int:
    return int(written, 16) if written.startswith("0x") else sum(1 << int(bit) for bit in written.split())
