"""A scene laid out on a sheet: title and scale above, the map in its frame, and the legend below."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from domains.rules.realm.map.grid import TOP_LEFT
from domains.rules.realm.map.hexes import Hex
from domains.services.map.pictures.annotations import annotations
from domains.services.map.pictures.figures import CREAM, INK, VELLUM
from domains.services.map.pictures.legend import entries, legend
from domains.services.map.pictures.lettering import one_line, width_of
from domains.services.map.pictures.look import look
from domains.services.map.pictures.marks import BLOOD
from domains.services.map.pictures.passes import Passes
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.sheet import Box, Inset, Projection, Sheet, Stamps, Thing, Words

#: ``Projection.half`` where there is room for it.
USUAL_HALF = 44
#: In pixels. The title, frame and legend grow on a sheet that is larger than usual.
_USUAL_WIDTH, _NARROWEST = 1500, 760
_MARGIN, _HEADING = 52, 112
_FAINT, _EDGE = "#63553f", "#8f7d5c"
_PLAIN = "Alegreya Sans", 400
#: Blank hexes are outlined where nothing is known, if the frame has room for no more than this.
_MOST_BLANKS = 10_000


def extent(scene: Scene, projection: Projection) -> Box:
    """Of the hexes, with a little paper around them."""
    first, last = scene.corners or (TOP_LEFT, TOP_LEFT)
    columns = np.clip(
        [first.column, first.column + 1, last.column - 1, last.column], first.column, last.column
    )
    rows = np.clip([first.row, first.row + 1, last.row - 1, last.row], first.row, last.row)
    x, y = projection.centre((columns.repeat(4), np.tile(rows, 4)))
    edge = round(projection.half * 1.3) + 4
    return Box(int(x.min()) - edge, int(y.min()) - edge, int(x.max()) + edge, int(y.max()) + edge)


def bare_sheet(scene: Scene, half: int) -> Sheet:
    """The map alone."""
    box = extent(scene, Projection(scene.grid.orientation, half))
    frame = Box(0, 0, box.right - box.left, box.bottom - box.top, VELLUM)
    projection = Projection(scene.grid.orientation, half, -box.left, -box.top)
    return Sheet(scene.title, frame.right, frame.bottom, _map(scene, projection, frame))


def whole_sheet(scene: Scene, half: int) -> Sheet:
    """Its things are made only as they are read, so it is cheap to ask for its size."""
    box = extent(scene, Projection(scene.grid.orientation, half))
    across, down = box.right - box.left, box.bottom - box.top
    size = max(1, (across * down * 1.3) ** 0.5 / _USUAL_WIDTH)
    margin, top, inside = round(_MARGIN * size), round(_HEADING * size), max(across, round(_NARROWEST * size))
    frame = Box(margin, top, margin + inside, top + down, VELLUM)
    left = frame.left + (inside - across) // 2 - box.left
    projection = Projection(scene.grid.orientation, half, left, top - box.top)
    key, key_height = legend(entries(scene), margin, frame.bottom + round(36 * size), inside, size)
    width, height = frame.right + margin, frame.bottom + key_height + round(56 * size)

    def things() -> Iterator[Thing]:
        yield Box(0, 0, width, height, CREAM)
        yield from _map(scene, projection, frame)
        line, gap = round(2 * size), round(6 * size)
        yield replace(frame, fill="", stroke=_EDGE, width=round(size))
        yield Box(frame.left - gap, frame.top - gap, frame.right + gap, frame.bottom + gap, "", INK, line)
        yield from _heading(scene, frame, size)
        if scene.corners:
            yield from _rulers(scene.corners, projection, frame, size)
        if scene.corners and scene.hex_miles:
            yield from _scale(scene.hex_miles, half, frame, size)
        yield from key

    return Sheet(one_line(scene.title, 120), width, height, things())


def _map(scene: Scene, projection: Projection, frame: Box) -> Iterator[Thing]:
    yield frame
    if not scene.corners:
        x, y = (frame.left + frame.right) // 2, (frame.top + frame.bottom) // 2 + 6
        yield Words("Nothing is known here yet.", x, y, *_PLAIN, 22, _FAINT)
        return
    first, last = scene.corners
    if (last.column - first.column + 1) * (last.row - first.row + 1) <= _MOST_BLANKS:
        columns, rows = np.mgrid[first.column : last.column + 1, first.row : last.row + 1].reshape(2, -1)
        blank = ~np.isin(columns * 2**16 + rows, scene.hexes[0] * 2**16 + scene.hexes[1])
        places = np.column_stack(projection.centre((columns[blank], rows[blank]))).astype(int).tolist()
        yield Stamps(look(scene.grid.orientation).grid, projection.scale, places, alpha=0.4)
    passes = Passes(scene, projection)
    yield from passes.ground()
    if scene.picture:
        (across, down), left, top = projection.pixels, projection.left, projection.top
        area = (frame.left - left) / across, (frame.top - top) / down
        yield Inset(
            frame, partial(scene.picture, (*area, (frame.right - left) / across, (frame.bottom - top) / down))
        )
    yield from passes.over_ground()
    yield from annotations(scene, projection, frame)


def _heading(scene: Scene, frame: Box, size: float) -> Iterator[Words]:
    title, letters = one_line(scene.title, 60), round(36 * size)
    room = frame.right - frame.left - 330 * size
    letters = min(letters, int(letters * room / max(1, width_of(title, "Alegreya", 700, letters))))
    yield Words(title, frame.left, round(46 * size), "Alegreya", 700, letters, BLOOD, centred=False)
    subtitle = one_line(scene.subtitle, 60)
    yield Words(subtitle, frame.left, round(72 * size), *_PLAIN, round(18 * size), _FAINT, centred=False)


def _round_number(least: float) -> int:
    return next(each for each in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if each >= min(least, 1000))


def _rulers(corners: tuple[Hex, Hex], projection: Projection, frame: Box, size: float) -> Iterator[Words]:
    """The numbers of columns and rows, all round the frame."""
    (first, last), letters = corners, round(13 * size)
    step = _round_number(letters * 1.15 / projection.half)
    for column in range(first.column + -first.column % step, last.column + 1, step):
        x = (projection.centre((column, 0))[0] + projection.centre((column, 1))[0]) / 2
        for y in (frame.top - 11 * size, frame.bottom + 21 * size):
            yield Words(f"{column:02}", round(x), round(y), *_PLAIN, letters, _FAINT)
    for row in range(first.row + -first.row % step, last.row + 1, step):
        y = (projection.centre((0, row))[1] + projection.centre((1, row))[1]) / 2 + letters * 0.3
        for x in (frame.left - 22 * size, frame.right + 22 * size):
            yield Words(f"{row:02}", round(x), round(y), *_PLAIN, letters, _FAINT)


def _scale(hex_miles: float, half: int, frame: Box, size: float) -> Iterator[Thing]:
    hexes = _round_number(28 * size / half / 2)
    length, top, letters = hexes * 2 * half, round(44 * size), round(15 * size)
    parts = max(1, int(280 * size // length))
    left, bottom = frame.right - parts * length, top + round(8 * size)
    for part in range(parts):
        start = left + part * length
        yield Box(start, top, start + length + 1, bottom, CREAM if part % 2 else INK, INK, round(size))
    above, middle = top - round(7 * size), (left + frame.right) // 2
    yield Words(f"{parts * hexes * hex_miles:,g} miles", middle, above, "Alegreya Sans", 700, letters, INK)
    told = f"{hex_miles:g} to a hex"
    yield Words(told, middle, round(72 * size), *_PLAIN, letters, _FAINT)
