"""Projects and structures, and the entries that a campaign's GMs add to the catalogues."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from operator import attrgetter

from sqlmodel import Field

from domains.rules.realm.construction.state import Date, Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.domain import Holdings
from domains.storage.tables.base import StateTable
from domains.storage.tables.mapped import Cells, HeldTable, Parts, checks, large


class OwnStructureRow(StateTable, table=True):
    __tablename__ = "own_structures"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    name: str
    crewed: bool
    #: ``Crewed`` or ``Fixed`` as JSON.
    body: str


_TERMS = attrgetter(*(field.name for field in fields(ProjectTerms)))


class ProjectRow(HeldTable, table=True):
    """A project, or at the stage ``finished`` a structure. ``Project`` and its terms explain the columns."""

    __tablename__ = "projects"
    __table_args__ = checks(crews="crews > 0", done="done BETWEEN 0 AND work")

    id: str = Field(primary_key=True)
    name: str
    stage: str
    crews: int
    after_id: str | None = None
    paused: bool
    done: int = large()
    started_month: int | None = None
    started_day: int | None = None
    finished_month: int | None = None
    finished_day: int | None = None
    structure: str
    price: int = large()
    work: int = large()
    material: str | None = None
    size: int | None = large(default=None)
    measure: str
    wage: int = large()
    mounts: int = large()
    income: int = large()
    upkeep: int = large()
    mends: int
    route: str | None = None

    covers = ("works",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        for it in (*held.works.structures, *held.works.projects):
            state = it.stage.value, it.crews, it.after, it.paused, it.done
            yield it.id, it.name, *state, *_days(it.started), *_days(it.finished), *_TERMS(it.terms)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        projects = list(map(_project, rows))
        unfinished = tuple(each for each in projects if each.stage is not ProjectStage.FINISHED)
        parts["works"] = Works(
            unfinished, tuple(each for each in projects if each.stage is ProjectStage.FINISHED)
        )


def _days(date: Date | None) -> Cells:
    return (date.month, date.day) if date else (None, None)


def _project(row: Cells) -> Project:
    key, name, stage, crews, after, paused, done = row[:7]
    started, finished = (None if row[at] is None else Date(row[at], row[at + 1]) for at in (7, 9))
    terms = ProjectTerms(*row[11:])
    return Project(key, name, terms, ProjectStage(stage), crews, after, bool(paused), done, started, finished)
