"""What is written and marked on the hexes of a drawing."""

from collections import defaultdict
from collections.abc import Iterator

from domains.rules.realm.map.hexes import Hex
from domains.services.map.pictures.figures import CREAM, OWN, Figure, Layer, oval
from domains.services.map.pictures.lettering import Room
from domains.services.map.pictures.look import LABELS
from domains.services.map.pictures.scene import Scene
from domains.services.map.pictures.sheet import Box, Projection, Stamps, Thing, Words
from domains.services.map.stamps import stamps_of

#: With more domains than this, each is a dot in its colour.
MOST_ARMS = 600
#: The most names that are looked at, and so the most that are written.
MOST_NAMES = 3_000
MOST_NUMBERS = 5_000
#: Pixels to a figure's unit. On a large map, marks and names stay readable as the hexes shrink.
_SMALLEST_UNIT, _USUAL_UNIT = 0.3, 0.5
_SMALLEST_NUMBER = 8
_DOT: Figure = (Layer(oval(0, 40), OWN, CREAM, 14),)
#: How far from its centre a name keeps clear of a mark, in a figure's units.
_MARK = 34


def annotations(scene: Scene, projection: Projection, frame: Box) -> Iterator[Thing]:
    room, true_unit = Room(frame), projection.scale[1]
    unit = max(true_unit, _SMALLEST_UNIT, min(_USUAL_UNIT, (frame.right - frame.left) / 6_000))
    domains = [mark for mark in scene.marks_drawn if mark.kind == "domain"]
    dotted = domains if len(domains) > MOST_ARMS else []
    # A crowd of enlarged marks would hide the map.
    mark_unit = true_unit if len(scene.marks_drawn) > MOST_ARMS else unit
    groups: dict[tuple[bool, Figure, float, str, float], list[tuple[int, int]]] = defaultdict(list)
    names = [("domain", mark.name, mark.hex) for mark in dotted]
    for mark in dotted:
        groups[False, _DOT, true_unit, scene.shades.of(mark.id), 1].append(_centre(projection, mark.hex))
    stamped = (mark for mark in scene.marks_drawn if not (dotted and mark.kind == "domain"))
    for stamp in stamps_of(stamped, scene.shades):
        (x, y), aside, size = (
            _centre(projection, stamp.mark.hex),
            stamp.at * mark_unit,
            stamp.size * mark_unit,
        )
        x, y, reach = x + round(aside.real), y + round(aside.imag), round(_MARK * size)
        groups[stamp.mark.kind != "siege", stamp.figure, size, stamp.colour, stamp.alpha].append((x, y))
        if mark_unit == unit:
            room.take(Box(x - reach, y - reach, x + reach, y + reach))
        if stamp.lettering:
            names.append((stamp.lettering, stamp.mark.name, stamp.mark.hex))
    written = {(name, place) for _, name, place in names}
    names += [
        ("hex", name, place)
        for place, name in sorted(scene.names.items())
        if name and scene.holds(place) and (name, place) not in written
    ]
    labels = [
        room.write(name, *_centre(projection, place), LABELS[lettering], unit)
        for lettering, name, place in _spread(names)
    ]
    yield from _numbers(scene, projection, room)
    # Sieges lie lowest, and the smaller marks of a hex on top.
    for (_, figure, size, colour, alpha), places in sorted(
        groups.items(), key=lambda each: (each[0][0], -each[0][2])
    ):
        yield Stamps(figure, (size, size), places, colour, alpha)
    yield from filter(None, labels)


def _centre(projection: Projection, place: Hex) -> tuple[int, int]:
    x, y = projection.centre(place)
    return int(x), int(y)


def _spread(names: list[tuple[str, str, Hex]]) -> list[tuple[str, str, Hex]]:
    """The weightier kinds first. Of a kind that has too many, some from all over the map."""
    chosen: list[tuple[str, str, Hex]] = []
    for lettering in LABELS:
        alike, left = [each for each in names if each[0] == lettering], MOST_NAMES - len(chosen)
        if alike and left:
            chosen += alike[:: -(-len(alike) // left)]
    return chosen


def _numbers(scene: Scene, projection: Projection, room: Room) -> Iterator[Words]:
    lettering, unit = LABELS["number"], projection.scale[1]
    size, (columns, rows) = round(lettering.size * unit), scene.hexes
    if not scene.numbered or size < _SMALLEST_NUMBER or len(columns) > MOST_NUMBERS:
        return
    for place in map(Hex, columns.tolist(), rows.tolist()):
        x, y = _centre(projection, place)
        y += round(lettering.below * unit + size * 0.3)
        if room.is_free(Box(x - size, y - size // 2, x + size, y)):
            yield Words(place.name, x, y, lettering.family, lettering.weight, size, lettering.colour)
