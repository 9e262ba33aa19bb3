"""The look of a map, as the data from which the page's canvas, the SVG and the PNG all draw.

Known hexes are drawn in passes, each over the last:

1. ``ground``, the terrain's symbol and, on water, ``coast`` by the sides that have land.
2. ``grid``.
3. ``river`` by the sides that have one. If a side in ``mouths`` has water, the first such is added, with
   its ``estuary``. Then ``road`` by the sides that have one.
4. ``veil`` if the hex is only seen. Then ``land``, and ``border`` by the sides where the land ends.

Only known neighbours count. Routes, marks and names come last.
"""

from dataclasses import dataclass
from functools import cache

from domains.rules.realm.map.hexes import Orientation
from domains.services.map.pictures import marks
from domains.services.map.pictures.edges import MASKS, Outline, mouths
from domains.services.map.pictures.figures import CREAM, INK, OWN, RADIUS, VELLUM, Figure, Layer


@dataclass(frozen=True, slots=True)
class Lettering:
    family: str
    weight: int
    size: float
    colour: str
    #: The width of the pale line around the letters.
    halo: float
    #: How far the middle of the line is below the hex's centre.
    below: float


@dataclass(frozen=True, slots=True)
class Look:
    radius: int
    #: From a hex's centre to the middle of each side. Bit k of a mask is side k, and faces neighbour k.
    sides: tuple[tuple[float, float], ...]
    #: Where nothing is known.
    paper: str
    halo: str
    ground: Figure
    grid: Figure
    veil: Figure
    land: Figure
    selection: Figure
    coast: tuple[Figure, ...]
    river: tuple[Figure, ...]
    mouths: tuple[list[int], ...]
    estuary: tuple[Figure, ...]
    road: tuple[Figure, ...]
    border: tuple[Figure, ...]
    #: Paints with no path, for a line through the centres of hexes.
    route: Figure
    sites: dict[str, Figure]
    cleared: Figure
    rumour: Figure
    army: Figure
    siege: Figure
    labels: dict[str, Lettering]


LABELS = {
    "domain": Lettering("Alegreya", 700, 50, INK, 11, 72),
    "site": Lettering("Alegreya Sans", 700, 37, INK, 9, 62),
    "army": Lettering("Alegreya Sans", 700, 32, marks.BLOOD, 9, 54),
    "hex": Lettering("Alegreya", 700, 36, "#4d3f2b", 9, 52),
    "number": Lettering("Alegreya Sans", 400, 23, "#54483a", 0, -65),
}


@cache
def look(orientation: Orientation) -> Look:
    corners = [complex(*corner) * RADIUS for corner in orientation.corners()]
    hexagon = Outline(tuple((corners[side] + corners[(side + 1) % 6]) / 2 for side in range(6)))
    whole = hexagon.whole()
    return Look(
        radius=RADIUS,
        sides=tuple((round(at.real, 2), round(at.imag, 2)) for at in hexagon.middles),
        paper=VELLUM,
        halo=CREAM,
        # The stroke closes the hairline between two hexes.
        ground=(Layer(whole, OWN, OWN, 1.5),),
        grid=(Layer(whole, stroke=INK, width=1.6, alpha=0.16),),
        veil=(Layer(whole, VELLUM, alpha=0.52),),
        land=(Layer(whole, OWN, alpha=0.1),),
        selection=(Layer(whole, stroke=CREAM, width=15), Layer(whole, stroke=marks.BLOOD, width=8)),
        coast=tuple(map(hexagon.coast, MASKS)),
        river=tuple(map(hexagon.river, MASKS)),
        mouths=tuple(map(mouths, MASKS)),
        estuary=tuple(map(hexagon.estuary, range(6))),
        road=tuple(map(hexagon.road, MASKS)),
        border=tuple(map(hexagon.border, MASKS)),
        route=(
            Layer("", stroke=CREAM, width=19, alpha=0.8),
            Layer("", stroke=OWN, width=10, dash=(14, 20.64)),
        ),
        sites=marks.SITES,
        cleared=marks.CLEARED,
        rumour=marks.RUMOUR,
        army=marks.ARMY,
        siege=marks.SIEGE,
        labels=LABELS,
    )
