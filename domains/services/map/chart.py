"""The known map, packed for a page to draw. Its layers are bytes, a row after another, in base64."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.map.fog import State
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.known import KnownMap
from domains.rules.realm.map.lands import NO_OWNER
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.map.known import known_map
from domains.services.map.mark_sources import marks_of
from domains.services.map.marks import Mark, MarkKind
from domains.services.map.pictures.figures import Figure
from domains.services.map.pictures.legend import LegendEntry, entries
from domains.services.map.pictures.look import Look, look
from domains.services.map.pictures.own.tiles import Tiles, tiles_of
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.shades import Shades
from domains.services.map.pictures.symbols import TerrainLook, terrain_looks
from domains.services.map.reading import unplaced_domains
from domains.services.map.stamps import Stamp, stamps_of
from domains.services.sites.known import known_sites

#: The rest are offered as these are placed.
MOST_UNPLACED = 40
_NOWHERE = Hex(0, 0)


@dataclass(frozen=True, slots=True)
class Land:
    name: str
    colour: str
    #: Places in a layer.
    cells: list[int]


@dataclass(frozen=True, slots=True)
class NamedHex:
    hex: Hex
    name: str


@dataclass(frozen=True, slots=True)
class Stamped:
    """A ``Stamp`` and its mark, with the figure by its place in the chart's."""

    kind: MarkKind
    id: str
    hex: Hex
    name: str
    note: str
    way: tuple[Hex, ...]
    figure: int
    colour: str
    at: tuple[float, float]
    size: float
    alpha: float
    lettering: str | None


@dataclass(frozen=True, slots=True)
class Chart:
    version: str
    #: It is a GM's, who is also shown what the players know.
    whole: bool
    orientation: Orientation
    origin: Hex
    columns: int
    rows: int
    #: 0, or one more than the place in ``terrains``.
    terrain: str
    #: The sum of 1 for a road, 2 for a river, and 4 if it is seen or 8 if it is explored.
    features: str
    terrains: list[TerrainLook]
    lands: list[Land]
    names: list[NamedHex]
    figures: list[Figure]
    stamps: list[Stamped]
    #: For a GM. Their hexes mean nothing.
    unplaced: list[Stamped]
    legend: list[LegendEntry]
    tiles: Tiles | None
    #: It changes with the part of the picture that the tiles show.
    tiles_version: str
    look: Look | None


@dataclass(frozen=True, slots=True)
class ChartSources:
    """All that a chart is made from."""

    known: KnownMap
    marks: list[Mark]
    unplaced: list[Mark]
    tiles: Tiles | None

    @classmethod
    def of(cls, seat: Seat) -> "ChartSources":
        known = known_map(seat)
        unplaced = _unplaced(seat, known) if seat.member.gm else []
        return cls(known, marks_of(seat, known), unplaced, tiles_of(seat, known))

    @property
    def version(self) -> str:
        return _digest(repr((self.known.mark, self.marks, self.unplaced, self.tiles)).encode())


def _unplaced(seat: Seat, known: KnownMap) -> list[Mark]:
    """Also the sites whose hexes a new map does not have."""
    domains = islice(unplaced_domains(seat, known).items(), MOST_UNPLACED)
    sites = islice((it for it in known_sites(seat).values() if it.hex not in known.grid), MOST_UNPLACED)
    return [
        *(Mark("domain", key, _NOWHERE, name, domain_id=key) for key, name in domains),
        *(Mark("site", it.id, _NOWHERE, it.name, it.kind.value) for it in sites),
    ]


@campaign_query(Who.MEMBER)
def get_chart(seat: Seat, look_held: str = "") -> Chart:
    """``look_held`` is the orientation whose look the page has already."""
    sources, figures = ChartSources.of(seat), dict[Figure, int]()
    known, grid = sources.known, sources.known.grid
    scene = Scene(grid, known.found == State.SEEN.level, known.lands, marks=sources.marks)
    stamps = [_stamped(each, figures) for each in stamps_of(sources.marks, scene.shades)]
    unplaced = [_stamped(stamps_of([each], scene.shades)[0], figures) for each in sources.unplaced]
    explored = _packed(known.state == State.EXPLORED.level) if sources.tiles else ""
    return Chart(
        version=sources.version,
        whole=seat.member.gm,
        orientation=grid.orientation,
        origin=grid.origin,
        columns=grid.columns,
        rows=grid.rows,
        terrain=_packed(grid.terrain),
        features=_packed(grid.road + 2 * grid.river.astype(np.uint8) + 4 * known.found),
        # A terrain that is on the map has the symbol that a drawing gives it.
        terrains=[scene.terrains.get(code, it) for code, it in enumerate(terrain_looks(grid.terrains), 1)],
        lands=_lands(known, scene.shades),
        names=[NamedHex(place, text.name) for place, text in known.texts.items() if text.name],
        figures=list(figures),
        stamps=stamps,
        unplaced=unplaced,
        legend=[entry for group in entries(scene) for entry in group],
        tiles=sources.tiles,
        tiles_version=_digest(f"{grid.origin}{grid.columns}{explored}".encode()),
        look=None if look_held == grid.orientation else look(grid.orientation),
    )


def _packed(layer: NDArray[Any]) -> str:
    return b64encode(layer.astype(np.uint8).tobytes()).decode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _lands(known: KnownMap, shades: Shades) -> list[Land]:
    cells = np.flatnonzero(known.lands != NO_OWNER)
    owned: Sequence[list[int]] = [[] for _ in known.domains]
    for cell, owner in zip(cells.tolist(), known.lands.flat[cells].tolist(), strict=True):
        owned[owner].append(cell)
    return [Land(it.name, shades.of(it.id), own) for it, own in zip(known.domains, owned, strict=True)]


def _stamped(stamp: Stamp, figures: dict[Figure, int]) -> Stamped:
    mark, figure = stamp.mark, figures.setdefault(stamp.figure, len(figures))
    note = ", ".join(filter(None, (f"{mark.state} {mark.symbol}".strip(), mark.note)))
    drawn = stamp.colour, (stamp.at.real, stamp.at.imag), stamp.size, stamp.alpha, stamp.lettering
    return Stamped(mark.kind, mark.id, mark.hex, mark.name, note, mark.way, figure, *drawn)
