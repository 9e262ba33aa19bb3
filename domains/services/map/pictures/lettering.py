"""The typefaces that drawings carry, and a place for each name where it covers nothing else."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import product
from typing import TYPE_CHECKING

from domains.rules.base.wording import excerpt
from domains.services.map.pictures.look import Lettering
from domains.services.map.pictures.sheet import Box, Words

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FACES = (("Alegreya", 700), ("Alegreya Sans", 700), ("Alegreya Sans", 400))
LONGEST_NAME = 36
_CELL = 64


@cache
def face(family: str, weight: int) -> bytes:
    name = f"{family.lower().replace(' ', '-')}-{weight}.woff"
    return files(__package__).joinpath("fonts").joinpath(name).read_bytes()


@lru_cache(64)
def font(family: str, weight: int, size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    # The other engine needs a library that only some hosts have.
    return ImageFont.truetype(BytesIO(face(family, weight)), size, layout_engine=ImageFont.Layout.BASIC)


def one_line(text: str, most: int = LONGEST_NAME) -> str:
    """Without what no font draws and no XML holds."""
    return excerpt("".join(filter(str.isprintable, " ".join(text.split()))), most)


def width_of(text: str, family: str, weight: int, size: int) -> int:
    return round(font(family, weight, size).getlength(text))


class Room:
    """What is still free inside a frame."""

    def __init__(self, frame: Box) -> None:
        self._frame = frame
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)

    @staticmethod
    def _cells(box: Box) -> Iterator[tuple[int, int]]:
        across = range(box.left // _CELL, box.right // _CELL + 1)
        return product(across, range(box.top // _CELL, box.bottom // _CELL + 1))

    def take(self, box: Box) -> None:
        for cell in self._cells(box):
            self._taken[cell].append(box)

    def is_free(self, box: Box) -> bool:
        return not any(
            box.left < other.right
            and other.left < box.right
            and box.top < other.bottom
            and other.top < box.bottom
            for cell in self._cells(box)
            for other in self._taken.get(cell, ())
        )

    def write(self, name: str, x: int, y: int, lettering: Lettering, unit: float) -> Words | None:
        """Below the mark at x, y if there is room, or else above or beside it. ``unit`` is in pixels."""
        text, size, frame = one_line(name), round(lettering.size * unit), self._frame
        half, reach = (
            width_of(text, lettering.family, lettering.weight, size) // 2 + 2,
            round(lettering.below * unit),
        )
        high, aside = size // 2 + 1, half + reach - size // 3
        for across, down in ((0, reach), (0, -reach - size // 6), (aside, 0), (-aside, 0)):
            middle, level = max(frame.left + half + 4, min(x + across, frame.right - half - 4)), y + down
            box = Box(middle - half, level - high, middle + half, level + high)
            if frame.top < box.top and box.bottom < frame.bottom and self.is_free(box):
                self.take(box)
                paint = lettering.colour, lettering.halo * unit
                return Words(
                    text, middle, level + round(size * 0.25), lettering.family, lettering.weight, size, *paint
                )
        return None
