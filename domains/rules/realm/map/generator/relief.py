"""The sea, the ranges and the lakes, and the rivers that run down from the one to the others."""

import heapq
from dataclasses import dataclass
from enum import StrEnum
from math import isqrt

import numpy as np

from domains.rules.realm.map.generator.fields import ONE, Country, Field, highest, spread
from domains.rules.realm.map.grid import Mask


class Shape(StrEnum):
    COAST = "coast"
    ISLAND = "island"
    INLAND = "inland"


#: Of the whole map, in hundredths.
_WATER = {Shape.COAST: 20, Shape.ISLAND: 44, Shape.INLAND: 3}
_SHORTEST_RIVER = 3


@dataclass(frozen=True, slots=True)
class Relief:
    height: Field
    #: How broken the ground is.
    ruggedness: Field
    water: Mask
    river: Mask


def relief_of(country: Country, shape: Shape) -> Relief:
    rise = _rise(country, shape)
    ranges = _ranges(country)
    everywhere = np.ones(country.size, np.bool_)
    water = highest(-rise - ranges // 8, everywhere, country.size * _WATER[shape] // 100 + 1)
    if shape is Shape.ISLAND:
        water |= country.edge
    # No hex of land stands alone in the sea.
    water |= country.beside(water) == 6
    inland = ONE - country.blurred(water * np.int64(ONE), 3)
    ranges = ranges * inland // ONE
    height = rise + ranges + country.noise("dales", 3 * ONE, 2) // 4
    # The land rises at the edge of the map, or rivers would run along it.
    height += country.blurred(country.edge * np.int64(ONE // 2), 2)
    # Rivers run through the lakes, and on to the lowest water.
    lakes = _lakes(country, height, water)
    height, downstream, uphill = _drained(country, height, water)
    river = _rivers(country, height, water, downstream, uphill) & ~lakes
    ruggedness = ranges + country.noise("crags", 3 * ONE, 2) // 3 + rise // 8
    return Relief(height, ruggedness, water | lakes, river)


def _rise(country: Country, shape: Shape) -> Field:
    """The lie of the land, whose lowest parts are under water."""
    x, y = 2 * spread(country.x) - ONE, 2 * spread(country.y) - ONE
    breadth = max(country.reach, isqrt(country.size) * ONE // 4)
    bays = country.noise("bays", breadth, 4 + (breadth > 20 * ONE) * 2)
    if shape is Shape.INLAND:
        return spread(country.noise("bays", country.reach, 4))
    if shape is Shape.ISLAND:
        rim = np.maximum(np.maximum(abs(x), abs(y)) - ONE * 3 // 4, 0)
        return spread(2 * bays - (x * x + y * y) // ONE - rim * rim // 30)
    east, south = country.numbers("sea", 2).tolist()
    return spread(spread(x * east + y * south) + bays * 2 // 3)


def _ranges(country: Country) -> Field:
    """Ridges wind along the lines where a noise changes its sign, and die away where another is low."""
    fold = country.noise("folds", country.reach * 5 // 4, 2)
    slope = country.blurred(abs(fold[country.neighbours] - fold[:, None]).max(axis=1), 2) + 8
    from_the_crest = abs(fold * ONE // slope + country.noise("spurs", 5 * ONE, 2) * 2)
    ridge: Field = np.maximum(ONE - from_the_crest * 5 * ONE // country.reach, 0)
    strength = spread(country.noise("uplift", country.reach * 2 // 3, 3))
    return ridge * np.clip(2 * strength - ONE // 4, 0, ONE).astype(np.int64) // ONE


def _lakes(country: Country, height: Field, water: Mask) -> Mask:
    """The deepest hollows, away from the shore."""
    depth = country.noise("lakes", country.reach // 3, 2) - height
    return highest(depth, country.blurred(water * np.int64(ONE), 4) == 0, country.size // 120)


def _drained(country: Country, height: Field, water: Mask) -> tuple[Field, list[int], list[int]]:
    """The heights after the water has cut them, where each hex drains to, and the land from the shore up."""
    heights, neighbours, reached = height.tolist(), country.neighbours_of, water.tolist()
    size, downstream, uphill = country.size, list(range(country.size)), []
    # A height and a hex make one number, which is quicker to order than a pair. Water is the lowest of all.
    shore = ((min(heights) - 1) * size + np.flatnonzero(water)).tolist()
    while shore:
        place = heapq.heappop(shore) % size
        for other in neighbours(place):
            if not reached[other]:
                reached[other], downstream[other] = True, place
                uphill.append(other)
                heapq.heappush(shore, heights[other] * size + other)
    for place in reversed(uphill):
        heights[downstream[place]] = min(heights[downstream[place]], heights[place] - 1)
    return np.array(heights, np.int64), downstream, uphill


def _rivers(country: Country, height: Field, water: Mask, downstream: list[int], uphill: list[int]) -> Mask:
    """The long ones from high ground first. Each ends at the first water or river that it touches."""
    length = [0] * country.size
    for place in uphill:
        length[place] = length[downstream[place]] + 1
    heights, neighbours, wet = height.tolist(), country.neighbours_of, water.tolist()
    springs = np.flatnonzero(~water & ~country.edge & (height < np.sort(height)[country.size * 94 // 100]))
    promise = height + np.array(length, np.int64) * ONE * ONE // country.reach // 2
    sources = springs[np.argsort(-promise[springs], kind="stable")].tolist()
    #: By hex, the height of the lowest river beside it.
    banks: dict[int, int] = {}
    #: The hexes within two of a river. A new one must run some way outside them, so none run side by side.
    valleys: set[int] = set()
    river, left = np.zeros(country.size, np.bool_), len(uphill) // 8
    shortest = max(_SHORTEST_RIVER, country.reach // (4 * ONE))
    for source in (each for each in sources if each not in valleys):
        course = [source]
        while course[-1] not in banks and not wet[downstream[course[-1]]]:
            course.append(downstream[course[-1]])
        mouth = course[-1]
        if len(set(course) - valleys) < shortest or banks.get(mouth, heights[mouth] - 1) >= heights[mouth]:
            continue
        river[course] = True
        for place in course:
            for other in (place, *neighbours(place)):
                banks[other] = min(banks.get(other, heights[place]), heights[place])
                valleys.update(neighbours(other))
        if (left := left - len(course)) <= 0:
            break
    return river
