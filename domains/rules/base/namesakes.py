"""Telling apart units or characters of one name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count

from domains.rules.base import limits


def told_apart(names: Iterable[tuple[str, str]], players: Mapping[str, str] | None = None) -> dict[str, str]:
    """A label for each id and name, no two alike, and none longer than a name may be.

    A name that only one bears is its label. Namesakes become "Ada (Robin)" and "Ada (Sam)" if ``players``
    has different names for their ids, and otherwise "Foot #1" and "Foot #2", in the order given.
    Give only those whom the reader may know of, or a label would tell of the others.
    """
    labels = dict(names)
    if len(set(labels.values())) == len(labels):
        return labels
    bearers = Counter(labels.values())
    if players:
        pairs = Counter((name, players.get(key)) for key, name in labels.items())
        for key, name in labels.items():
            if key in players and pairs[name, players[key]] < bearers[name]:
                labels[key] = _ending(name, f" ({players[key][: limits.NAME_LENGTH // 2]})")
        bearers = Counter(labels.values())
    taken = set(bearers)
    numbers = {label: count(1) for label in bearers}
    for key, label in labels.items():
        while bearers[label] > 1 and labels[key] in taken:
            labels[key] = _ending(label, f" #{next(numbers[label])}")
        taken.add(labels[key])
    return labels


def _ending(name: str, suffix: str) -> str:
    return name[: limits.NAME_LENGTH - len(suffix)] + suffix
