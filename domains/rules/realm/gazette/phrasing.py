"""The form of a topic of the gazette, and the paragraphs in which topics are told."""

from dataclasses import dataclass
from enum import Enum, auto

from domains.rules.realm.gazette.grammar import Phrases


class Section(Enum):
    """A paragraph."""

    WAR = auto()
    PEOPLE = auto()
    CHANGES = auto()
    FORTUNES = auto()
    #: Each of these is a paragraph by itself.
    WORD = auto()
    TABLE = auto()


@dataclass(frozen=True, eq=False)
class Topic:
    """One without phrases is told in its event's own words."""

    section: Section
    headline: Phrases = ()
    one: Phrases = ()
    headline_of_many: Phrases = ()
    many: Phrases = ()
    each: str = "{name}"
