"""A GM's own terrains."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal, row
from domains.rules.realm.map.patches import NOBODY, Plane, differing
from domains.rules.realm.map.terrains import PLAINS, STANDARD, Colour, Ground, Terrain
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.map.known import map_row
from domains.services.map.painting import terrain_code
from domains.storage.queries.map import load_patches, set_terrains, store_patches, terrains_of
from domains.storage.queries.matching import delete_matching
from domains.storage.tables.map import StrokeRow

TerrainName = Annotated[Name, AfterValidator(str.lower)]


class NewTerrain(Request):
    name: TerrainName
    ground: Ground
    colour: Colour
    """As #rrggbb."""


class TerrainChange(Change):
    terrain: TerrainName
    """The one to change, by its present name."""
    name: TerrainName | None = None
    ground: Ground | None = None
    colour: Colour | None = None


class TerrainRemoval(Request):
    terrain: TerrainName
    becomes: TerrainName = PLAINS.name
    """The terrain that its hexes get."""


@campaign_command(Who.GM)
def add_terrain(seat: Seat, new: NewTerrain) -> Terrain:
    _require_free(seat, new.name)
    added, stored = Terrain(new.name, new.ground, new.colour), map_row(seat)
    set_terrains(stored, [*terrains_of(stored), added])
    return added


@campaign_command(Who.GM)
def change_terrain(seat: Seat, change: TerrainChange) -> Terrain:
    old, stored = _own(seat, change.terrain), map_row(seat)
    now = {"name": old.name, "ground": old.ground, "colour": old.colour}
    edits = seat.shown.edits(change.model_dump(include=set(now), exclude_none=True), now)
    new = replace(old, **edits)
    if new.name != old.name:
        _require_free(seat, new.name)
    set_terrains(stored, [new if each == old else each for each in terrains_of(stored)])
    return new


@campaign_command(Who.GM)
def remove_terrain(seat: Seat, removal: TerrainRemoval) -> None:
    old, stored = _own(seat, removal.terrain), map_row(seat)
    gone, heir = terrain_code(seat, old.name), terrain_code(seat, removal.becomes)
    if gone == heir:
        raise Illegal(f"Choose another terrain for the hexes of {old.name}.")
    codes = np.arange(len(terrains_of(stored)) + 1, dtype=np.uint16)
    codes[gone] = heir
    codes -= codes > gone
    land = load_patches(seat.db, seat.campaign.id, [NOBODY])
    recoded = {key: codes[patch] for key, patch in land.items() if key.plane == Plane.TERRAIN}
    store_patches(seat.db, stored, differing(land, recoded))
    set_terrains(stored, [each for each in terrains_of(stored) if each != old])
    # They hold the old numbers of the terrains.
    delete_matching(seat.db, StrokeRow, campaign_id=seat.campaign.id)


def _own(seat: Seat, name: str) -> Terrain:
    if name in STANDARD:
        raise Illegal(f"The terrain {name} is a standard one, and stays as it is. Add one of your own.")
    return row({each.name: each for each in terrains_of(map_row(seat))}, name, "terrain")


def _require_free(seat: Seat, name: str) -> None:
    if any(each.name == name for each in terrains_of(map_row(seat))):
        raise Conflict(f"This map already has a terrain called {name}. Choose another name.")
