"""Units, the characters who serve beside them, engines, and offers of troops."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlmodel import Field

from domains.rules.battle.troops import Battery, Kit, Tier, Traits, Unit
from domains.rules.realm.army.state import Offer, Training, Veterans
from domains.rules.realm.domain import Holdings
from domains.rules.realm.marches.state import Wound
from domains.rules.realm.world import World
from domains.storage.tables.mapped import Cells, HeldTable, Parts, SharedTable, checks, large

_KIT, _TRAITS = TypeAdapter[tuple[str, ...]](Kit), TypeAdapter(Traits)


@lru_cache(1024)
def _arms(tier: str, kit: str, traits: str | None) -> tuple[Tier, tuple[str, ...], Traits | None]:
    return Tier(tier), _KIT.validate_json(kit), _TRAITS.validate_json(traits) if traits else None


@lru_cache(1024)
def _kit_text(kit: tuple[str, ...]) -> str:
    return _KIT.dump_json(kit).decode()


def _unit(row: Sequence[Any]) -> Unit:
    tier, kit, traits = _arms(row[3], row[4], row[5])
    return Unit(row[0], row[1], tier, row[2], kit, traits)


def _cells(unit: Unit) -> Cells:
    traits = _TRAITS.dump_json(unit.traits, exclude_defaults=True).decode() if unit.traits else None
    return unit.id, unit.name, unit.count, str(unit.tier), _kit_text(unit.kit), traits


def _troops(units: Sequence[Unit], held: Holdings) -> list[Cells]:
    wounds = {wound.unit_id: wound.strength for wound in held.wounds}
    return [(*_cells(unit), wounds.get(unit.id, 0)) for unit in units]


def _read_troops(field: str, rows: Sequence[Cells], parts: Parts) -> None:
    parts[field] = tuple([_unit(row) for row in rows])
    if wounds := [Wound(row[0], row[6]) for row in rows if row[6]]:
        parts["wounds"] = (*parts.get("wounds", ()), *wounds)


class TroopColumns(HeldTable):
    id: str = Field(primary_key=True)
    name: str
    count: int
    tier: str
    #: A JSON list of names.
    kit: str
    #: The GM's own figures for it, as JSON.
    traits: str | None = None
    #: Since the last close.
    strength_lost: int


class UnitRow(TroopColumns, table=True):
    __tablename__ = "units"
    __table_args__ = checks(count="count > 0", veterans="veterans BETWEEN 0 AND veterans_among")

    #: So many may rise one tier, and the unit numbered ``veterans_among`` when they earned it.
    veterans: int
    veterans_among: int
    #: Its place in the standing instruction to train.
    training_place: int | None = None

    covers = ("units", "wounds", "training")

    @staticmethod
    def rows(held: Holdings) -> list[Cells]:
        earned = {each.unit_id: (each.heads, each.among) for each in held.training.veterans}
        places = {key: place for place, key in enumerate(held.training.unit_ids)}
        return [(*row, *earned.get(row[0], (0, 0)), places.get(row[0])) for row in _troops(held.units, held)]

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        _read_troops("units", rows, parts)
        if any(row[7] or row[9] is not None for row in rows):
            earned = tuple(Veterans(row[0], row[7], row[8]) for row in rows if row[7])
            listed = tuple(key for _, key in sorted((row[9], row[0]) for row in rows if row[9] is not None))
            parts["training"] = replace(parts.get("training", Training()), veterans=earned, unit_ids=listed)


class ServingCharacterRow(TroopColumns, table=True):
    """A character who is fit and in the ranks, with the figures that it fights with."""

    __tablename__ = "serving_characters"
    __table_args__ = checks(count="count = 1")

    id: str = Field(foreign_key="characters.id", primary_key=True, index=True)

    covers = ("characters", "wounds")

    @staticmethod
    def rows(held: Holdings) -> list[Cells]:
        return _troops(held.characters, held)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        _read_troops("characters", rows, parts)


class StragglerRow(TroopColumns, table=True):
    """What is left of a broken unit, until it is home."""

    __tablename__ = "stragglers"
    __table_args__ = checks(count="count > 0")

    covers = ("stragglers",)

    @staticmethod
    def rows(held: Holdings) -> list[Cells]:
        return _troops(held.stragglers, held)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        _read_troops("stragglers", rows, parts)


class EngineRow(HeldTable, table=True):
    """A domain's engines of one kind."""

    __tablename__ = "engines"
    __table_args__ = checks(count="count > 0")

    place: int = Field(primary_key=True)
    engine: str
    count: int
    bombs: bool

    covers = ("batteries",)

    @staticmethod
    def rows(held: Holdings) -> Iterator[Cells]:
        return ((each.engine, each.count, each.bombs) for each in held.batteries)

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["batteries"] = tuple(Battery(engine, count, bool(bombs)) for engine, count, bombs in rows)


class OfferRow(SharedTable, table=True):
    """The unit's columns are as it was when it was offered. Of engines, ``name`` is the kind."""

    __tablename__ = "offers"
    __table_args__ = checks(count="count > 0", parties="giver_id <> receiver_id")

    giver_id: str = Field(foreign_key="domains.id", primary_key=True)
    id: str = Field(primary_key=True)
    number: int = large()
    receiver_id: str = Field(foreign_key="domains.id", index=True)
    unit_id: str | None = None
    name: str
    count: int
    tier: str | None = None
    kit: str | None = None
    traits: str | None = None

    covers = ("offers",)

    @staticmethod
    def rows(world: World) -> Iterator[Cells]:
        for offer in world.offers:
            it = offer.goods
            goods = _cells(it) if isinstance(it, Unit) else (None, it.engine, it.count, None, None, None)
            yield offer.giver_id, offer.id, offer.number, offer.receiver_id, *goods

    @staticmethod
    def read(rows: Sequence[Cells], parts: Parts) -> None:
        parts["offers"] = tuple(
            Offer(key, number, giver, receiver, _unit(goods) if goods[0] else Battery(*goods[1:3]))
            for giver, key, number, receiver, *goods in sorted(rows, key=lambda row: (row[2], row[1]))
        )
