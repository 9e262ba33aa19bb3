"""A whole event table, and the choice among the rows that fit a domain."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache
from itertools import compress, repeat

import numpy as np

from domains.rules.realm.domain import Domain
from domains.rules.realm.events.conditions import TESTS, Moment
from domains.rules.realm.events.follow_ups import led_to
from domains.rules.realm.events.rows import TableEvent

MOST_ROWS = 2_000


class EventTable:
    """It never changes. A set of rows is a number with a bit for each, so a draw tests no row by itself."""

    def __init__(self, rows: Iterable[TableEvent]) -> None:
        self.by_key = {row.key: row for row in rows}
        self.rows = tuple(self.by_key.values())
        drawn = self._drawn = [row for row in self.rows if row.on and row.weight]
        self._bits = {row.key: 1 << place for place, row in enumerate(drawn)}
        self._weights = np.array([row.weight for row in drawn], dtype=np.int32)
        askers: dict[str, dict[Hashable, int]] = {}
        for row in drawn:
            for name, wanted in row.when.asked().items():
                rows_of = askers.setdefault(name, {})
                rows_of[wanted] = rows_of.get(wanted, 0) | self._bits[row.key]
        self._sieves = [(TESTS[name].fact, self._sieve(name, rows)) for name, rows in askers.items()]
        self._running = lru_cache(maxsize=2_048)(self._running_weights)

    @cached_property
    def leading_to(self) -> dict[str, list[str]]:
        """By the key of each follow-up, those of the rows that lead to it."""
        leading: dict[str, list[str]] = {}
        for row in self.rows:
            for key in led_to(row):
                leading.setdefault(key, []).append(row.key)
        return leading

    def get(self, key: str) -> TableEvent | None:
        """The row to which a follow-up leads, unless it is gone or switched off."""
        row = self.by_key.get(key)
        return row if row and row.on else None

    def choose(
        self, domain: Domain, now: Moment, roll: Callable[[int], int], barred: Iterable[str] = ()
    ) -> TableEvent | None:
        """One of the rows that fit, by weight, but none with a ``barred`` key.

        ``roll`` is given a number of sides, once, and not at all if no row fits.
        """
        fitting = self._fitting(domain, now)
        for key in barred:
            fitting &= ~self._bits.get(key, 0)
        if not fitting:
            return None
        running = self._running(fitting)
        return self._drawn[running.searchsorted(roll(int(running[-1])))]

    def _fitting(self, domain: Domain, now: Moment) -> int:
        fitting = (1 << len(self._drawn)) - 1
        for fact, passing in self._sieves:
            fitting &= passing(fact(domain, now))
        return fitting

    def _sieve(self, name: str, askers: dict[Hashable, int]) -> Callable[[Hashable], int]:
        """From a fact to the rows that this condition lets through."""
        holds, indifferent = TESTS[name].holds, ~sum(askers.values())

        @lru_cache(maxsize=2_048)
        def passing(fact: Hashable) -> int:
            return indifferent | sum(compress(askers.values(), map(holds, askers, repeat(fact))))

        return passing

    def _running_weights(self, rows: int) -> np.ndarray:
        count = len(self._drawn)
        packed = np.frombuffer(rows.to_bytes(-(-count // 8), "little"), dtype=np.uint8)
        return (np.unpackbits(packed, count=count, bitorder="little") * self._weights).cumsum()


NO_EVENTS = EventTable(())
