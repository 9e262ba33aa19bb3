"""A GM paints terrain, roads and rivers."""

from typing import Self

from pydantic import model_validator

from domains.rules.base.fields import Name
from domains.rules.base.refusal import require_listed
from domains.rules.realm.map.grid import HOLE
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.patches import BLANK, BUILDERS, LAND, NOBODY, Key, Plane, spread, with_value
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.map.known import map_row
from domains.services.map.revealing import HexNames, on_the_map
from domains.services.map.strokes import Stroke, make_stroke
from domains.storage.queries.map import load_patches, terrains_of


class Paint(Request):
    """What is left out stays as it is."""

    hexes: HexNames
    """Those that the map does not have are passed over, unless `extend` is set."""
    terrain: Name | None = None
    road: bool | None = None
    river: bool | None = None
    extend: bool = False
    """Add to the map those that it does not have. It needs a `terrain`."""
    erase: bool = False
    """Take the hexes out of the map."""

    @model_validator(mode="after")
    def _one_purpose(self) -> Self:
        if self.erase == any(each is not None for each in (self.terrain, self.road, self.river)):
            raise ValueError("give a terrain, road or river, or else erase")
        if self.extend and not self.terrain:
            raise ValueError("give a terrain for the hexes that extend the map")
        return self


def terrain_code(seat: Seat, name: str) -> int:
    names = [each.name for each in terrains_of(map_row(seat))]
    require_listed(names, name.lower(), "terrain")
    return names.index(name.lower()) + 1


@campaign_command(Who.GM)
def paint(seat: Seat, asked: Paint) -> Stroke:
    code = terrain_code(seat, asked.terrain) if asked.terrain else None
    given = (
        dict.fromkeys(LAND, HOLE)
        if asked.erase
        else dict(zip(LAND, (code, asked.road, asked.river), strict=True))
    )
    values = {(NOBODY, plane): value for plane, value in given.items() if value is not None}
    if values.get((NOBODY, Plane.ROAD)) == 0:
        values[BUILDERS, Plane.ROAD] = 0
    hexes = list(map(Hex.named, asked.hexes))
    where = spread(hexes if asked.extend else on_the_map(seat, hexes))
    before = load_patches(seat.db, seat.campaign.id, [NOBODY, BUILDERS], where)
    painted = {Key(*layer, *at): value for layer, value in values.items() for at in where}
    after = {key: with_value(before.get(key, BLANK), where[key[2:]], it) for key, it in painted.items()}
    return make_stroke(seat, before, after)
