"""When a clock is likely to strike, by its own pace and the scheduled events that are sure to move it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from domains.rules.realm.events.clocks import DIE, Clock
from domains.rules.realm.outcomes.state import Scheduled

#: The months that it looks ahead, which is enough for the slowest clock.
HORIZON = 240
#: So that a sum of sixths which is exactly a half counts as one.
_ROUNDING = 1e-9

#: By month, in the order in which they strike.
Pushes = Mapping[int, Sequence[int]]


@dataclass(frozen=True, slots=True)
class Outlook:
    """The first months by whose close it has struck one time in ten, one in two, and nine in ten."""

    early: int
    likely: int
    #: None if that is too far off to say.
    late: int | None


def pushes(scheduled: Iterable[Scheduled], month: int) -> defaultdict[str, defaultdict[int, list[int]]]:
    """By clock. A move that depends on a roll is left out."""
    found = defaultdict[str, defaultdict[int, list[int]]](lambda: defaultdict(list))
    for each in sorted(scheduled, key=lambda it: it.number):
        for push in filter(None, (outcome.clock for outcome in each.outcomes)):
            for when in each.months_to(month + HORIZON):
                found[push.clock_id][when].append(push.by)
    return found


def outlook(clock: Clock, month: int, pushed: Pushes) -> Outlook | None:
    """None if it has ended, or is more likely never to fill unless something else moves it."""
    if clock.ended or not (clock.pace or clock.due or pushed):
        return None
    marks, months = [0.1, 0.5, 0.9], list[int]()
    for when, struck in enumerate(_chances(clock, month, pushed), month):
        months += [when for mark in marks[len(months) :] if struck >= mark - _ROUNDING]
        if months[2:]:
            return Outlook(*months)
    return Outlook(months[0], months[1], None) if months[1:] else None


def _chances(clock: Clock, first: int, pushed: Pushes) -> Iterator[float]:
    """That it has struck by each close."""
    dials = [replace(clock, filled=filled) for filled in range(clock.segments + 1)]
    running, moves = {clock.filled: 1.0}, clock.pace / DIE
    for month in range(first, first + HORIZON):
        after = defaultdict[int, float](float)
        for filled, chance in running.items():
            for by in pushed.get(month, ()):
                filled = dials[filled].after(by)
            for by, share in ((0, 1 - moves), (1, moves)):
                if share:
                    after[dials[filled].after(by)] += chance * share
        running = {filled: chance for filled, chance in after.items() if filled < clock.segments}
        yield 1 - sum(running.values())
