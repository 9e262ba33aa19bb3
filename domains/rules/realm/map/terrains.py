"""Terrains, and the ground that each is to a traveller."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import StringConstraints

from domains.rules.base.fields import Name

Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$", to_lower=True)]


class Ground(StrEnum):
    CLEAR = "clear"
    RUGGED = "rugged"
    DIFFICULT = "difficult"
    #: It cannot be entered.
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Terrain:
    #: In lower case.
    name: Name
    ground: Ground
    #: As #rrggbb. Only a GM's own terrain has one here.
    colour: Colour | None = None


_BY_GROUND = {
    Ground.CLEAR: ("plains", "farmland"),
    Ground.RUGGED: ("forest", "hills", "desert", "tundra"),
    Ground.DIFFICULT: ("mountains", "swamp", "jungle"),
    Ground.NONE: ("water",),
}
#: By name. Stored maps number them in this order.
STANDARD = {name: Terrain(name, ground) for ground, names in _BY_GROUND.items() for name in names}
PLAINS = STANDARD["plains"]
WATER = STANDARD["water"]
