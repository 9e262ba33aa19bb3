"""The picture in squares, for a page to pan over.

Tiles are cut from the plane of the hexes, so their numbers tell nothing of where the picture lies.
"""

from dataclasses import dataclass
from io import BytesIO
from math import ceil, log2

from pydantic import BaseModel, Field

from domains.rules.realm.map.known import KnownHexes
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import reading
from domains.services.map.known import require_known_hexes
from domains.services.map.pictures.own.stored import fitted_picture, fogged_picture

NO_PICTURE = "This map has no picture. A GM can add one."
SIDE = 512
FINEST = 11


@dataclass(frozen=True, slots=True)
class Tiles:
    #: In pixels.
    side: int
    #: The zoom beyond which the picture has no more detail.
    finest: int


class Tile(BaseModel):
    zoom: int = Field(default=4, ge=0, le=FINEST, description="A hex's side is 2 to this power, in pixels.")
    x: int = Field(default=0, ge=-(10**6), le=10**6, description="Counted in tiles, rightwards.")
    y: int = Field(default=0, ge=-(10**6), le=10**6, description="Counted in tiles, downwards.")


def tiles_of(seat: Seat, known: KnownHexes) -> Tiles | None:
    found = fitted_picture(seat, known)
    return Tiles(SIDE, ceil(log2(max(found.fit.across, found.fit.down)))) if found else None


def draw_tile(caller: Caller, campaign_id: str, tile: Tile) -> bytes:
    """As WebP. One that is under the fog and one that is off the picture are the same clear square."""
    with reading(caller, campaign_id) as seat:
        if not (picture := fogged_picture(seat, require_known_hexes(seat))):
            raise NotFound(NO_PICTURE)
    span, file = SIDE / 2**tile.zoom, BytesIO()
    area = tile.x * span, tile.y * span, (tile.x + 1) * span, (tile.y + 1) * span
    picture(area, (SIDE, SIDE)).save(file, "WEBP", quality=86, method=1)
    return file.getvalue()
