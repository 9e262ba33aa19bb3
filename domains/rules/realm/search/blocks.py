"""The index of a run of texts: its words, and for each word the texts that have it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domains.rules.realm.search.matching import folded


class Block(NamedTuple):
    #: The serial number of its last text.
    last: int
    #: Folded, one to a line.
    words: str
    #: For each word a line, which says how far before the last each of its texts is.
    places: str

    @classmethod
    def of(cls, texts: Sequence[tuple[int, str]]) -> "Block":
        """From texts with their serial numbers, in order."""
        last = texts[-1][0]
        alike, by_word = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for serial, text in texts:
            alike[text].append(str(last - serial))
        for text, places in alike.items():
            joined = " ".join(places)
            for word in set(folded(text).split()):
                by_word[word].append(joined)
        words = sorted(by_word)
        return cls(last, "\n".join(words), "\n".join(" ".join(by_word[word]) for word in words))

    def serials(self, terms: Sequence[str]) -> list[int]:
        """Of the texts that have every term, the latest first."""
        places = self.places.split("\n")
        having = (set(" ".join(places[line] for line in self._lines_with(term)).split()) for term in terms)
        return sorted((self.last - int(place) for place in set.intersection(*having)), reverse=True)

    def _lines_with(self, term: str) -> Iterable[int]:
        line = at = 0
        while (found := self.words.find(term, at)) >= 0:
            line += self.words.count("\n", at, found)
            yield line
            if (at := self.words.find("\n", found)) < 0:
                return
