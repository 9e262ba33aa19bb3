"""The key under a drawing, which explains only what the drawing has."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from domains.rules.base.wording import capitalised
from domains.services.map.marks import Mark
from domains.services.map.pictures.figures import INK, Figure, placed
from domains.services.map.pictures.lettering import one_line, width_of
from domains.services.map.pictures.look import look
from domains.services.map.pictures.marks import BLOOD, arms_figure
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.sheet import Stamps, Thing, Words

#: With more domains than this, their names on the map must do.
MOST_DOMAINS = 24
_FACE = "Alegreya Sans", 400
#: In pixels, on a sheet of the usual size.
_ROW, _SWATCH, _LETTERS = 50, 52, 18
_BLANK = "#dcd5b4"
_ACROSS = 0b010010


@dataclass(frozen=True, slots=True)
class LegendEntry:
    name: str
    figure: Figure
    own: str = _BLANK


def entries(scene: Scene) -> list[list[LegendEntry]]:
    """The land, what stands on it, and who holds it."""
    figures, grid = look(scene.grid.orientation), scene.grid
    terrains = [scene.terrains[code] for code in np.unique(scene.here(grid.terrain)).tolist()]
    land = [
        LegendEntry(capitalised(each.name), figures.ground + each.symbols[0] + figures.grid, each.colour)
        for each in terrains
    ]
    for name, layer, figure in (("River", grid.river, figures.river), ("Road", grid.road, figures.road)):
        if scene.here(layer).any():
            land.append(LegendEntry(name, figures.ground + figure[_ACROSS] + figures.grid))
    if scene.here(scene.seen).any():
        land.append(LegendEntry("Only seen", land[0].figure + figures.veil, land[0].own))
    found = {name for mark in scene.marks_drawn for name in _explained_as(mark)}
    marks = {
        **{capitalised(kind): placed(figure, size=1.9) for kind, figure in figures.sites.items()},
        "Cleared": placed(figures.sites["lair"] + figures.cleared, size=1.9),
        "Rumour": placed(figures.rumour, size=1.9),
        "Army": placed(figures.army, -15 + 22j, 1.7),
        "Siege": placed(figures.siege, size=1.1),
    }
    standing = [LegendEntry(name, figure, BLOOD) for name, figure in marks.items() if name in found]
    domains = sorted((mark.name, mark.id) for mark in scene.marks_drawn if mark.kind == "domain")
    holders = [
        LegendEntry(
            name, figures.land + figures.border[-1] + placed(arms_figure(key), 6j, 1.1), scene.shades.of(key)
        )
        for name, key in (domains if len(domains) <= MOST_DOMAINS else ())
    ]
    return [group for group in (land, standing, holders) if group]


def _explained_as(mark: Mark) -> list[str]:
    if mark.kind == "rumour" or mark.state == "rumoured":
        return ["Rumour"]
    if mark.kind == "site":
        return [capitalised(mark.symbol), capitalised(mark.state)]
    return ["Army" if mark.kind == "sighting" else capitalised(mark.kind)]


def legend(
    groups: list[list[LegendEntry]], left: int, top: int, width: int, size: float
) -> tuple[list[Thing], int]:
    """With its height. ``size`` is 1 on a sheet of the usual size."""
    things: list[Thing] = []
    row, letters, rows = round(_ROW * size), round(_LETTERS * size), 0
    for group in groups:
        names = [one_line(entry.name, 28) for entry in group]
        widest = max(width_of(name, *_FACE, letters) for name in names) + round((_SWATCH + 14) * size)
        columns = max(1, width // max(widest, round(140 * size)))
        for place, (entry, name) in enumerate(zip(group, names, strict=True)):
            x, y = (
                left + place % columns * (width // columns),
                top + (rows + place // columns) * row + row // 2,
            )
            things += _entry(entry, name, x, y, size)
        rows += -(-len(group) // columns)
    return things, rows * row


def _entry(entry: LegendEntry, name: str, x: int, y: int, size: float) -> Iterator[Thing]:
    letters, unit = round(_LETTERS * size), 0.22 * size
    yield Stamps(entry.figure, (unit, unit), [(x + round(22 * size), y)], entry.own)
    yield Words(name, x + round(_SWATCH * size), y + letters // 3, *_FACE, letters, INK, centred=False)
