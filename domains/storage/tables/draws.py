"""Drawn events, and what they leave: dilemmas, hooks, and each domain's memory of them."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import lru_cache

from sqlmodel import Field

from domains.rules.realm.events.state import Answer, Dilemma, Draw, Hook, Source
from domains.rules.realm.world import World
from domains.storage.tables.event_table import body_of, row_of
from domains.storage.tables.mapped import Cells, Parts, SharedTable, large

_SOURCES = lru_cache(Source)


class DrawRow(SharedTable, table=True):
    __tablename__ = "draws"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    id: str = Field(primary_key=True)
    #: It strikes at its close.
    month: int
    #: That of its row in the event table.
    key: str
    source: str
    signs: bool
    picked: bool
    #: A ``TableEvent`` as JSON, if a GM has edited it.
    body: str | None = None
    after: str
    redraws: int
    #: The site from which it comes. A GM may have removed it since.
    lair_id: str | None = None

    covers = ("draws",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        for it in world.draws:
            drawn = it.domain_id, it.id, it.month, it.key, it.source.value
            yield *drawn, it.signs, it.picked, it.own and body_of(it.own), it.after, it.redraws, it.lair_id

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["draws"] = tuple(map(read_draw, rows))


def read_draw(row: Cells) -> Draw:
    domain_id, draw_id, month, key, source, signs, picked, body, *rest = row
    own = row_of(body) if body else None
    return Draw(draw_id, domain_id, month, key, _SOURCES(source), bool(signs), bool(picked), own, *rest)


class DilemmaRow(SharedTable, table=True):
    __tablename__ = "dilemmas"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    id: str = Field(primary_key=True)
    #: A ``TableEvent`` as JSON.
    body: str
    tax: int = large()
    #: The option that was chosen, counted from 1, and who chose it.
    answer: int | None = None
    answered_by: str | None = None
    member_id: str | None = Field(default=None, foreign_key="members.id")
    #: As in ``draws``.
    lair_id: str | None = None

    covers = ("dilemmas",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        # Many domains share a row.
        distinct = {id(each.row): each.row for each in world.dilemmas}
        bodies = {key: body_of(row) for key, row in distinct.items()}
        for it in world.dilemmas:
            answer = astuple(it.answer) if it.answer else (None, None, None)
            yield it.domain_id, it.id, bodies[id(it.row)], it.tax, *answer, it.lair_id

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["dilemmas"] = tuple(
            Dilemma(
                key, home, row_of(body), tax, None if option is None else Answer(option, by, member), lair
            )
            for home, key, body, tax, option, by, member, lair in rows
        )


class HookRow(SharedTable, table=True):
    __tablename__ = "hooks"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    id: str = Field(primary_key=True)
    #: It struck at the close of the first, and lapses at that of the second.
    month: int
    last_month: int
    key: str
    title: str
    told: str
    idea: str

    covers = ("hooks",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        for it in world.hooks:
            yield it.domain_id, it.id, it.month, it.last_month, it.key, it.title, it.told, it.idea

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["hooks"] = tuple(Hook(key, domain_id, *rest) for domain_id, key, *rest in rows)


class RecentEventsRow(SharedTable, table=True):
    __tablename__ = "recent_events"

    domain_id: str = Field(foreign_key="domains.id", primary_key=True)
    #: Such as "flood:3 wolves:7".
    keys_and_months: str

    covers = ("recent_events",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        return iter(world.recent_events.items())

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["recent_events"] = dict(rows)
