"""Standing plans."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pydantic import TypeAdapter

from domains.rules.realm.domain import Holdings
from domains.rules.realm.plans import Plan, StandingPlan
from domains.storage.tables.mapped import Cells, HeldTable, Parts

_PLAN = TypeAdapter(Plan)
#: A GM can give thousands of domains the same plan.
_read_plan = lru_cache(64)(_PLAN.validate_json)


class PlanRow(HeldTable, table=True):
    __tablename__ = "plans"

    #: ``Plan`` as JSON.
    body: str
    #: The month in which its sequence starts.
    since: int
    #: The player who set it. None for a GM.
    author_id: str | None = None

    covers = ("plan",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        if it := held.plan:
            yield _PLAN.dump_json(it.plan, exclude_defaults=True).decode(), it.since, it.author

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        ((body, since, author),) = rows
        parts["plan"] = StandingPlan(_read_plan(body), since, author)
