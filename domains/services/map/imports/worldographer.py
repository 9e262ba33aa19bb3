"""Reading a Worldographer file, of the 2017 or the 2025 release."""

import html
import math
import re
from functools import cache

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.grid import require_size
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.imports.vocabulary import Role, Word
from domains.services.map.imports.contents import (
    Contents,
    Feature,
    Format,
    Line,
    Writing,
    as_stored,
    one_line,
)
from domains.services.map.imports.xml_stream import Element, elements_of
from domains.services.spreadsheets.findings import quoted

#: Features, labels, notes and shapes together.
MOST_THINGS = 100_000
_ORIENTATIONS = {"COLUMNS": Orientation.FLAT, "ROWS": Orientation.POINTY}
_FEATURE, _LABEL, _NOTE = "map/features/feature", "map/labels/label", "map/notes/note"
_SHAPE, _TERRAINS, _COLUMN = "map/shapes/shape", "map/terrainmap", "map/tiles/tilerow"
_WITH_TEXT = {_TERRAINS, _COLUMN, _LABEL, f"{_FEATURE}/label", f"{_NOTE}/notetext"}
#: A hex is this wide and this high in the file's units, and the first one touches the map's corner.
_HEX = 300
_GM_ONLY_CELL = 3
_BREAK = re.compile(r"(?i)<(?:br|/p|/div|/li|/h\d|/tr)\b[^<>]*>")
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_DAMAGED = "This Worldographer file is damaged"


def read_worldographer(data: bytes) -> Contents:
    reader = _Reader()
    for element in elements_of(data, _WITH_TEXT):
        reader.take(element)
    if not reader.contents.hexes:
        raise Illegal(f"{_DAMAGED}: it has no hexes.")
    return reader.contents


class _Reader:
    def __init__(self) -> None:
        self.contents = Contents(Format.WORLDOGRAPHER)
        self._terrains: dict[str, str] = {}
        self._hidden_layers: set[str] = set()
        #: The world, a continent, a kingdom or a province. Only the first that has hexes is read.
        self._level: str | None = None
        self._columns = self._things = 0
        #: By the uuid that a note names as its parent. None for one that is left out.
        self._features: dict[str, Feature | None] = {}
        #: What lay inside the feature, label, note or shape that is about to end.
        self._points: list[Hex | None] = []
        self._inner = Writing("")

    def take(self, element: Element) -> None:
        path, attributes = element.path, element.attributes
        if path in (f"{_FEATURE}/location", f"{_LABEL}/location", f"{_SHAPE}/p"):
            self._points.append(self._place(attributes))
        elif path in (f"{_FEATURE}/label", f"{_NOTE}/notetext"):
            self._inner = Writing(element.text, self._gm_only(attributes))
        elif path in (_FEATURE, _LABEL, _NOTE, _SHAPE):
            self._thing(element)
        elif path == _TERRAINS:
            cells = [cell.strip() for cell in element.text.strip().split("\t")]
            self._terrains = dict(zip(cells[1::2], cells[::2], strict=False))
        elif path == "map/maplayer" and attributes.get("isVisible") == "false":
            self._hidden_layers.add(attributes.get("name", "")[: limits.NAME_LENGTH])
        elif path == _COLUMN and element.parent and self._level is None:
            self._column(element, element.parent)
        elif path == "map/tiles" and self._level is None:
            self._end_of_tiles(element)
        elif path == "map/extraTerrain/mapLayer/terrainAndLocation":
            name = quoted(attributes.get("name", ""))
            self.contents.findings.remark("Terrain on extra layers is left out", name)

    def _thing(self, element: Element) -> None:
        self._things += 1
        if self._things > MOST_THINGS:
            raise Illegal(f"A map’s file may have {MOST_THINGS:,} features, labels, notes and shapes.")
        readers = {_FEATURE: self._feature, _LABEL: self._label, _NOTE: self._note, _SHAPE: self._shape}
        readers[element.path](element)
        self._points, self._inner = [], Writing("")

    def _size(self, tiles: Element) -> tuple[int, int]:
        sides = [tiles.attributes.get(name, "") for name in ("tilesWide", "tilesHigh")]
        if not all(re.fullmatch("[0-9]{1,9}", side) for side in sides):
            raise Illegal(f"{_DAMAGED}: it does not say how wide and high it is.")
        columns, rows = map(int, sides)
        require_size(columns * rows, columns, rows)
        return columns, rows

    def _column(self, element: Element, tiles: Element) -> None:
        (columns, rows), self._columns = self._size(tiles), self._columns + 1
        lines = [line for line in element.text.split("\n") if line.strip()]
        if len(lines) != rows or self._columns > columns:
            raise Illegal(
                f"{_DAMAGED}: it says {columns} by {rows}, and column {self._columns} does not fit."
            )
        words: dict[str, tuple[Word]] = {}
        for row, line in enumerate(lines, 1):
            place, cells = Hex(self._columns, row), line.split(maxsplit=_GM_ONLY_CELL + 1)
            if cells[0] not in words:
                name = self._terrains.get(cells[0], f"terrain {cells[0]}")
                words[cells[0]] = (self.contents.word(name, Role.TERRAIN),)
            self.contents.put(place, words[cells[0]])
            if cells[_GM_ONLY_CELL : _GM_ONLY_CELL + 1] == ["1"]:
                self.contents.gm_only.add(place)

    def _end_of_tiles(self, tiles: Element) -> None:
        if self._columns != (columns := self._size(tiles)[0]):
            raise Illegal(f"{_DAMAGED}: it has {self._columns} of its {columns} columns.")
        named = tiles.parent.attributes.get("hexOrientation", "") if tiles.parent else ""
        if named not in _ORIENTATIONS:
            raise Illegal(f"Only a map of hexes can be imported, and this one’s grid is {quoted(named)}.")
        self.contents.orientation = _ORIENTATIONS[named]
        self._level = tiles.attributes.get("viewLevel", "")

    def _place(self, attributes: dict[str, str]) -> Hex | None:
        """None if it is placed on another level, which has another scale."""
        if self._level is None:
            raise Illegal(f"{_DAMAGED}: something is placed on it before it has any hexes.")
        if attributes.get("viewLevel", self._level) != self._level:
            return None
        orientation, (x, y) = self.contents.orientation, (_coordinate(attributes, name) for name in "xy")
        left, top, wide, high = _first_hex(orientation)
        return orientation.at(left + (x / _HEX - 0.5) * wide, top + (y / _HEX - 0.5) * high)

    def _gm_only(self, attributes: dict[str, str], unless_said: str = "false") -> bool:
        """What lies on a layer that is switched off is not shown to players either."""
        marked = attributes.get("isGMOnly", unless_said).strip().lower() not in ("false", "0")
        return marked or attributes.get("mapLayer", "\0")[: limits.NAME_LENGTH] in self._hidden_layers

    def _on_this_level(self, place: Hex | None, what: str) -> Hex | None:
        if place is None:
            self.contents.findings.remark("These are placed on another level, and are left out", quoted(what))
        return place

    def _feature(self, element: Element) -> None:
        kind, gm_only, feature = element.attributes.get("type", ""), self._gm_only(element.attributes), None
        uuid = one_line(element.attributes.get("uuid", "")[: limits.NAME_LENGTH])
        if place := self._on_this_level(next(iter(self._points), None), kind):
            label = Writing(one_line(self._inner.text), gm_only or self._inner.gm_only)
            feature = Feature(place, self.contents.word(kind, Role.FEATURE), gm_only, label, uuid)
            self.contents.features.append(feature)
        if uuid:
            self._features[uuid] = feature

    def _label(self, element: Element) -> None:
        text = one_line(element.text)
        if text and (place := self._on_this_level(next(iter(self._points), None), text)):
            self.contents.labels.setdefault(place, []).append(
                Writing(text, self._gm_only(element.attributes))
            )

    def _note(self, element: Element) -> None:
        """The 2017 release does not say whether a note is GM-only, so there it is."""
        attributes, gm_only = element.attributes, self._gm_only(element.attributes, unless_said="true")
        title, parent = attributes.get("title", ""), attributes.get("parent", "")[: limits.NAME_LENGTH]
        text = as_stored(f"{title[: limits.NAME_LENGTH]}\n{_unmarked(self._inner.text)}")
        if feature := self._features.get(parent):
            feature.notes.append(Writing(text, gm_only or feature.gm_only))
        elif place := self._on_this_level(self._place(_with_key(attributes)), title):
            self.contents.notes.setdefault(place, []).append(
                Writing(text, gm_only or parent in self._features)
            )

    def _shape(self, element: Element) -> None:
        """A shape does not say what it is. Its tags or its texture may, and else it goes by its colour."""
        attributes, orientation = element.attributes, self.contents.orientation
        points = [each for each in self._points if each]
        if attributes.get("type") != "Path" or not points:
            return
        name = attributes.get("tags", "").strip() or attributes.get("strokeTexture", "").removesuffix("null")
        word = self.contents.word(name[: limits.NAME_LENGTH] or _colour(attributes), Role.LINE)
        if self._on_this_level(
            points[0] if attributes.get("currentShapeViewLevel", self._level) == self._level else None,
            word.text,
        ):
            self.contents.allow_line(points)
            self.contents.lines.append(Line(word, orientation.through(points), self._gm_only(attributes)))


@cache
def _first_hex(orientation: Orientation) -> tuple[float, ...]:
    """The centre of 0101, its width and its height, in our own units."""
    return *orientation.centre((1, 1)), *(2 * max(each) for each in zip(*orientation.corners(), strict=True))


def _coordinate(attributes: dict[str, str], name: str) -> float:
    try:
        number = float(attributes.get(name, ""))
    except ValueError:
        number = math.nan
    if not abs(number) < 10 * _HEX * limits.HEX_NUMBER:
        raise Illegal(f"{_DAMAGED}: something is placed at {name} = {quoted(attributes.get(name, ''))}.")
    return number


def _with_key(attributes: dict[str, str]) -> dict[str, str]:
    """A note may have its place only in its key, as WORLD,375.0,600.0."""
    parts = attributes.get("key", "").split(",", 3)
    return (
        dict(zip(("viewLevel", "x", "y"), parts, strict=True)) | attributes if len(parts) == 3 else attributes
    )


def _colour(attributes: dict[str, str]) -> str:
    shares = re.findall(r"[01]\.[0-9]{1,3}", attributes.get("strokeColor", "")[:100])[:3]
    return (
        "#" + "".join(f"{min(round(float(each) * 255), 255):02x}" for each in shares) if shares else "plain"
    )


def _unmarked(page: str) -> str:
    """The words of a note, which is a small HTML page."""
    body = page.rpartition("</head>")[2]
    lines = html.unescape(_TAG.sub("", _BREAK.sub("\n", body))[: 2 * limits.NOTE_LENGTH]).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
