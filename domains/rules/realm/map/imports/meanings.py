"""What a GM can say that a word means."""

import zlib
from collections.abc import Iterable

from domains.rules.realm.map.imports.vocabulary import Reading, Role, Word
from domains.rules.realm.map.terrains import STANDARD, Ground, Terrain
from domains.rules.realm.sites.state import SiteKind

#: Each makes the word a terrain of the GM's own.
NEW = {
    "new clear": Ground.CLEAR,
    "new rugged": Ground.RUGGED,
    "new difficult": Ground.DIFFICULT,
    "new impassable": Ground.NONE,
}
_COLOURS = {
    Ground.CLEAR: ("#e6d8ae", "#cfe0b0", "#e3cfb8"),
    Ground.RUGGED: ("#b9a6b8", "#a9b58c", "#c7a58a"),
    Ground.DIFFICULT: ("#8f7f9c", "#a3776a", "#7c8f86"),
    Ground.NONE: ("#5b5560", "#7a4a44", "#4f4a45"),
}


def own_terrain(text: str, ground: Ground, colour: str = "") -> Terrain:
    name = text.lower()
    return STANDARD.get(name) or Terrain(
        name, ground, colour or _COLOURS[ground][zlib.crc32(name.encode()) % 3]
    )


def terrain_name(word: Word) -> str:
    """Without the name of Worldographer's set of tiles."""
    return (word.text.removeprefix("Classic/").strip() or word.text).lower()


def meanings(word: Word, terrains: Iterable[Terrain]) -> dict[str, Reading]:
    """By the name that a GM gives each."""
    new = {name: Reading(own_terrain(terrain_name(word), ground)) for name, ground in NEW.items()}
    land = {each.name: Reading(each) for each in terrains} | new | {"no hex": Reading(hole=True)}
    sites = {kind.value: Reading(site=kind) for kind in SiteKind}
    ways, nothing = {"road": Reading(road=True), "river": Reading(river=True)}, {"nothing": Reading()}
    match word.role:
        case Role.TERRAIN:
            return land
        case Role.ICON:
            return land | sites | ways | nothing
        case Role.FEATURE:
            return sites | nothing
        case Role.LINE:
            return ways | nothing
