"""The map as JSON and as CSV. Both are made from the known map alone."""

from collections.abc import Iterator
from typing import NotRequired

import numpy as np
from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from domains.rules.realm.map.fog import STATES, State
from domains.rules.realm.map.grid import HexText
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.known import KnownMap
from domains.rules.realm.map.lands import NO_OWNER
from domains.rules.realm.map.terrains import Ground, Terrain
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.map.known import known_map
from domains.storage.queries.domains import names_by_id

_NO_TEXT = HexText()
_TYPED = "Terrain", "Name", "Text", "GM text", "Rumour", "Lands of"
_COLUMNS = (
    *("Hex", "Column", "Row", "Terrain", "Ground", "Colour", "Road", "River"),
    *("Name", "Text", "GM text", "Rumour", "Orientation", "Players know", "Lands of"),
)


# A quarter of a million models would take seconds to make.
@with_config(ConfigDict(use_attribute_docstrings=True))
class KnownHex(TypedDict):
    hex: str
    terrain: str
    ground: Ground
    road: bool
    river: bool
    name: str
    """Empty until the hex is explored."""
    state: State
    """What you know of it. A GM gets what the players have found."""
    text: NotRequired[str]
    gm_text: NotRequired[str]
    lands_of: NotRequired[str]
    """The id of the domain whose lands it is in."""


class Rumour(View):
    hex: str
    text: str


class DomainOnMap(View):
    id: str
    name: str
    hex: str


class MapView(View):
    orientation: Orientation
    hex_miles: int
    fog: str
    terrains: list[Terrain]
    """The standard ones, and the GM's own that you have met."""
    domains: list[DomainOnMap]
    """Those whose hex you know."""
    rumours: list[Rumour]
    hexes: list[KnownHex]
    """All that you know, column by column."""


class HexDetails(View):
    """An unknown hex and one that is off the map get the same."""

    hex: str
    state: State
    """What you know of it. A GM gets what the players have found."""
    terrain: str | None
    ground: Ground | None
    road: bool
    river: bool
    name: str
    text: str
    gm_text: str
    rumour: str
    lands_of: str | None
    domain_ids: list[str]
    """Those that stand in it."""


def _each_hex(known: KnownMap) -> Iterator[tuple[Hex, Terrain, bool, bool, State, int]]:
    """With its road, its river and its owner's place in ``known.domains``."""
    grid = known.grid
    columns, rows = np.nonzero(grid.present.T)
    layers = grid.terrain, grid.road, grid.river, known.found, known.lands
    cells = (layer[rows, columns].tolist() for layer in layers)
    for place, code, road, river, level, owner in zip(grid.hexes(), *cells, strict=True):
        yield place, grid.terrains[code - 1], road, river, STATES[level], owner


def _known_hexes(known: KnownMap) -> Iterator[KnownHex]:
    for place, it, road, river, state, owner in _each_hex(known):
        words = known.texts.get(place, _NO_TEXT)
        found = KnownHex(
            hex=place.name,
            terrain=it.name,
            ground=it.ground,
            road=road,
            river=river,
            name=words.name,
            state=state,
        )
        if words.text:
            found["text"] = words.text
        if words.gm_text:
            found["gm_text"] = words.gm_text
        if owner != NO_OWNER:
            found["lands_of"] = known.domains[owner].id
        yield found


@campaign_query(Who.MEMBER)
def get_map(seat: Seat) -> MapView:
    known, rules = known_map(seat), seat.rules.realm
    return MapView.model_construct(
        orientation=known.grid.orientation,
        hex_miles=rules.hex_miles,
        fog=rules.fog,
        terrains=list(known.grid.terrains),
        domains=[DomainOnMap.copied_from(each, hex=each.hex.name) for each in known.domains],
        rumours=[Rumour(hex=place.name, text=it.rumour) for place, it in known.texts.items() if it.rumour],
        hexes=list(_known_hexes(known)),
    )


def hex_details(seat: Seat, name: str) -> HexDetails:
    known, place = known_map(seat), Hex.named(name)
    terrain, owner = known.grid.terrain_at(place), known.owner_at(place)
    return HexDetails.copied_from(
        known.texts.get(place, _NO_TEXT),
        hex=place.name,
        state=STATES[known.found[known.grid.cell(place)]] if terrain else State.UNKNOWN,
        terrain=terrain.name if terrain else None,
        ground=terrain.ground if terrain else None,
        road=known.grid.has_road(place),
        river=known.grid.has_river(place),
        lands_of=owner.id if owner else None,
        domain_ids=[each.id for each in known.domains if each.hex == place],
    )


get_hex = campaign_query(Who.MEMBER)(hex_details)


def unplaced_domains(seat: Seat, known: KnownMap) -> dict[str, str]:
    """The names, by id, of those that the member knows of and cannot find on their map."""
    placed, seen = {each.id for each in known.domains}, names_by_id(seat.db, seat.sight.seen_domains())
    return {key: name for key, name in seen.items() if key not in placed}


def _rows(known: KnownMap) -> Iterator[tuple[object, ...]]:
    lie = known.grid.orientation.value
    for place, it, road, river, state, owner in _each_hex(known):
        land = it.name, it.ground.value, it.colour, "yes" * road, "yes" * river
        words, lands = (
            known.texts.get(place, _NO_TEXT),
            known.domains[owner].name if owner != NO_OWNER else "",
        )
        yield (
            place.name,
            *place,
            *land,
            words.name,
            words.text,
            words.gm_text,
            words.rumour,
            lie,
            state.value,
            lands,
        )
    for place, words in known.texts.items():
        if place not in known.grid:
            yield place.name, *place, *[""] * 8, words.rumour, lie, State.UNKNOWN.value, ""


@campaign_query(Who.MEMBER)
def export_map(seat: Seat) -> Download:
    chunks = csv_chunks(_COLUMNS, _TYPED, in_chunks(_rows(known_map(seat))))
    return Download(f"{seat.campaign.name} map.csv", chunks)
