"""A CSV or xlsx file as rows of text, as its spreadsheet shows them."""

import csv
import io
import json
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.services.core.problems import TooLarge
from domains.services.roster.columns import are_headings, letters
from domains.services.roster.findings import Place, quoted

#: Of all sheets together. Empty rows count, since each takes time to pass.
MOST_ROWS = 2_000_000
MOST_COLUMNS = 100
#: Stands for a formula whose result the workbook does not hold.
UNCALCULATED = "(a formula)"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it from your spreadsheet as xlsx or as CSV UTF-8, without a password."
_COIN, _DIGITS = r"[gsp]|[gsc]p|gold|guilders?|shillings?|pence", r"[ #0?.,]*[#0?]"
#: A number format such as 0"g" or "g"0, which says what the number counts.
_UNIT_FORMAT = re.compile(rf"(?i){_DIGITS} *({_COIN}|[km])\.? *| *({_COIN}):?{_DIGITS} *")
#: What a number format does not show: its padding, colours, locale and quoting.
_FORMAT_CODES = re.compile(r'[_*].|-\w+\]|\[[^$]*?\]|["\\[$\]]')

Recogniser = Callable[[Sequence[str]], bool]

# openpyxl warns of every style and extension that it drops, and only the cells matter here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Corner(NamedTuple):
    """Where a merged cell begins."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{letters(self.column - 1)}{self.row}"


class Row(NamedTuple):
    place: Place
    cells: list[str]
    #: What parts the cells in a CSV file. Empty in a workbook.
    separator: str = ""
    hidden: bool = False
    #: By position, the merged cell that each is part of.
    merged: Mapping[int, Corner] = {}


def rows_of(data: bytes, sheet: str | None, headings: Recogniser = are_headings) -> Iterator[Row]:
    """Every row that holds anything. Of a workbook, every visible sheet's, or the named one's.

    A CSV file's separator is the one that gives it a row of ``headings``.
    """
    require_upload(data)
    if data.startswith(_OLD_EXCEL):
        raise Illegal(f"This is an old xls workbook, or one with a password. {_SAVE_AGAIN}")
    rows = _workbook_rows(data, sheet) if data.startswith(_ZIP) else _csv_rows(data, headings)
    return (row for row in rows if any(row.cells))


def require_upload(data: bytes) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise TooLarge(f"An uploaded file may be at most {limits.UPLOAD_BYTES // 1_000_000} MB.")
    if not data:
        raise Illegal("The file is empty.")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def decoded(data: bytes) -> str:
    """Only Unicode: a few names are too little to tell one Windows code page from another."""
    return data.decode(json.detect_encoding(data))


def _csv_rows(data: bytes, headings: Recogniser) -> Iterator[Row]:
    try:
        text = decoded(data)
    except UnicodeDecodeError:
        raise Illegal(f"This file is neither UTF-8 text nor an xlsx workbook. {_SAVE_AGAIN}") from None
    top = text[:100_000]
    separator = max(",;\t|", key=lambda each: (any(map(headings, _split(top, each))), top.count(each)))
    number = 0
    try:
        for number, cells in enumerate(_split(text, separator, strict=True), 1):
            yield Row(Place("", number), [cell.strip() for cell in cells], separator)
    except csv.Error as error:
        cause = 'A cell opens with a quotation mark (") and does not end with one. Close it, or remove it.'
        if "field limit" in str(error):
            cause = (
                f"A cell has over {csv.field_size_limit():,} characters, or a quotation mark is not closed."
            )
        raise Illegal(f"In row {number + 1}: {cause}") from None


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


class _Marks:
    """What openpyxl tells only of a sheet that it holds whole, which can take gigabytes."""

    def __init__(self, xml: IO[bytes]) -> None:
        self.hidden: set[int] = set()
        self.formulas: set[str] = set()
        #: Ranges such as B2:B3.
        self.merged: list[str] = []
        self._row, self._cell = 0, ""
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._note
        parser.ParseFile(xml)

    def _note(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._cell = attributes.get("r", "")
            case "f":
                self.formulas.add(self._cell)
            case "row":
                self._row = int(attributes.get("r", self._row + 1))
                if attributes.get("hidden") in ("1", "true"):
                    self.hidden.add(self._row)
            case "mergeCell":
                self.merged.append(attributes["ref"])


def _workbook_rows(data: bytes, only: str | None) -> Iterator[Row]:
    from openpyxl.reader.excel import ExcelReader

    try:
        book: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        if sum(part.file_size for part in book.archive.infolist()) > limits.UNPACKED_BYTES:
            raise TooLarge(f"A workbook may unpack to at most {limits.UNPACKED_BYTES // 1_000_000} MB.")
        book.read()
        parts = {sheet.name: relation.target for sheet, relation in book.parser.find_sheets()}
        sheets, passed = _chosen(book.wb.worksheets, only), 0
        for sheet in sheets:
            marks = _Marks(book.archive.open(parts[sheet.title]))
            for number, (cells, merged) in enumerate(_texts(sheet, marks), 1):
                if (passed := passed + 1) > MOST_ROWS:
                    raise TooLarge(f"A workbook may have at most {MOST_ROWS:,} rows.")
                place = Place(sheet.title * (len(sheets) > 1), number)
                yield Row(place, cells, "", number in marks.hidden, merged)
    except (Illegal, TooLarge):
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged file fails in whichever parser meets the damage.
        raise Illegal(f"This file is damaged, or is not an xlsx workbook. {_SAVE_AGAIN}") from error


def _chosen(sheets: list[Any], only: str | None) -> list[Any]:
    if only is None:
        return [each for each in sheets if each.sheet_state == "visible"]
    if named := [each for each in sheets if each.title.casefold() == only.casefold()]:
        return named
    raise Illegal(f"There is no sheet {quoted(only)}. Choose from: {', '.join(s.title for s in sheets)}.")


def _texts(sheet: Any, marks: _Marks) -> Iterator[tuple[list[str], dict[int, Corner]]]:
    from openpyxl.cell.read_only import EMPTY_CELL
    from openpyxl.worksheet.cell_range import CellRange

    starting = defaultdict(list)
    for merged in map(CellRange, marks.merged):
        starting[merged.min_row].append(merged)
    #: By column, the last row of its merged cell, and that cell's text and corner.
    held: dict[int, tuple[int, str, Corner]] = {}
    # The size that a sheet declares is often wrong, so the bounds are our own.
    for number, row in enumerate(sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS), 1):
        texts = {cell.column: text for cell in row if cell is not EMPTY_CELL and (text := _text(cell, marks))}
        for merged in starting.get(number, ()):
            columns = range(merged.min_col, min(merged.max_col, MOST_COLUMNS) + 1)
            corner = Corner(number, merged.min_col)
            held |= dict.fromkeys(columns, (merged.max_row, texts.get(merged.min_col, ""), corner))
        corners: dict[int, Corner] = {}
        # A row with nothing of its own is only the lower part of the row above.
        for column, (last, text, corner) in held.items() if texts else ():
            if number <= last:
                texts[column], corners[column - 1] = text, corner
        yield [texts.get(column + 1, "") for column in range(max(texts, default=0))], corners


def _text(cell: Any, marks: _Marks) -> str:
    if cell.value is None:
        # A formula that gives empty text is marked as text. One never worked out is not.
        return UNCALCULATED * (cell.data_type == "n" and cell.coordinate in marks.formulas)
    if cell.data_type != "n":
        return str(cell.value).strip()
    # A spreadsheet keeps 15 digits, and shows 2999.9999999999995 as 3000.
    number = float(f"{cell.value:.15g}") if isinstance(cell.value, float) else cell.value
    unit = _UNIT_FORMAT.fullmatch(_FORMAT_CODES.sub("", cell.number_format).partition(";")[0])
    return f"{int(number) if number % 1 == 0 else number}{unit[1] or unit[2] if unit else ''}"
