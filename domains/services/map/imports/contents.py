"""What a file holds, in its own words and numbers. Every reader fills in one of these."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from domains.rules.base import limits
from domains.rules.base.fields import with_plain_breaks
from domains.rules.base.legible import require_legible
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.imports.vocabulary import Role, Word
from domains.rules.realm.map.terrains import Terrain
from domains.services.spreadsheets.findings import Findings, quoted

#: Different ones in a file. The preview lists them all.
MOST_WORDS = 1_000
#: The hexes that all of a file's lines pass through.
MOST_STEPS = 2 * limits.HEXES
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_TURNS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class TooMuch(Illegal):
    """The whole file is past a limit, which is no fault of the row that shows it."""


class Format(StrEnum):
    TEXT_MAPPER = "Text Mapper"
    WORLDOGRAPHER = "Worldographer"
    SHEET = "spreadsheet"
    GENERATED = "generated"
    BLANK = "blank"


class Writing(NamedTuple):
    """A label or a note."""

    text: str
    gm_only: bool = False


@dataclass(slots=True)
class Feature:
    hex: Hex
    word: Word
    gm_only: bool
    label: Writing
    #: The file's own id for it.
    key: str = ""
    notes: list[Writing] = field(default_factory=list)


class Line(NamedTuple):
    word: Word
    hexes: list[Hex]
    gm_only: bool = False


@dataclass
class Contents:
    format: Format
    orientation: Orientation = Orientation.FLAT
    hexes: dict[Hex, tuple[Word, ...]] = field(default_factory=dict)
    #: The hexes whose very terrain is GM-only.
    gm_only: set[Hex] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    labels: dict[Hex, list[Writing]] = field(default_factory=dict)
    notes: dict[Hex, list[Writing]] = field(default_factory=dict)
    #: A sheet's cells, by the field of ``HexText`` that each is.
    texts: dict[Hex, dict[str, str]] = field(default_factory=dict)
    roads: set[Hex] = field(default_factory=set)
    rivers: set[Hex] = field(default_factory=set)
    #: The terrains that the file itself defines.
    terrains: dict[Word, Terrain] = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)
    _words: dict[tuple[str, Role], Word] = field(default_factory=dict)
    _steps: int = 0

    def word(self, text: str, role: Role) -> Word:
        if (text, role) not in self._words:
            if len(self._words) >= MOST_WORDS:
                raise TooMuch(f"A map’s file may use {MOST_WORDS:,} different words, and this has more.")
            if len(text) > limits.NAME_LENGTH:
                raise Illegal(
                    f"A word may have {limits.NAME_LENGTH} characters, and {quoted(text)} has more."
                )
            self._words[text, role] = Word(one_line(text) or "(blank)", role)
        return self._words[text, role]

    def put(self, place: Hex, words: tuple[Word, ...]) -> None:
        self.hexes[place] = words
        if len(self.hexes) > limits.HEXES:
            raise TooMuch(f"A map can have {limits.HEXES:,} hexes, and this file has more.")

    def allow_line(self, points: list[Hex]) -> None:
        """Ask before a line is followed, since two points can be very far apart."""
        self._steps += 1 + sum(max(self.orientation.distance(*leg), 1) for leg in pairwise(points))
        if self._steps > MOST_STEPS:
            raise Illegal(
                f"A map’s lines may pass through {MOST_STEPS:,} hexes in all, and this file’s are longer. "
                "Look for a mistyped point."
            )


def as_stored(text: str) -> str:
    """Without what a GM could not type into a form."""
    text = _CONTROLS.sub(" ", with_plain_breaks(text))
    try:
        require_legible(text)
    except ValueError:
        return as_stored(_TURNS.sub("", text)) if _TURNS.search(text) else ""
    return text.strip()


def one_line(text: str) -> str:
    return as_stored(re.sub(r"[\r\n\t]+|\xa0", " ", text))
