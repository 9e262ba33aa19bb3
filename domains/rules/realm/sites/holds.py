"""Where a new hold may stand."""

from collections.abc import Collection

from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownMap
from domains.rules.realm.map.lands import LANDLESS, NO_OWNER, lands_on
from domains.rules.realm.map.terrains import Ground


def obstacle(known: KnownMap, place: Hex, own: Collection[str]) -> str:
    """Why the ruler of these domains cannot found one there, by this map. Hidden domains do not count."""
    terrain = known.grid.terrain_at(place)
    if not (terrain and known.explored(place)):
        return f"Hex {place} is not an explored hex of the map."
    if terrain.ground is Ground.NONE:
        return f"Hex {place} is {terrain.name}, where nobody can build."
    plain = [it for it in known.domains if not it.hidden and it.status not in LANDLESS]
    if there := next((it for it in plain if it.hex == place), None):
        return f"{there.name} stands in hex {place}."
    owner = int(lands_on(known.grid, plain)[known.grid.cell(place)])
    if owner != NO_OWNER and plain[owner].id not in own:
        return f"Hex {place} lies in the lands of {plain[owner].name}."
    return ""
