"""Outcomes that are dated for a later close."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from sqlmodel import Field

from domains.rules.realm.outcomes.state import Scheduled
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.world import World
from domains.storage.tables.mapped import Cells, Parts, SharedTable, large


class ScheduledRow(SharedTable, table=True):
    __tablename__ = "scheduled"

    id: str = Field(primary_key=True)
    number: int = large()
    #: They strike at its close.
    month: int
    domain_id: str | None = Field(default=None, foreign_key="domains.id", index=True)
    #: ``Outcomes`` as JSON.
    body: str
    text: str
    personal: bool

    covers = ("scheduled",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        for it in world.scheduled:
            body = OUTCOMES.dump_json(it.outcomes).decode()
            yield it.id, it.number, it.month, it.domain_id, body, it.text, it.personal

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["scheduled"] = tuple(
            Scheduled(key, number, month, domain_id, OUTCOMES.validate_json(body), text, bool(personal))
            for key, number, month, domain_id, body, text, personal in sorted(rows, key=itemgetter(2, 1, 0))
        )
