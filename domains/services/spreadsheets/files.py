"""A CSV or xlsx file as rows of text, as its spreadsheet shows them."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.services.core.problems import TooLarge
from domains.services.spreadsheets.findings import Place, quoted
from domains.services.spreadsheets.rows import MOST_COLUMNS, MOST_ROWS, Corner, Row

if TYPE_CHECKING:
    from domains.services.spreadsheets.xlsx import Tab, Workbook

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it from your spreadsheet as xlsx or as CSV UTF-8, without a password."

Recogniser = Callable[[Sequence[str]], bool]


def rows_of(data: bytes, sheet: str | None, headings: Recogniser) -> Iterator[Row]:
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


def _workbook_rows(data: bytes, only: str | None) -> Iterator[Row]:
    # openpyxl is slow to import.
    from domains.services.spreadsheets.xlsx import Workbook

    try:
        book = Workbook(data)
        tabs, passed = _chosen(book.tabs, only), 0
        for tab in tabs:
            for row in _filled_in(book, tab, tab.title * (len(tabs) > 1)):
                if (passed := passed + 1) > MOST_ROWS:
                    raise TooLarge(f"A workbook may have at most {MOST_ROWS:,} rows.")
                yield row
    except (Illegal, TooLarge):
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged file fails in whichever parser meets the damage.
        raise Illegal(f"This file is damaged, or is not an xlsx workbook. {_SAVE_AGAIN}") from error


def _chosen(tabs: "list[Tab]", only: str | None) -> "list[Tab]":
    if only is None:
        return [each for each in tabs if each.visible]
    if named := [each for each in tabs if each.title.casefold() == only.casefold()]:
        return named
    raise Illegal(f"There is no sheet {quoted(only)}. Choose from: {', '.join(it.title for it in tabs)}.")


def _filled_in(book: "Workbook", tab: "Tab", sheet: str) -> Iterator[Row]:
    """A merged cell's text holds for every cell that it covers."""
    marks = book.marks(tab)
    coming = sorted(marks.merged, key=lambda each: -each.min_row)
    #: By column, the last row of its merged cell, and that cell's text and corner.
    held: dict[int, tuple[int, str, Corner]] = {}
    for number, texts in enumerate(book.rows(tab, marks), 1):
        while coming and coming[-1].min_row <= number:
            it = coming.pop()
            text = texts.get(it.min_col, "")
            columns = range(it.min_col, min(it.max_col, MOST_COLUMNS) + 1)
            held |= dict.fromkeys(columns, (it.max_row, text, Corner(it.min_row, it.min_col)))
        corners: dict[int, Corner] = {}
        # A row with nothing of its own is only the lower part of the row above.
        for column, (last, text, corner) in held.items() if texts else ():
            if number <= last:
                texts[column], corners[column - 1] = text, corner
        cells = [""] * max(texts, default=0)
        for column, text in texts.items():
            cells[column - 1] = text
        yield Row(Place(sheet, number), cells, "", number in marks.hidden, corners)
