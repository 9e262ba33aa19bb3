"""The hexes of a drawing, in the passes that ``look`` describes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domains.rules.realm.map.hexes import Hex
from domains.services.map.pictures.figures import INK, Figure, Layer, through
from domains.services.map.pictures.look import look
from domains.services.map.pictures.scene import Numbers, Scene
from domains.services.map.pictures.sheet import Projection, Stamps

#: Below this ``Projection.half``, a hex's outline would hide the hex.
_OUTLINED_FROM = 6
#: The most steps of armies' ways that are drawn.
_MOST_STEPS = 100_000


class Passes:
    def __init__(self, scene: Scene, projection: Projection) -> None:
        self._scene, self._projection = scene, projection
        self._look = look(scene.grid.orientation)
        self._places = np.column_stack(projection.centre(scene.hexes)).astype(np.intp)
        self._known = self._sides(scene.grid.present)
        wet = np.zeros(256, bool)
        wet[[code for code, terrain in scene.terrains.items() if terrain.water]] = True
        self._water = wet[scene.grid.terrain]

    def _beside(self, layer: NDArray[Any]) -> Iterator[NDArray[Any]]:
        """For each side, the layer's value in the neighbour of each hex that is drawn."""
        grid, padded = self._scene.grid, np.pad(layer, 1)
        columns, rows = self._scene.hexes
        for columns_there, rows_there in grid.orientation.neighbours(Hex(columns, rows)):  # type: ignore[arg-type]
            yield padded[rows_there - grid.origin.row + 1, columns_there - grid.origin.column + 1]

    def _sides(self, layer: NDArray[np.bool_]) -> Numbers:
        return _as_mask(self._beside(layer))

    def _grouped(self, keys: Numbers, where: NDArray[Any]) -> Iterator[tuple[int, list[list[int]]]]:
        keys, places = keys[where.astype(bool)], self._places[where.astype(bool)]
        order = np.argsort(keys, kind="stable")
        found, starts = np.unique(keys[order], return_index=True)
        for key, group in zip(found.tolist(), np.split(places[order], starts)[1:], strict=True):
            yield key, group.tolist()

    def _stamps(self, figure: Figure, places: list[list[int]], own: str = INK) -> Stamps:
        return Stamps(figure, self._projection.scale, places, own)

    @property
    def _outline(self) -> Figure:
        return self._look.grid if self._projection.half >= _OUTLINED_FROM else ()

    def ground(self) -> Iterator[Stamps]:
        """All that the GM's picture covers."""
        scene, (columns, rows) = self._scene, self._scene.hexes
        codes, wet = scene.here(scene.grid.terrain), scene.here(self._water)
        shores = (self._known & ~self._sides(self._water)) * wet
        forms = (columns * 7 + rows * rows + columns * rows) % 3
        for key, places in self._grouped((codes * 3 + forms) * 64 + shores, codes):
            terrain, form, shore = scene.terrains[key // 192], key // 64 % 3, key % 64
            figure = self._look.ground + terrain.symbols[form] + self._look.coast[shore] + self._outline
            yield self._stamps(figure, places, terrain.colour)
        rivers = scene.here(scene.grid.river & ~self._water)
        sides = self._sides(scene.grid.river & ~self._water) * 64 + self._sides(self._water)
        for key, places in self._grouped(sides, rivers):
            banks, water = divmod(key, 64)
            mouth = next((side for side in self._look.mouths[banks] if water >> side & 1), None)
            if mouth is None:
                yield self._stamps(self._look.river[banks], places)
            else:
                yield self._stamps(self._look.river[banks | 1 << mouth] + self._look.estuary[mouth], places)

    def over_ground(self) -> Iterator[Stamps]:
        scene = self._scene
        if scene.picture:
            yield self._stamps(self._outline, self._places[scene.here(scene.seen) == 0].tolist())
        for sides, places in self._grouped(self._sides(scene.grid.road), scene.here(scene.grid.road)):
            yield self._stamps(self._look.road[sides], places)
        yield self._stamps(self._look.veil, self._places[scene.here(scene.seen) == 1].tolist())
        yield from self._lands()
        yield from self._ways()

    def _lands(self) -> Iterator[Stamps]:
        owners = self._scene.here(self._scene.lands)
        ends = self._known & _as_mask(there != owners for there in self._beside(self._scene.lands))
        colours, numbers = np.unique(
            [INK, *map(self._scene.shades.of, self._scene.owners)], return_inverse=True
        )
        for key, places in self._grouped(numbers[owners] * 64 + ends, owners):
            yield self._stamps(self._look.land + self._look.border[key % 64], places, str(colours[key // 64]))

    def _ways(self) -> Iterator[Stamps]:
        """A step at a time, so that a way can leave the part that is drawn."""
        scene, steps = self._scene, set[tuple[str, int, Hex]]()
        for mark in (each for each in scene.marks if each.way):
            colour = scene.shades.of(mark.domain_id) if mark.domain_id else INK
            for start, end in pairwise((mark.hex, *mark.way)):
                if (
                    scene.holds(start)
                    and scene.holds(end)
                    and scene.grid.orientation.distance(start, end) == 1
                ):
                    steps.add((colour, scene.grid.orientation.neighbours(start).index(end), start))
            if len(steps) > _MOST_STEPS:
                break
        groups: dict[tuple[str, int], list[list[int]]] = {}
        for colour, side, start in sorted(steps):
            groups.setdefault((colour, side), []).append(list(map(int, self._projection.centre(start))))
        for paint in self._look.route:
            for (colour, side), places in groups.items():
                line = through([0, 2 * complex(*self._look.sides[side])])
                step = Layer(line, stroke=paint.stroke, width=paint.width, dash=paint.dash, alpha=paint.alpha)
                yield self._stamps((step,), places, colour)


def _as_mask(sides: Iterator[NDArray[np.bool_]]) -> Numbers:
    mask: Numbers = np.sum([each.astype(np.intp) << side for side, each in enumerate(sides)], axis=0)
    return mask
