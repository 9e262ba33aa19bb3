"""Clocks. Their domains are listed in one cell, and only a close or a GM reads them."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from sqlmodel import Field

from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.world import World
from domains.storage.tables.mapped import Cells, Parts, SharedTable, large
from domains.storage.tables.outcomes import read_targets


class ClockRow(SharedTable, table=True):
    __tablename__ = "clocks"

    id: str = Field(primary_key=True)
    number: int = large()
    name: str
    segments: int
    filled: int
    pace: int
    #: With spaces between.
    domain_ids: str
    among: str | None = None
    #: ``Outcomes`` as JSON.
    body: str
    text: str
    repeats: bool
    shown: bool
    ended: int | None = None

    covers = ("clocks",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        for it in world.clocks.values():
            dial = it.id, it.number, it.name, it.segments, it.filled, it.pace
            targets = " ".join(it.targets.domain_ids), it.targets.among
            body = OUTCOMES.dump_json(it.outcomes).decode()
            yield *dial, *targets, body, it.text, it.repeats, it.shown, it.ended

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["clocks"] = {row[0]: _clock(row) for row in sorted(rows, key=itemgetter(1, 0))}


def _clock(row: Cells) -> Clock:
    key, number, name, segments, filled, pace, ids, among, body, text, repeats, shown, ended = row
    strikes = read_targets(ids, among), OUTCOMES.validate_json(body), text
    return Clock(key, number, name, segments, filled, pace, *strikes, bool(repeats), bool(shown), ended)
