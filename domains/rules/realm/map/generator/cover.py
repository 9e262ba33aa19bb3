"""What covers the land, by its height, its rain and its warmth."""

from enum import StrEnum

import numpy as np

from domains.rules.realm.map.generator.fields import ONE, Country, Field, highest, spread
from domains.rules.realm.map.generator.relief import Relief
from domains.rules.realm.map.grid import Mask


class Climate(StrEnum):
    TEMPERATE = "temperate"
    COLD = "cold"
    DRY = "dry"
    TROPICAL = "tropical"
    #: From tundra in the north to jungle in the south.
    VARIED = "varied"


#: Of the land, in hundredths. What is left over is plains.
_RELIEF = {"mountains": 10, "hills": 15}
_COVER = {
    Climate.TEMPERATE: {"swamp": 5, "forest": 29, "farmland": 5},
    Climate.COLD: {"swamp": 5, "tundra": 22, "forest": 29, "farmland": 2},
    Climate.DRY: {"swamp": 1, "desert": 36, "forest": 7, "farmland": 4},
    Climate.TROPICAL: {"swamp": 8, "jungle": 30, "desert": 3, "forest": 10, "farmland": 3},
    Climate.VARIED: {"swamp": 4, "tundra": 9, "jungle": 8, "desert": 8, "forest": 21, "farmland": 3},
}


def cover_of(country: Country, relief: Relief, climate: Climate) -> dict[str, Mask]:
    """The hexes of each terrain. Each in turn takes its share of the land that suits it best."""
    suits, free = _suitability(country, relief, climate), ~relief.water
    land, cover = int(free.sum()), {"water": relief.water}
    for terrain, share in (_RELIEF | _COVER[climate]).items():
        # A river has cut its valley through the range.
        among = free & ~relief.river if terrain == "mountains" else free
        cover[terrain] = highest(suits[terrain], among, land * share // 100)
        free = free & ~cover[terrain]
    return cover | {"plains": free}


def _suitability(country: Country, relief: Relief, climate: Climate) -> dict[str, Field]:
    shore = country.blurred(relief.water * np.int64(ONE), 2)
    banks = country.blurred(relief.river * np.int64(ONE))
    height, rugged = spread(relief.height), spread(relief.ruggedness)
    slopes = country.blurred(rugged, 3)
    rain = country.noise("rain", country.reach * 2 // 3) + shore // 4 + banks // 4
    south = spread(country.y) + country.noise("warmth", country.reach // 2) // 4
    zoned = 4 if climate is Climate.VARIED else 0
    return {
        "mountains": rugged,
        "hills": rugged + slopes + country.noise("downs", 5 * ONE, 2) * 3 // 4,
        "swamp": country.noise("fens", 5 * ONE, 2) + rain // 3 + banks + shore // 2 - height - slopes,
        "tundra": height - 2 * south - rain // 2,
        "jungle": rain + zoned * south,
        "desert": zoned * south // 4 - rain - banks,
        "forest": rain + country.noise("woods", 4 * ONE, 2) * 2 // 3 + slopes // 2,
        "farmland": banks + shore // 2 + country.noise("fields", 4 * ONE, 1) * 2 // 3 - height // 2,
    }
