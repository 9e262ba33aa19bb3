"""The cells of an xlsx workbook as text, as its spreadsheet shows them.

openpyxl finds the sheets and the number formats. The cells are read here, since it takes five times as long
over them, and tells of hidden rows and merged cells only in a sheet that it holds whole.
"""

import io
import re
import warnings
from collections.abc import Iterator
from functools import cached_property, partial
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS
from openpyxl.xml.functions import fromstring

from domains.rules.base import limits
from domains.services.core.problems import TooLarge
from domains.services.spreadsheets.rows import MOST_COLUMNS, UNCALCULATED

_CHUNK = 1 << 16
_COIN, _DIGITS = r"[gsp]|[gsc]p|gold|guilders?|shillings?|pence", r"[ #0?.,]*[#0?]"
#: A number format such as 0"g" or "g"0, which says what the number counts.
_UNIT_FORMAT = re.compile(rf"(?i){_DIGITS} *({_COIN}|[km])\.? *| *({_COIN}):?{_DIGITS} *")
#: What a number format does not show: its padding, colours, locale and quoting.
_FORMAT_CODES = re.compile(r'[_*].|-\w+\]|\[[^$]*?\]|["\\[$\]]')

# openpyxl warns of every style and extension that it drops, and only the cells matter here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Tab(NamedTuple):
    """A sheet of cells."""

    title: str
    visible: bool
    #: Its file in the workbook.
    part: str


class Cells(NamedTuple):
    """A row."""

    number: int
    hidden: bool
    #: Those that are filled in, by their column from 1.
    texts: dict[int, str]


class _Format(NamedTuple):
    unit: str = ""
    date: bool = False
    duration: bool = False


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._book: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        if sum(part.file_size for part in self._book.archive.infolist()) > limits.UNPACKED_BYTES:
            raise TooLarge(f"A workbook may unpack to at most {limits.UNPACKED_BYTES // 1_000_000} MB.")
        self._book.read_manifest()
        self._book.read_workbook()
        self.tabs = [
            Tab(sheet.name, sheet.state == "visible", relation.target)
            for sheet, relation in self._book.parser.find_sheets()
            if relation.target in self._book.valid_files and "chartsheet" not in relation.Type
        ]

    def merged(self, tab: Tab) -> list[CellRange]:
        """They stand after all the cells, whose tags are passed over unread."""
        found: list[CellRange] = []

        def note(tag: str, attributes: dict[str, str]) -> None:
            if tag.rpartition(":")[2] == "mergeCell":
                found.append(CellRange(attributes["ref"]))

        parser, before = _parser(), b""
        for chunk in _chunks(self._book.archive.open(tab.part)):
            if b"mergeCell" in (before + chunk).replace(b"\0", b""):
                parser.StartElementHandler = note
            parser.Parse(before := chunk, not chunk)
        return found

    def rows(self, tab: Tab) -> Iterator[Cells]:
        """Those that the file has, which may be empty."""
        return _Scanner(self).scan(self._book.archive.open(tab.part))

    def shown(self, value: str, kind: str, style: str) -> str:
        """A cell's value, by its attributes ``t`` and ``s``."""
        match kind:
            case "s":
                return self._strings[int(value)]
            case "n":
                return self._number(value, self._formats.get(int(style or 0), _Format()))
            case "b":
                return str(bool(int(value)))
            case "d":
                return str(from_ISO8601(value))
        return value.strip()

    def _number(self, value: str, form: _Format) -> str:
        number = int(value) if value.strip("+- \n").isdecimal() else float(value)
        if form.date:
            try:
                return str(from_excel(number, self._book.wb.epoch, timedelta=form.duration))
            except (OverflowError, ValueError):
                return "#VALUE!"
        # A spreadsheet keeps 15 digits, and shows 2999.9999999999995 as 3000.
        number = float(f"{number:.15g}") if isinstance(number, float) else number
        return f"{int(number) if number % 1 == 0 else number}{form.unit}"

    @cached_property
    def _strings(self) -> list[str]:
        scanner = _Scanner(self)
        list(scanner.scan(self._book.archive.open(self._book.package.find(SHARED_STRINGS).PartName[1:])))
        return scanner.strings

    @cached_property
    def _formats(self) -> dict[int, _Format]:
        """By the number of a cell's style."""
        if ARC_STYLE not in self._book.valid_files:
            return {}
        styles: Any = Stylesheet.from_tree(fromstring(self._book.archive.read(ARC_STYLE)))
        codes = BUILTIN_FORMATS | styles.custom_formats
        return {at: _format(codes.get(it.numFmtId) or "General") for at, it in enumerate(styles.cellXfs.xf)}


def _format(code: str) -> _Format:
    unit = _UNIT_FORMAT.fullmatch(_FORMAT_CODES.sub("", code).partition(";")[0])
    return _Format(unit[1] or unit[2] if unit else "", is_date_format(code), is_timedelta_format(code))


class _Scanner:
    """Reads a sheet's rows, or the table of the strings that its cells share."""

    def __init__(self, book: Workbook) -> None:
        self.strings: list[str] = []
        self._book, self._ended = book, list[Cells]()
        self._row, self._column = Cells(0, False, {}), 0
        self._cell: dict[str, str] = {}
        self._pieces: list[str] = []
        self._formula = self._phonetic = False
        self._parser = _parser()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end

    def scan(self, xml: IO[bytes]) -> Iterator[Cells]:
        for chunk in _chunks(xml):
            self._parser.Parse(chunk, not chunk)
            yield from self._ended
            self._ended.clear()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2] if ":" in tag else tag:
            case "c":
                self._cell, self._pieces, self._formula = attributes, [], False
            case "v" | "t" if not self._phonetic:
                self._parser.CharacterDataHandler = self._pieces.append
            case "row":
                number = int(float(attributes.get("r", self._row.number + 1)))
                self._row, self._column = Cells(number, attributes.get("hidden") in ("1", "true"), {}), 0
            case "si" | "is":
                self._pieces = []
            case "f":
                self._formula = True
            case "rPh":
                self._phonetic = True

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2] if ":" in tag else tag:
            case "v" | "t":
                self._parser.CharacterDataHandler = None
            case "c":
                self._keep_cell()
            case "row":
                self._ended.append(self._row)
            case "si":
                self.strings.append("".join(self._pieces).replace("x005F_", "").strip())
            case "rPh":
                self._phonetic = False

    def _keep_cell(self) -> None:
        cell, value = self._cell, "".join(self._pieces)
        letters, kind = cell.get("r", "").rstrip("0123456789"), cell.get("t", "n")
        self._column = column_index_from_string(letters) if letters else self._column + 1
        if self._column > MOST_COLUMNS:
            return
        if value and (text := self._book.shown(value, kind, cell.get("s", ""))):
            self._row.texts[self._column] = text
        elif self._formula and kind == "n":
            # A formula that gives empty text is marked as text. One never worked out is not.
            self._row.texts[self._column] = UNCALCULATED


def _parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise ValueError("A DOCTYPE can declare entities.")

    parser = expat.ParserCreate()
    parser.buffer_text, parser.StartDoctypeDeclHandler = True, refuse
    return parser


def _chunks(xml: IO[bytes]) -> Iterator[bytes]:
    """The last is empty."""
    with xml:
        yield from iter(partial(xml.read, _CHUNK), b"")
    yield b""
