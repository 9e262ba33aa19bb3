"""Marches, and the troops and engines that go on each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import ForeignKeyConstraint, false
from sqlmodel import Field

from domains.rules.realm.domain import Holdings
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.ways import Way
from domains.rules.realm.marches.state import Aim, Engines, March, MarchStage
from domains.storage.tables.mapped import Cells, HeldTable, Parts, checks


class MarchRow(HeldTable, table=True):
    __tablename__ = "marches"
    __table_args__ = checks(
        target="target_id <> domain_id",
        travel="travel >= 0",
        leader="(aim = 'join') = (leader_id IS NOT NULL)",
    )

    id: str = Field(primary_key=True)
    #: Null for a march on a site.
    target_id: str | None = Field(default=None, foreign_key="domains.id", index=True)
    aim: str
    #: The player who gave the order, who may have left since. None for a GM.
    ordered_by_id: str | None = None
    agreed: bool
    travel: int
    stage: str
    #: The month at whose close it reaches its target, or its home.
    due: int | None = None
    #: As in ``drawn_marches``. Null for a march that somebody ordered.
    may_oust_ids: str | None = None
    #: Its way on the map: the hexes, the day on which it enters each, and the days that it covers a month.
    route: str | None = None
    route_days: str | None = None
    march_days: int | None = None
    #: A GM may have removed it since.
    site_id: str | None = None
    site: str | None = None
    #: Aid that stays as a garrison.
    stay: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    #: For a march to join: its leader, and whether that has agreed.
    leader_id: str | None = Field(default=None, foreign_key="domains.id", index=True)
    welcomed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    #: Others have joined it.
    followed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    #: The closes at which a leader or a joiner has stood at their meeting place.
    mustered: int = Field(default=0, sa_column_kwargs={"server_default": "0"})

    covers = ("marches",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        for it in held.marches:
            target, site = (None, it.target_id) if it.site else (it.target_id, None)
            order = it.id, target, it.aim.value, it.ordered_by, it.agreed, it.travel
            yield (
                *order,
                it.stage.value,
                it.due,
                None if it.may_oust is None else " ".join(sorted(it.may_oust)),
                *_way_cells(it.way),
                site,
                it.site,
                *(it.stay, it.leader_id, it.welcomed, it.followed, it.mustered),
            )

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["marches"] = tuple(map(_march, rows))


def _march(row: Cells) -> March:
    key, target, aim, player, agreed, travel, stage, due, oust = row[:9]
    order = key, target or row[12], Aim(aim), (), (), player, bool(agreed), travel
    allies = bool(row[14]), row[15], bool(row[16]), bool(row[17]), row[18]
    return March(*order, MarchStage(stage), due, ids_in(oust), _way(*row[9:12]), row[13], None, *allies)


@lru_cache(1024)
def _way_cells(way: Way | None) -> Cells:
    if way is None:
        return None, None, None
    return " ".join(map(str, way.hexes)), " ".join(map(str, way.entered)), way.march_days


@lru_cache(1024)
def _way(route: str | None, days: str, march_days: int) -> Way | None:
    """A way is read with its domain, many times over, and stays the same for months."""
    if route is None:
        return None
    return Way(tuple(map(Hex.named, route.split())), tuple(map(int, days.split())), march_days)


def ids_in(stored: str | None) -> frozenset[str] | None:
    return None if stored is None else frozenset(stored.split())


class DetachmentColumns(HeldTable):
    """A row is one unit or character, or some engines of one kind."""

    place: int = Field(primary_key=True)
    unit_id: str | None = None
    engine: str | None = None
    count: int | None = None


def detachment(unit_ids: Iterable[str], engines: Iterable[Engines]) -> list[Cells]:
    return [(key, None, None) for key in unit_ids] + [(None, each.engine, each.count) for each in engines]


def read_detachment(rows: Sequence[Cells]) -> Parts:
    engines = tuple(Engines(row[1], row[2]) for row in rows if row[1])
    return {"unit_ids": tuple(row[0] for row in rows if row[0]), "engines": engines}


class MarchTroopRow(DetachmentColumns, table=True):
    __tablename__ = "march_troops"
    __table_args__ = (
        ForeignKeyConstraint(("domain_id", "march_id"), ("marches.domain_id", "marches.id")),
        *checks(kind="(unit_id IS NULL) <> (engine IS NULL)"),
    )

    march_id: str

    covers = ("marches",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        return ((*row, each.id) for each in held.marches for row in detachment(each.unit_ids, each.engines))

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["marches"] = tuple(
            replace(march, **read_detachment([row for row in rows if row[3] == march.id]))
            for march in parts["marches"]
        )
