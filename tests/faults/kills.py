"""When to SIGKILL. MARGRAVE_TEST_KILLS sets how many random kills on each database, over all kinds of work.

Every other kill comes by a timer, and can land anywhere. The rest come straight after a random write, so they
are sure to land in the middle of the work.
"""

import os

from tests.faults.victim import SECOND_COMMIT

KILLS = int(os.environ.get("MARGRAVE_TEST_KILLS", 33))
KINDS = (
    *("order", "roster", "upgrade"),
    *(f"{preset} {work}" for preset in ("book", "frontier") for work in ("close", "undo", "skip", "archive")),
    *("map", "reveal", "expedition", "answer", "event table"),
)


def kills(kind, chance, writes):
    """The fatal write of each of this kind's kills, among the first so many. None is a kill by the timer."""
    share = len(range(KINDS.index(kind), KILLS, len(KINDS)))
    return [None if number % 2 else chance.randint(1, writes) for number in range(share)]


def kills_of_one_commit(kind, chance, writes):
    """The same, and one that is sure to catch work that commits twice."""
    return [*kills(kind, chance, writes), SECOND_COMMIT]


def unacknowledged(fatal):
    """How many pieces of work may be there, though no reply said so."""
    return (0,) if fatal else (0, 1)
