"""From a picture's file to its pixels, within the limits."""

import struct
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from cachetools import LRUCache, cached
from PIL import ExifTags, Image, ImageOps

from domains.rules.base import limits
from domains.services.core.problems import TooLarge
from domains.services.map.pictures.figures import CREAM
from domains.services.map.pictures.own.metadata import damaged, stripped

#: What Pillow raises at a file whose bytes are wrong.
_BROKEN = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
#: How many pixels a process keeps unpacked, at four bytes each.
_KEPT_PIXELS = 2 * limits.PICTURE_PIXELS

_one_at_a_time = threading.Lock()
_kept: LRUCache[Hashable, Image.Image] = LRUCache(_KEPT_PIXELS, lambda image: image.width * image.height)


@dataclass(frozen=True, slots=True)
class PictureFile:
    """As it is stored."""

    file: bytes
    #: EXIF's orientation, from 1 to 8.
    turn: int


def cleaned(upload: bytes) -> PictureFile:
    if len(upload) > limits.UPLOAD_BYTES:
        raise TooLarge(f"A picture may be at most {limits.UPLOAD_BYTES // 1_000_000} MB.")
    found, exif, turn = stripped(upload), Image.Exif(), None
    # A viewer shows a picture whose EXIF is damaged as it lies.
    with suppress(*_BROKEN):
        exif.load(found.exif)
        turn = exif.get(ExifTags.Base.Orientation)
    return PictureFile(found.file, turn if isinstance(turn, int) and 1 <= turn <= 8 else 1)


@cached(_kept, lambda key, _: key, condition=threading.Condition())
def pixels_of(key: Hashable, read: Callable[[], PictureFile]) -> Image.Image:
    """Upright and in RGB. The latest are kept and shared, so never change one."""
    with _one_at_a_time:
        picture = read()
        image = _opened(picture.file)
        try:
            image = _in_rgb(image)
        except _BROKEN:
            raise damaged() from None
        image.getexif()[ExifTags.Base.Orientation] = picture.turn
        ImageOps.exif_transpose(image, in_place=True)
        return image


def _opened(file: bytes) -> Image.Image:
    """Only its header is read."""
    found = stripped(file)
    try:
        image = Image.open(BytesIO(found.file), formats=[found.format])
    except Image.DecompressionBombError:
        raise _too_large("far larger") from None
    except _BROKEN:
        raise damaged() from None
    if image.width * image.height > limits.PICTURE_PIXELS or max(image.size) > limits.PICTURE_SIDE:
        raise _too_large(f"{image.width:,} by {image.height:,}")
    return image


def _too_large(size: str) -> TooLarge:
    return TooLarge(
        f"A picture may have {limits.PICTURE_PIXELS // 1_000_000} million pixels, and "
        f"{limits.PICTURE_SIDE:,} along a side. This one is {size}. Scale it down, and send it again."
    )


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # A plain conversion would make white of all but the darkest greys.
        return image.point(lambda value: value / 257).convert("L").convert("RGB")
    if not image.has_transparency_data:
        return image.convert("RGB")
    clear = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, CREAM)
    paper.paste(clear, mask=clear)
    return paper
