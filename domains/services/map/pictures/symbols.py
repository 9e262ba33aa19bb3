"""Each terrain's symbol, by which it is known without its colour."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from domains.rules.realm.map.terrains import Ground, Terrain
from domains.services.map.pictures.figures import (
    CREAM,
    INK,
    Figure,
    Layer,
    channels,
    mixed,
    oval,
    placed,
    recoloured,
)

# A motif is drawn in three tones, which are mixed from its terrain's colour.
_LINE, _SHADE, _LIGHT = "line", "shade", "light"


def _lines(d: str, width: float = 3.4) -> Figure:
    return (Layer(d, stroke=_LINE, width=width),)


def _solid(d: str, fill: str = _SHADE) -> Figure:
    return (Layer(d, fill, _LINE, 3.2),)


def _dots(*places: complex, size: float = 2.4) -> Figure:
    return (Layer("".join(oval(at, size) for at in places), _LINE),)


_MOTIFS: dict[str, Figure] = {
    "grass": _lines("M0 6L0 -7M-5 6Q-6 0 -11 -4M5 6Q6 0 11 -4", 3),
    "fields": (
        *_solid("M-16 -13L24 -13L16 13L-24 13Z", _LIGHT),
        *_lines("M-6 -13L-14 13M4 -13L-4 13M14 -13L6 13", 2.4),
    ),
    "trees": (
        *_lines("M0 10L0 25", 4.5),
        *_solid("M-11 13C-25 13 -25 -5 -14 -7C-16 -26 16 -26 14 -7C25 -5 25 13 11 13Z"),
        Layer("M-8 -8Q-6 -15 1 -15", stroke=_LIGHT, width=3),
    ),
    "hills": (
        Layer("M-31 12Q-16 -16 0 -16Q16 -16 31 12Z", _LIGHT),
        Layer("M3 -16Q17 -13 31 12L14 12Q13 -5 3 -16Z", _SHADE),
        *_lines("M-31 12Q-16 -16 0 -16Q16 -16 31 12"),
    ),
    "dunes": (
        Layer("M5 -10Q14 2 27 5L6 7Q10 -1 5 -10Z", _SHADE),
        *_lines("M-27 6Q-8 4 5 -10Q14 2 27 5", 3),
        *_dots(-12 + 14j, 1 + 16j, 14 + 14j, size=2),
    ),
    "frost": _lines("M0 -12L0 12M-10 -6L10 6M-10 6L10 -6M-22 19L-6 19M4 19L22 19", 2.8),
    "peaks": (
        Layer("M-34 26L-15 -6L-11 -3L0 -32L16 0L20 -2L34 26Z", _LIGHT),
        Layer("M0 -32L16 0L20 -2L34 26L8 26L1 8L6 -3Z", _SHADE),
        *_lines("M-34 26L-15 -6L-11 -3L0 -32L16 0L20 -2L34 26", 3.6),
    ),
    "reeds": (
        *_lines("M0 8L0 -14M-7 8Q-8 -3 -15 -9M7 8Q8 -3 15 -9M-22 9L22 9M-11 17L11 17", 3),
        *_lines("M0 -12L0 -20", 7),
    ),
    "palms": (
        *_lines("M-3 26Q3 10 0 -8", 4.5),
        *_solid(
            "M0 -8Q-14 -8 -24 6Q-26 -16 -5 -13Q-12 -20 -19 -23Q-3 -29 0 -15"
            "Q3 -29 19 -23Q12 -20 5 -13Q26 -16 24 6Q14 -8 0 -8Z"
        ),
    ),
    "waves": (Layer("M-20 2Q-12 4 -10 -3Q0 8 10 -3Q12 4 20 2", stroke=_SHADE, width=3.4),),
    "pines": (*_lines("M0 16L0 26", 4.5), *_solid("M0 -27L12 -5L7 -5L17 16L-17 16L-7 -5L-12 -5Z")),
    "rocks": (*_solid("M-21 13L-17 -6L-3 -14L10 -6L13 13Z", _LIGHT), *_solid("M5 13L9 2L19 1L24 13Z")),
    "snags": _lines("M0 24L0 -6L-10 -22M0 6L13 -7L14 -19M0 12L-14 1L-20 2M13 -7L22 -8M-9 24L9 24", 3.8),
    "crystals": (*_solid("M0 -24L9 -10L5 18L-5 18L-9 -10Z", _LIGHT), *_solid("M5 18L11 0L21 -6L19 8L11 18Z")),
    "toadstools": (*_solid("M-5 0L-7 20L7 20L5 0Z", _LIGHT), *_solid("M-21 1C-20 -24 20 -24 21 1Z")),
    "volcanoes": (*_solid("M-26 22L-8 -8L0 -4L8 -8L26 22Z"), *_lines("M0 -13Q-7 -19 0 -23Q7 -27 3 -32", 3)),
    "cracks": _lines("M-22 -8L-8 -2L-2 -12L9 2L22 -2M9 2L4 16M-8 -2L-13 11"),
    "craters": (*_solid(oval(0, 22, 12), _LIGHT), Layer(oval(1j, 12, 5), _LINE)),
    "heather": (*_lines("M0 14L0 -5M-2 14L-13 -1M2 14L13 -1", 2.8), *_dots(-9j, -15 - 4j, 15 - 4j, size=5)),
    "mesas": (
        *_solid("M-26 15L-15 3L-13 -14L13 -14L15 3L26 15Z", _LIGHT),
        *_lines("M-5 -14L-5 0M5 -14L6 5", 2.6),
    ),
    "eddies": _lines("M0 0Q7 -3 6 4Q2 12 -7 7Q-15 -2 -6 -11Q7 -19 16 -7Q22 5 13 15"),
    "bones": (
        *_lines("M-14 -14L14 14M-14 14L14 -14", 4),
        *_dots(-15 - 15j, 15 - 15j, 15 + 15j, -15 + 15j, size=4.5),
    ),
}
_STOCK = {
    "plains": ("grass", "#d5dba0"),
    "farmland": ("fields", "#e4d48c"),
    "forest": ("trees", "#93b578"),
    "hills": ("hills", "#cdbb85"),
    "desert": ("dunes", "#f0d6a0"),
    "tundra": ("frost", "#dde5de"),
    "mountains": ("peaks", "#b3a797"),
    "swamp": ("reeds", "#a3b59a"),
    "jungle": ("palms", "#6fa87c"),
    "water": ("waves", "#a3c8d6"),
}
#: For a GM's own terrain that was given none.
_PLAIN_COLOUR = "#cfc3a6"
#: The motifs for a GM's own terrains, each with parts of the names that it suits.
_SPARE = {
    "rocks": ("rock", "stone", "scree", "boulder", "broken"),
    "snags": ("dead", "blight", "burn", "haunt", "thorn"),
    "crystals": ("crystal", "ice", "glaci", "glass", "salt", "snow"),
    "toadstools": ("fung", "mushroom", "spore"),
    "volcanoes": ("volcan", "lava", "ash", "fire", "magma"),
    "cracks": ("waste", "barren", "chasm", "rift"),
    "craters": ("crater", "pit", "cave"),
    "heather": ("heath", "moor", "scrub", "meadow", "steppe", "savann"),
    "mesas": ("badland", "mesa", "canyon", "plateau", "cliff"),
    "eddies": ("sea", "ocean", "deep", "lake", "reef", "mist"),
    "bones": ("bone", "grave", "battle"),
    "pines": ("pine", "fir", "taiga", "conifer", "evergreen", "wood", "forest"),
}
#: Where a motif stands and how large, from the back to the front. Hexes take turns, so no rows appear.
_Groups = tuple[tuple[tuple[complex, float], ...], ...]
_THREES: _Groups = (
    ((-20j, 1), (-33 + 22j, 1), (31 + 28j, 1)),
    ((-30 - 14j, 1), (33 - 8j, 0.95), (-2 + 34j, 1.05)),
    ((20 - 20j, 0.95), (-35 + 4j, 1.05), (18 + 36j, 1)),
)
_THICKETS: _Groups = (
    ((-22 - 22j, 0.95), (24 - 20j, 1), (-46 + 14j, 0.95), (46 + 16j, 0.9), (24j, 1.15)),
    ((2 - 26j, 1), (-40 - 4j, 1), (42 - 2j, 1), (-18 + 34j, 1.05), (24 + 38j, 0.95)),
    ((-26 - 20j, 1.05), (30 - 16j, 1.05), (-28 + 32j, 1), (18 + 30j, 1.15)),
)
_RANGES: _Groups = (
    ((-30 - 2j, 1.05), (16 + 12j, 1.45)),
    ((32 - 2j, 1), (-14 + 10j, 1.5)),
    ((-6j, 1.4), (-36 + 26j, 0.8), (32 + 30j, 0.85)),
)
_PAIRS: _Groups = (((-18 - 12j, 1), (20 + 26j, 1)), ((20 - 14j, 1), (-20 + 22j, 1)), ((4j, 1.1),))
_GROUPS = {"trees": _THICKETS, "pines": _THICKETS, "palms": _THICKETS, "peaks": _RANGES, "waves": _PAIRS}


@dataclass(frozen=True, slots=True)
class TerrainLook:
    name: str
    colour: str
    #: Whether it has a coast, and rivers end in it.
    water: bool
    #: Three forms of one symbol, which hexes take in turn.
    symbols: tuple[Figure, ...]


def terrain_looks(terrains: Iterable[Terrain]) -> list[TerrainLook]:
    """No two get the same symbol, so give only those that the reader knows."""
    given = list(terrains)
    free: list[str] = []
    chosen = {name: (motif, 0) for name, (motif, _) in _STOCK.items()}
    suiting = {
        each.name: [motif for motif, parts in _SPARE.items() if any(part in each.name for part in parts)]
        for each in given
        if each.name not in _STOCK
    }
    for count, name in enumerate(sorted(suiting, key=lambda name: (not suiting[name], name))):
        free = free or list(_SPARE)
        suits = (each for each in suiting[name] if each in free)
        motif = next(suits, free[zlib.crc32(name.encode()) % len(free)])
        free.remove(motif)
        chosen[name] = motif, count // len(_SPARE)
    return [_look(each, *chosen[each.name]) for each in given]


def _look(terrain: Terrain, motif: str, turn: int) -> TerrainLook:
    colour = _STOCK[terrain.name][1] if terrain.name in _STOCK else terrain.colour or _PLAIN_COLOUR
    red, green, blue = channels(colour)
    # Nobody can enter a chasm or a lake of fire either.
    water = terrain.ground is Ground.NONE and blue > red + 15 and green > red
    return TerrainLook(terrain.name, colour, water, _symbols(motif, turn, colour))


@lru_cache(256)
def _symbols(motif: str, turn: int, colour: str) -> tuple[Figure, ...]:
    """A motif that is used again has a dot beneath it for each earlier turn."""
    red, green, blue = channels(colour)
    ink = INK if 0.3 * red + 0.59 * green + 0.11 * blue > 105 else CREAM
    tones = {
        _LINE: mixed(colour, ink, 0.68),
        _SHADE: mixed(colour, ink, 0.26),
        _LIGHT: mixed(colour, CREAM, 0.5),
    }
    rows = [range(min(7, turn - done)) for done in range(0, turn, 7)]
    pips = [complex(12 * each - 6 * row[-1], 74 - 10 * up) for up, row in enumerate(rows) for each in row]
    tally = _dots(*pips, size=4) if pips else ()
    return tuple(
        recoloured(
            (*(layer for at, size in group for layer in placed(_MOTIFS[motif], at, size)), *tally), tones
        )
        for group in _GROUPS.get(motif, _THREES)
    )
