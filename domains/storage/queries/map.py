"""Reading and writing the map's land and texts."""

import hashlib
import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from pydantic import TypeAdapter
from sqlalchemy import select
from sqlmodel import Session

from domains.rules.realm.map.grid import Grid, HexText, with_standard
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.patches import (
    BLANK,
    BUILDERS,
    LAND,
    NOBODY,
    Key,
    Patch,
    Patches,
    Plane,
    Spread,
    cut_up,
    grid_from,
    require_size_of,
)
from domains.rules.realm.map.terrains import STANDARD, Terrain
from domains.storage.bulk import delete_rows, plain_rows, upsert_rows
from domains.storage.kinds import batches
from domains.storage.queries.matching import delete_matching
from domains.storage.queries.serials import next_serial
from domains.storage.tables.base import table_of
from domains.storage.tables.map import HexTextRow, MapRow, PatchRow

PATCHES = table_of(PatchRow)
HEX_TEXTS = table_of(HexTextRow)
TEXT_PARTS = tuple(each.name for each in fields(HexText))
#: A hex, and a field of its ``HexText``.
TextPart = tuple[Hex, str]
_TERRAINS = TypeAdapter(tuple[Terrain, ...])
_PATCH_KEY = "campaign_id", *Key._fields
_TEXT_KEY = "campaign_id", "hex", "part"


def packed(patch: Patch) -> bytes:
    return zlib.compress(patch.astype("<u2").tobytes(), 1)


def unpacked(cells: bytes) -> Patch:
    return np.frombuffer(zlib.decompressobj().decompress(cells, BLANK.nbytes), "<u2", BLANK.size)


def load_patches(
    db: Session, campaign_id: str, knowers: Collection[str] | None, around: Spread | None = None
) -> Patches:
    """These knowers', or with None every knower's. Given ``around``, at least those that hold its hexes."""
    query = select(*PATCHES.c[Key._fields], PATCHES.c.cells).filter_by(campaign_id=campaign_id)
    if around is not None:
        query = query.where(PATCHES.c.x.in_({x for x, _ in around}), PATCHES.c.y.in_({y for _, y in around}))
    knower = PATCHES.c.knower_id
    whose = [knower != NOBODY] if knowers is None else map(knower.in_, batches(list(knowers)))
    return {Key(*row[:4]): unpacked(row[4]) for each in whose for row in plain_rows(db, query.where(each))}


def store_patches(db: Session, row: MapRow, patches: Mapping[Key, Patch]) -> None:
    keys = {key: (row.campaign_id, key.knower_id, str(key.plane), key.x, key.y) for key in patches}
    filled = [(*keys.pop(key), packed(patch)) for key, patch in patches.items() if patch.any()]
    upsert_rows(db, PATCHES, (*_PATCH_KEY, "cells"), filled)
    delete_rows(db, PATCHES, _PATCH_KEY, list(keys.values()))
    if patches:
        _mark(row, (filled, keys), land=any(key.plane in LAND for key in patches))


def _mark(row: MapRow, change: object, *, land: bool) -> None:
    """What a process keeps of a map goes by these marks. A count would come round again after a rollback."""
    row.revision = hashlib.sha256(f"{row.revision}{change}".encode()).hexdigest()[:32]
    if land:
        row.edition = row.revision


def store_grid(db: Session, row: MapRow, grid: Grid) -> None:
    """In place of all the land that is stored."""
    row.orientation = grid.orientation.value
    _mark(row, row.orientation, land=True)
    db.add(row)
    db.flush()
    delete_matching(db, PatchRow, campaign_id=row.campaign_id, knower_id=NOBODY)
    store_patches(db, row, cut_up(grid))


def terrains_of(row: MapRow) -> tuple[Terrain, ...]:
    return with_standard(_TERRAINS.validate_json(row.terrains))


def set_terrains(row: MapRow, terrains: Iterable[Terrain]) -> None:
    row.terrains = _TERRAINS.dump_json(with_standard(terrains)[len(STANDARD) :]).decode()
    _mark(row, row.terrains, land=True)


def find_map(db: Session, campaign_id: str) -> MapRow | None:
    # A session forgets a row that nobody holds, and would ask again for each domain of a list.
    row = db.info[MapRow, campaign_id] = db.get(MapRow, campaign_id)
    return row


def load_grid(db: Session, campaign_id: str) -> Grid | None:
    """The whole map, with no fog."""
    row = find_map(db, campaign_id)
    return grid_of(db, row) if row else None


@cached(LRUCache(32), lambda _, row: (row.campaign_id, row.edition), Lock())
def grid_of(db: Session, row: MapRow) -> Grid:
    patches = load_patches(db, row.campaign_id, [NOBODY, BUILDERS])
    return grid_from(patches, Orientation(row.orientation), terrains_of(row))


def check_map(db: Session, campaign_id: str) -> None:
    """Raises if a map from an archive or a backup cannot be played on."""
    if row := find_map(db, campaign_id):
        patches = load_patches(db, campaign_id, [NOBODY, BUILDERS])
        require_size_of(patches)
        codes = (patch.max() for key, patch in patches.items() if key.plane == Plane.TERRAIN)
        if max(codes) > len(terrains_of(row)):
            raise ValueError("a hex of the map has a terrain that the map does not list")


def load_texts(db: Session, campaign_id: str, place: Hex | None = None) -> dict[Hex, HexText]:
    """Whole, with no fog. Of every hex that has any, even one that the map no longer has, or of this one."""
    query = select(*HEX_TEXTS.c["hex", "part", "text"]).filter_by(campaign_id=campaign_id)
    parts: dict[str, dict[str, str]] = {}
    for name, part, text in plain_rows(db, query.filter_by(hex=place.name) if place else query):
        parts.setdefault(name, {})[part] = text
    return {Hex.named(name): HexText(**each) for name, each in parts.items()}


def store_texts(
    db: Session,
    row: MapRow,
    before: Mapping[Hex, HexText],
    after: Mapping[Hex, HexText],
    imported: Collection[TextPart] = (),
) -> None:
    """For the hexes of ``after``. ``before`` must be as it is stored. A file alone wrote ``imported``."""
    serial, blank, written, gone = next_serial(db, HexTextRow, row.campaign_id), HexText(), [], []
    for place in sorted(after):
        old, name = before.get(place, blank), place.name
        for part in TEXT_PARTS:
            if (text := getattr(after[place], part)) == getattr(old, part):
                continue
            if text:
                written.append((row.campaign_id, name, part, serial, text, (place, part) in imported))
                serial += 1
            else:
                gone.append((row.campaign_id, name, part))
    upsert_rows(db, HEX_TEXTS, (*_TEXT_KEY, "serial", "text", "as_imported"), written)
    delete_rows(db, HEX_TEXTS, _TEXT_KEY, gone)
    _mark(row, (written, gone), land=False)
