"""Bringing what a fight did to a sheet onto that sheet as it is now, after rests, edits or another fight."""

from collections import Counter
from typing import Any

from domains.rules.characters.models import Sheet


def added_up(before: Sheet, after: Sheet, now: Sheet) -> dict[str, Any]:
    """The fields that the fight changed. A number moves by as much again, and a list gains and loses alike.

    The sums may be more than a sheet can hold. That is the system's to settle.
    """
    return {
        name: _again(getattr(before, name), value, getattr(now, name))
        for name, value in after
        if value != getattr(before, name)
    }


def _again(before: object, after: object, now: object) -> object:
    match before, after, now:
        case bool(), _, _:
            return after
        case int(first), int(last), int(present):
            return max(present + last - first, 0)
        case tuple(firsts), tuple(lasts), tuple(presents):
            kept = Counter(presents) - (Counter(firsts) - Counter(lasts))
            return tuple((kept | (Counter(lasts) - Counter(firsts))).elements())
    return after
