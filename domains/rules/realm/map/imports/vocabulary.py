"""What a word on another tool's map most likely means here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from domains.rules.realm.map.terrains import PLAINS, STANDARD, Ground, Terrain
from domains.rules.realm.sites.state import SiteKind

Meant = TypeVar("Meant")


class Role(StrEnum):
    """Where a word stands in its file."""

    TERRAIN = "terrain"
    #: A colour, a terrain or a place, as Text Mapper mixes them.
    ICON = "icon"
    FEATURE = "feature"
    LINE = "line"


class Word(NamedTuple):
    text: str
    role: Role

    @property
    def label(self) -> str:
        """Unlike that of the same text in another role."""
        return f"{self.text} ({self.role})" if self.role in (Role.FEATURE, Role.LINE) else self.text


@dataclass(frozen=True, slots=True)
class Reading:
    terrain: Terrain | None = None
    site: SiteKind | None = None
    road: bool = False
    river: bool = False
    #: The hex is left off the map.
    hole: bool = False
    #: The terrain counts only in a hex that has no other.
    faint: bool = False
    known: bool = True

    def __str__(self) -> str:
        terrain = self.terrain.name if self.terrain else ""
        parts = terrain, self.site, "road" * self.road, "river" * self.river
        return "no hex" if self.hole else " and ".join(filter(None, parts)) or "nothing"


#: From the smoothest to the roughest.
_TERRAINS = {
    "plains": "plain grass grassland grassy prairie steppe savanna savannah meadow heath heathland clear "
    "lowland scrub scrubland shrub shrubland bush brush brushland beach island isle valley veldt moss",
    "farmland": "farmland farm field cropland crop cultivated pasture grazing orchard vineyard",
    "tundra": "tundra snow snowfield ice icy glacier arctic polar frozen",
    "desert": "desert dune barren waste wasteland dead cactus",
    "forest": "forest forested wood wooded woodland tree fir pine conifer evergreen deciduous grove taiga",
    "hills": "hill hilly foothill highland upland downs badland broken rough mesa plateau crag",
    "jungle": "jungle rainforest",
    "swamp": "swamp swampy swampland wetland marsh marshy marshland fen fenland bog mire moor moorland mud "
    "mangrove bayou",
    "mountains": "mountain mountainous mtn peak alp alpine volcano volcanic",
    "water": "water sea ocean lake coast bay gulf lagoon loch reef shoal shallow kelp",
}
#: These say where a terrain is or what it looks like, unless they stand alone.
_FAINT = {"water": "coastal", "desert": "sand sandy"}
#: Of two in one hex, the later counts.
_SITES = {
    SiteKind.LANDMARK: "landmark tower lighthouse shrine temple church cathedral monument statue obelisk "
    "pyramid stone needle oasis gate bridge ford battle battlefield mine mining law chaos graveyard cemetery",
    SiteKind.SETTLEMENT: "settlement capital metropolis city town village hamlet thorp thorpe house inn camp "
    "port keep castle fort fortress stronghold citadel palace outpost abbey monastery",
    SiteKind.DUNGEON: "dungeon cave cavern tomb crypt barrow catacomb",
    SiteKind.LAIR: "lair den nest",
    SiteKind.RUIN: "ruin ruined",
}
_ROADS, _RIVERS = "road trail track highway", "river stream creek brook canal"
#: Colours and ornaments, which mean nothing in the game.
_DRAWING = (
    "light dark green blue grey gray white black red yellow brown orange purple soil dust rock poisoned zone "
    "dry wind arrow height cliff shadow empty default border canyon compass rose scale legend"
)
_ROUGHNESS = list(_TERRAINS)


def read(word: Word) -> Reading:
    """Plurals count, and so does each part of such a word as ``forest-hill`` or ``Classic/Flat Moor``."""
    parts = _parts(word.text)
    road, river = not parts.isdisjoint(_ROADS.split()), not parts.isdisjoint(_RIVERS.split())
    drawn, site = not parts.isdisjoint(_DRAWING.split()), _last(_SITES, parts)
    firm, faint = _last(_TERRAINS, parts), _last(_FAINT, parts)
    terrain = STANDARD.get(firm or faint or "")
    match word.role:
        case Role.TERRAIN:
            known = bool(terrain or road or river)
            return Reading(terrain or PLAINS, road=road, river=river, known=known)
        case Role.ICON:
            known = bool(terrain or site or road or river or drawn)
            return Reading(terrain, site, road, river, faint=bool(faint and not firm), known=known)
        case Role.FEATURE:
            known = bool(site or terrain or road or river or drawn)
            return Reading(site=site if known else SiteKind.LANDMARK, known=known)
        case Role.LINE:
            return Reading(road=road, river=river, known=road or river or drawn)


def roughest(readings: Iterable[Reading]) -> Terrain | None:
    """Ruling: of a hex's terrains the roughest counts, and water is the roughest of all."""
    found = [(not it.faint, *_roughness(it.terrain), it.terrain) for it in readings if it.terrain]
    return max(found, key=lambda each: each[:-1])[-1] if found else None


def weight_of(kind: SiteKind) -> int:
    """A hex with the icons of a town and of a ruin has one site, which is the weightier."""
    return list(_SITES).index(kind)


def _roughness(terrain: Terrain) -> tuple[int, int]:
    """On the same ground, a GM's own terrain counts before a standard one."""
    rank = _ROUGHNESS.index(terrain.name) if terrain.name in STANDARD else len(_ROUGHNESS)
    return list(Ground).index(terrain.ground), rank


def _parts(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]+", text.casefold())
    return {form for each in words for form in _singulars(each)}


def _singulars(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)


def _last(table: dict[Meant, str], parts: set[str]) -> Meant | None:
    return next((meant for meant in reversed(table) if not parts.isdisjoint(table[meant].split())), None)
