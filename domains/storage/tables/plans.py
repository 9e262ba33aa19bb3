"""Standing plans."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pydantic import TypeAdapter
from pydantic_core import to_json

from domains.rules.realm.domain import Holdings
from domains.rules.realm.plans import Plan, StandingPlan
from domains.storage.tables.mapped import Cells, HeldTable, Parts

_PLAN = TypeAdapter(Plan)
#: A GM can give thousands of domains the same plan.
_read_plan = lru_cache(64)(_PLAN.validate_json)
_LEVIED = TypeAdapter(tuple[tuple[str, int], ...])


@lru_cache(64)
def _write_plan(plan: Plan) -> str:
    return _PLAN.dump_json(plan, exclude_defaults=True).decode()


def write_levied(levied: tuple[tuple[str, int], ...]) -> str | None:
    return to_json(levied).decode() if levied else None


def read_levied(stored: str | None) -> tuple[tuple[str, int], ...]:
    return _LEVIED.validate_json(stored) if stored else ()


class PlanRow(HeldTable, table=True):
    __tablename__ = "plans"

    #: ``Plan`` as JSON.
    body: str
    #: The month in which its sequence starts.
    since: int
    #: The player who set it. None for a GM.
    author_id: str | None = None
    #: The units that its steward raised, as JSON: pairs of an id and a number of heads.
    levied: str | None = None

    covers = ("plan",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        if it := held.plan:
            yield _write_plan(it.plan), it.since, it.author, write_levied(it.levied)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        ((body, since, author, levied),) = rows
        parts["plan"] = StandingPlan(_read_plan(body), since, author, read_levied(levied))
