"""A drawing as a PNG, which Discord takes."""

from collections.abc import Callable, Iterable
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from domains.rules.realm.map.grid import Grid
from domains.services.map.marks import Mark
from domains.services.map.pictures.figures import CREAM
from domains.services.map.pictures.layout import USUAL_HALF, bare_sheet, whole_sheet
from domains.services.map.pictures.lettering import font
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.sheet import Box, Inset, Sheet, Stamps, Words
from domains.services.map.pictures.sprites import sprite

#: Discord's limit.
MOST_BYTES = 10 * 2**20
#: In 256 colours, they are within it even if they cannot be packed.
MOST_PIXELS = 10_000_000
LONGEST_SIDE = 8_000


def png_of(scene: Scene, longest: int = LONGEST_SIDE) -> bytes:
    return _written(_largest(whole_sheet, scene, longest))


def png_of_grid(grid: Grid, longest: int = 900, marks: Iterable[Mark] = ()) -> bytes:
    """A bare picture of a map that need not be stored, with no fog."""
    blank = np.zeros(grid.terrain.shape, np.uint8)
    scene = Scene(grid, blank.astype(bool), blank, marks=list(marks))
    return _written(_largest(bare_sheet, scene, longest))


def _largest(lay_out: Callable[[Scene, int], Sheet], scene: Scene, longest: int) -> Sheet:
    """Found by halving. No hex is drawn less than two pixels wide, whatever ``longest`` is."""
    fits, too_large = 1, USUAL_HALF + 1
    while too_large - fits > 1:
        half = (fits + too_large) // 2
        sheet = lay_out(scene, half)
        if max(sheet.width, sheet.height) <= longest and sheet.width * sheet.height <= MOST_PIXELS:
            fits = half
        else:
            too_large = half
    return lay_out(scene, fits)


def _written(sheet: Sheet) -> bytes:
    image = Image.new("RGB", (sheet.width, sheet.height))
    pen = ImageDraw.Draw(image)
    for thing in sheet.things:
        match thing:
            case Stamps() if thing.figure and thing.places:
                stamp, left, top = sprite(thing.figure, thing.scale, thing.own, thing.alpha)
                colours, shape = stamp.convert("RGB"), stamp.getchannel("A")
                for x, y in thing.places:
                    image.paste(colours, (x + left, y + top), shape)
            case Box():
                corners = thing.left, thing.top, thing.right - 1, thing.bottom - 1
                pen.rectangle(corners, thing.fill or None, thing.stroke or None, thing.width)
            case Words():
                letters, anchor = (
                    font(thing.family, thing.weight, thing.size),
                    "ms" if thing.centred else "ls",
                )
                halo = {"stroke_width": thing.halo / 2, "stroke_fill": CREAM} if thing.halo else {}
                pen.text((thing.x, thing.y), thing.text, thing.colour, letters, anchor, **halo)  # type: ignore[arg-type]
            case Inset(box, at_size):
                picture = at_size((box.right - box.left, box.bottom - box.top))
                image.paste(picture, (box.left, box.top), picture)
    file = _packed(image)
    return file if len(file) < MOST_BYTES else _packed(image.quantize(256, Image.Quantize.FASTOCTREE))


def _packed(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
