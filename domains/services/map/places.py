"""The places that a member can name on their map, and what its page says beside the drawing."""

from contextlib import suppress
from dataclasses import dataclass

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import excerpt
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.known import KnownMap
from domains.rules.realm.map.lands import Placed
from domains.rules.realm.map.terrains import Terrain
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.map.chart import ChartSources
from domains.services.map.known import has_map, known_map
from domains.services.map.mark_sources import marks_of
from domains.services.map.marks import Mark
from domains.services.map.strokes import own_latest_stroke

MOST_LISTED = 12


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    hex: Hex


@dataclass(frozen=True, slots=True)
class MapSummary:
    #: The chart's.
    version: str
    hexes: int
    hex_miles: int
    fog: str
    terrains: tuple[Terrain, ...]
    #: By id.
    domains: dict[str, Placed]
    #: The first few, and how many there are.
    places: list[Place]
    place_count: int
    #: For a GM: whether anything waits to be placed, and the stroke that they would take back.
    unplaced: bool
    stroke_id: str | None


def _places(seat: Seat, known: KnownMap, marks: list[Mark]) -> list[Place]:
    """The member's own domains, other domains, sites, and named hexes."""
    named = (mark for mark in marks if mark.kind in ("domain", "site"))
    ranked = sorted(named, key=lambda it: (it.id not in seat.member.ruled, it.kind, it.name.casefold()))
    hexes = (Place(text.name, place) for place, text in known.texts.items() if text.name)
    return list(dict.fromkeys([*(Place(each.name, each.hex) for each in ranked), *hexes]))


@campaign_query(Who.MEMBER)
def summarise_map(seat: Seat) -> MapSummary:
    sources, rules = ChartSources.of(seat), seat.rules.realm
    known, places = sources.known, _places(seat, sources.known, sources.marks)
    return MapSummary(
        version=sources.version,
        hexes=known.grid.count,
        hex_miles=rules.hex_miles,
        fog=rules.fog,
        terrains=known.grid.terrains,
        domains={each.id: each for each in known.domains},
        places=places[:MOST_LISTED],
        place_count=len(places),
        unplaced=bool(sources.unplaced),
        stroke_id=own_latest_stroke(seat) if seat.member.gm else None,
    )


@campaign_query(Who.MEMBER)
def find_place(seat: Seat, words: str) -> Hex:
    """By a hex's number, which may follow a name and a comma, or else by the best match among names."""
    with suppress(Illegal):
        return Hex.named(words.rpartition(",")[2])
    known, sought = known_map(seat), words.strip().casefold()
    matches = [it for it in _places(seat, known, marks_of(seat, known)) if sought in it.name.casefold()]
    if not matches:
        raise Illegal(
            f"No place on your map is called “{excerpt(words, 60)}”. Give a name, or a hex such as 0305."
        )
    return min(
        matches, key=lambda it: (it.name.casefold() != sought, it.name.casefold().find(sought) > 0)
    ).hex


map_exists = campaign_query(Who.MEMBER)(has_map)
latest_stroke = campaign_query(Who.GM)(own_latest_stroke)
