"""The cells of an xlsx workbook as text, as its spreadsheet shows them."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import column_index_from_string
from openpyxl.worksheet.cell_range import CellRange

from domains.rules.base import limits
from domains.services.core.problems import TooLarge
from domains.services.spreadsheets.rows import MOST_COLUMNS, MOST_ROWS, UNCALCULATED

_COIN, _DIGITS = r"[gsp]|[gsc]p|gold|guilders?|shillings?|pence", r"[ #0?.,]*[#0?]"
#: A number format such as 0"g" or "g"0, which says what the number counts.
_UNIT_FORMAT = re.compile(rf"(?i){_DIGITS} *({_COIN}|[km])\.? *| *({_COIN}):?{_DIGITS} *")
#: What a number format does not show: its padding, colours, locale and quoting.
_FORMAT_CODES = re.compile(r'[_*].|-\w+\]|\[[^$]*?\]|["\\[$\]]')

# openpyxl warns of every style and extension that it drops, and only the cells matter here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Marks:
    """What openpyxl tells only of a sheet that it holds whole, which can take gigabytes."""

    def __init__(self, xml: IO[bytes]) -> None:
        self.hidden: set[int] = set()
        self.formulas: set[str] = set()
        self.merged: list[CellRange] = []
        #: The size that a sheet declares is often wrong, so its columns are counted.
        self.width = 1
        self._row, self._column, self._cell = 0, 0, ""
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._note
        parser.ParseFile(xml)

    def _note(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._cell = attributes.get("r", "")
                letters = self._cell.rstrip("0123456789")
                self._column = column_index_from_string(letters) if letters else self._column + 1
                self.width = max(self.width, self._column)
            case "f":
                self.formulas.add(self._cell)
            case "row":
                self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
                if attributes.get("hidden") in ("1", "true"):
                    self.hidden.add(self._row)
            case "mergeCell":
                self.merged.append(CellRange(attributes["ref"]))


class Tab(NamedTuple):
    """A sheet of cells."""

    title: str
    visible: bool
    #: Its file in the workbook.
    part: str


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._book: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        if sum(part.file_size for part in self._book.archive.infolist()) > limits.UNPACKED_BYTES:
            raise TooLarge(f"A workbook may unpack to at most {limits.UNPACKED_BYTES // 1_000_000} MB.")
        self._book.read()
        parts = {sheet.name: relation.target for sheet, relation in self._book.parser.find_sheets()}
        sheets = self._book.wb.worksheets
        self.tabs = [Tab(it.title, it.sheet_state == "visible", parts[it.title]) for it in sheets]

    def marks(self, tab: Tab) -> Marks:
        return Marks(self._book.archive.open(tab.part))

    def rows(self, tab: Tab, marks: Marks) -> Iterator[dict[int, str]]:
        """Every row from the first: the cells that are filled in, by their column from 1."""
        sheet = self._book.wb[tab.title]
        for row in sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=min(marks.width, MOST_COLUMNS)):
            yield {it.column: text for it in row if it is not EMPTY_CELL and (text := _text(it, marks))}


def _text(cell: Any, marks: Marks) -> str:
    value = cell.value
    if value is None:
        # A formula that gives empty text is marked as text. One never worked out is not.
        return UNCALCULATED * (cell.data_type == "n" and cell.coordinate in marks.formulas)
    if cell.data_type != "n":
        return str(value).strip()
    # A spreadsheet keeps 15 digits, and shows 2999.9999999999995 as 3000.
    number = float(f"{value:.15g}") if isinstance(value, float) else value
    return f"{int(number) if number % 1 == 0 else number}{_unit_of(cell.number_format)}"


@lru_cache(64)
def _unit_of(number_format: str) -> str:
    unit = _UNIT_FORMAT.fullmatch(_FORMAT_CODES.sub("", number_format).partition(";")[0])
    return unit[1] or unit[2] if unit else ""
