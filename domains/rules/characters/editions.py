"""A fight is replayed from its start, so it keeps the rules that it began with, whatever an upgrade mends.

A change to what happens in a fight, or to the words of its log, needs a new edition.
"""

from enum import IntEnum


class Edition(IntEnum):
    FIRST = 1
    #: In ItD:R: shooting in melee, shields, two weapons, Duellists, Swashbucklers and a group's morale.
    #: In Rex's game: Reach, and expertise against several disadvantages.
    SECOND = 2


LATEST = max(Edition)
