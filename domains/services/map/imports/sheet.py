"""Reading a CSV or xlsx file with a row for each hex."""

import re
from collections.abc import Iterable, Sequence

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.imports.meanings import own_terrain
from domains.rules.realm.map.imports.vocabulary import Role, Word, read
from domains.rules.realm.map.terrains import STANDARD, Ground
from domains.services.core.csv_export import from_text
from domains.services.map.imports.contents import Contents, Format, TooMuch, Writing, as_stored, one_line
from domains.services.spreadsheets.findings import Place, quoted
from domains.services.spreadsheets.rows import MOST_COLUMNS, UNCALCULATED, Row, letters
from domains.services.spreadsheets.words import plain, read_yes

#: What a GM keeps beside a hex is taken to be the GMs', unless its heading says that it is public.
_HEADINGS = {
    "hex": "hex, hexes, hex number, hex no, hex id, coordinates, coords",
    "column": "column, col, x",
    "row": "row, y",
    "terrain": "terrain, terrain type, biome",
    "ground": "ground",
    "colour": "colour, color",
    "road": "road, roads, has road",
    "river": "river, rivers, has river",
    "orientation": "orientation",
    "name": "name, hex name, label",
    "text": "text, public text, player text, players text",
    "gm_text": "gm text, gms text, gm s text, gm notes, gm note, gms notes, notes, note, description",
    "rumour": "rumour, rumor, rumours, rumors",
    "gm_only": "gm only, hidden, secret",
}
_BY_HEADING = {heading: name for name, headings in _HEADINGS.items() for heading in headings.split(", ")}
#: Our own map.csv has these, and they follow from play.
_ONLY_EXPORTED = ("players know", "lands of")
_TEXTS = ("name", "text", "gm_text", "rumour")
_NUMBER = r"(-?[0-9]{1,9})"
_PAIR = re.compile(rf"{_NUMBER} *[.,] *{_NUMBER}|(-?[0-9]{{2}})(-?[0-9]{{2}})")
NO_HEADINGS = "No row has the headings Hex and Terrain."


def are_headings(cells: Sequence[str]) -> bool:
    found = {_BY_HEADING.get(plain(cell[:40])) for cell in cells[:MOST_COLUMNS]}
    return "terrain" in found and ("hex" in found or found >= {"column", "row"})


def read_sheet(rows: Iterable[Row]) -> Contents:
    reader = _Reader()
    for row in rows:
        reader.take(row)
    reader.contents.findings.refuse_any()
    if not reader.columns:
        raise Illegal(NO_HEADINGS)
    if not reader.contents.hexes:
        raise Illegal("The sheet has no hex under its headings.")
    return reader.contents


class _Reader:
    def __init__(self) -> None:
        self.contents = Contents(Format.SHEET)
        self._findings = self.contents.findings
        #: By what it holds, the positions of a column. Only the GMs' text may have several.
        self.columns: dict[str, list[int]] = {}
        self._headings: Row | None = None
        self._places: dict[Hex, Place] = {}
        self._orientation: Orientation | None = None
        self._passed = 0

    def take(self, row: Row) -> None:
        if self._headings and self._headings.place.sheet != row.place.sheet:
            self._headings = None
        if self._headings is None:
            self._look_for_headings(row)
        elif row.cells == self._headings.cells:
            self._pass_over("These rows repeat the headings", row)
        elif row.separator and any(row.cells[len(self._headings.cells) :]):
            cause = f"A cell has no heading. Put any text that has “{row.separator}” in quotation marks."
            self._findings.fault(row.place, cause)
        else:
            try:
                self._read(row)
            except TooMuch:
                raise
            except Illegal as refusal:
                self._findings.fault(row.place, str(refusal))

    def _pass_over(self, why: str, row: Row) -> None:
        self._passed += 1
        self._findings.remark(why, row.place)
        if self._passed > 100_000:
            raise TooMuch("Over 100,000 rows hold no hex." if self.columns else NO_HEADINGS)

    def _look_for_headings(self, row: Row) -> None:
        if not are_headings(row.cells):
            self._pass_over("These are under no headings, and are not read", row)
            return
        self._headings, self.columns = row, {}
        for position, heading in enumerate(row.cells[:MOST_COLUMNS]):
            name = _BY_HEADING.get(plain(heading[:40]))
            if name in self.columns and name != "gm_text":
                cause = f"{quoted(heading)} says the same as column {letters(self.columns[name][0])}."
                self._findings.fault(row.place, f"{cause} Remove one of them.", letters(position))
            elif name:
                self.columns.setdefault(name, []).append(position)
            elif heading and plain(heading) not in _ONLY_EXPORTED:
                self._findings.remark("These columns are not read", f"{letters(position)} {quoted(heading)}")

    def _read(self, row: Row) -> None:
        cells, contents = self._cells(row), self.contents
        if not cells or row.cells[0].startswith("```"):
            self._pass_over("These rows hold no hex", row)
            return
        if UNCALCULATED in cells.values():
            raise Illegal("A formula has no result. Open the file in your spreadsheet, and save it again.")
        place = self._hex(cells)
        if (first := self._places.setdefault(place, row.place)) != row.place:
            raise Illegal(f"Hex {place} is in {first} already. Give each hex one row.")
        word = contents.word(cells.get("terrain", "").lower(), Role.TERRAIN)
        contents.put(place, (word,))
        for name, hexes in (("road", contents.roads), ("river", contents.rivers)):
            if name in cells and self._has_way(cells[name], name):
                hexes.add(place)
        if "ground" in cells and word.text not in STANDARD and word not in contents.terrains:
            self._define(word, cells)
        if "orientation" in cells:
            self._orient(cells["orientation"])
        self._keep_texts(place, cells)

    def _cells(self, row: Row) -> dict[str, str]:
        """Those that are filled in."""
        cells: dict[str, str] = {}
        for name, positions in self.columns.items():
            for at in positions:
                if at < len(row.cells) and (text := from_text(row.cells[at])):
                    cells[name] = f"{cells[name]}\n\n{text}" if name in cells else text
        return cells

    def _hex(self, cells: dict[str, str]) -> Hex:
        """A spreadsheet takes a hex for a number, and drops its zeros: 0305 becomes 305, and 100.10 100.1."""
        text = cells.get("hex", "").lstrip("'#")
        if not text.isdigit() and "column" in cells and "row" in cells:
            text = f"{cells['column']}.{cells['row']:0>2}"
        elif re.fullmatch(r"[0-9]{3,}[.,][1-9]", text):
            raise Illegal(
                f"{quoted(text)} may have lost a zero at its end. "
                "Format the hexes as text, or give them in two columns headed Column and Row."
            )
        elif re.fullmatch("[0-9]{1,3}", text):
            if len(text) < 3:
                self._findings.remark("These are read as hexes of column 00", f"{text} as {text:0>4}")
            text = text.zfill(4)
        if not (found := _PAIR.fullmatch(text)):
            named = f"{quoted(text)} is not a hex" if text else "The hex is missing"
            raise Illegal(f"{named}. Give its column and row, as in 0305, or 100.05 past 99.")
        return Hex(int(found[1] or found[3]), int(found[2] or found[4]))

    def _has_way(self, text: str, name: str) -> bool:
        try:
            return text.lower() not in ("-", "–", "—", "none") and read_yes(text)
        except Illegal as refusal:
            if getattr(read(Word(text[:100], Role.LINE)), name):
                return True
            raise Illegal(f"Is there a {name}? {refusal}") from None

    def _define(self, word: Word, cells: dict[str, str]) -> None:
        """With a ground, a terrain is the GM's own, unless it is only another word for a standard one."""
        ground, colour = cells["ground"].lower(), cells.get("colour", "").lower()
        if ground not in list(Ground):
            raise Illegal(f"{quoted(ground)} is no ground. Choose from: {', '.join(Ground)}.")
        if colour and not re.fullmatch("#[0-9a-f]{6}", colour):
            raise Illegal(f"{quoted(colour)} is no colour. Give one such as #8fae6b.")
        usual = read(word)
        if "terrain" in cells and (
            colour or not (usual.known and usual.terrain and usual.terrain.ground == ground)
        ):
            self.contents.terrains[word] = own_terrain(word.text, Ground(ground), colour)

    def _orient(self, text: str) -> None:
        named = plain(text).partition(" ")[0]
        if named not in list(Orientation) or (self._orientation or named) != named:
            raise Illegal(f"The orientation is {quoted(text)}. It must be flat in every row, or else pointy.")
        self._orientation = self.contents.orientation = Orientation(named)

    def _keep_texts(self, place: Hex, cells: dict[str, str]) -> None:
        """Under Secret may stand a yes, for the row's name and text, or the secret itself."""
        texts = {
            name: (one_line if name == "name" else as_stored)(cells[name]) for name in _TEXTS if name in cells
        }
        if "gm_only" in cells:
            try:
                secrets = [texts.pop(name, "") for name in ("name", "text") if read_yes(cells["gm_only"])]
            except Illegal:
                secrets = [as_stored(cells["gm_only"])]
            self.contents.notes[place] = [Writing(text, gm_only=True) for text in secrets if text]
        if texts:
            self.contents.texts[place] = texts
