"""Outcomes that are dated for a later close, and those that a close had to drop."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from operator import itemgetter

from sqlmodel import Field

from domains.rules.realm.outcomes.state import Among, Scheduled, Targets
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.world import World
from domains.storage.tables.base import StateTable
from domains.storage.tables.mapped import Cells, Parts, SharedTable, large

#: A GM can date the same outcomes for thousands of domains.
_read_outcomes = lru_cache(64)(OUTCOMES.validate_json)


def read_targets(domain_ids: str | None, among: str | None) -> Targets:
    return Targets(tuple((domain_ids or "").split()), Among(among) if among else None)


class ScheduledRow(SharedTable, table=True):
    __tablename__ = "scheduled"

    id: str = Field(primary_key=True)
    number: int = large()
    #: They next strike at its close.
    month: int
    #: Its domain, if it has just one.
    domain_id: str | None = Field(default=None, foreign_key="domains.id", index=True)
    #: ``Outcomes`` as JSON.
    body: str
    text: str
    lapses_on_conquest: bool
    #: Its domains, if it has several, with spaces between.
    domain_ids: str | None = None
    among: str | None = None
    every: int | None = None
    until: int | None = None

    covers = ("scheduled",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        distinct = {id(each.outcomes): each.outcomes for each in world.scheduled}
        bodies = {key: OUTCOMES.dump_json(outcomes).decode() for key, outcomes in distinct.items()}
        for it in world.scheduled:
            body, only = bodies[id(it.outcomes)], it.targets.only
            several = None if only else " ".join(it.targets.domain_ids) or None
            more = several, it.targets.among, it.every, it.until
            yield it.id, it.number, it.month, only, body, it.text, it.personal, *more

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["scheduled"] = tuple(map(_scheduled, sorted(rows, key=itemgetter(2, 1, 0))))


def _scheduled(row: Cells) -> Scheduled:
    key, number, month, only, body, text, personal, several, among, every, until = row
    targets, outcomes = read_targets(only or several, among), _read_outcomes(body)
    return Scheduled(key, number, month, targets, outcomes, text, bool(personal), every, until)


class DropRow(StateTable, table=True):
    """What the desk says of outcomes that a close dropped. It is kept for a few months."""

    __tablename__ = "drops"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    month: int
    at: datetime
    domain_id: str | None = None
    text: str
    dismissed: bool = False
