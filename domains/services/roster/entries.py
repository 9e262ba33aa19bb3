"""The rows under a roster's headings, each cell read as what its column holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from typing import Any

from domains.rules.base.refusal import Illegal
from domains.services.roster import cells, columns
from domains.services.roster.columns import SIZES, TIER_COLUMNS, UNIT_COLUMNS, Column, SheetRow, Table
from domains.services.roster.views import ImportOptions, answers
from domains.services.spreadsheets.findings import Findings, Place, quoted
from domains.services.spreadsheets.rows import MOST_COLUMNS, UNCALCULATED, Corner, Row, letters
from domains.services.spreadsheets.words import read_word

#: The headings are looked for in this many rows at the top of a sheet.
TITLE_ROWS = 1_000
#: A preview has the first rows of each table, and further ones that are left out.
FIRST_ROWS, MOST_SHOWN, MOST_TABLES = 200, 1_000, 20
_TOTALS = re.compile(r"(?i)(grand |sub.?)?(totals?|sum|average):?")
_COUNTS = (Column.COUNT, Column.TRAINABLE, Column.ENGINES, *TIER_COLUMNS)
_SPLIT_FIGURE = re.compile(r"\d{1,3}g?( \d{1,3})?,\d{3} ?[sg]?")


@dataclass(slots=True)
class RosterEntry:
    place: Place
    table: Table
    findings: Findings
    #: Each is of the type that its column's reader gives. An empty or faulty cell has none.
    values: dict[Column, Any] = field(default_factory=dict)
    sound: bool = True

    def fault(self, column: Column, cause: str) -> None:
        holds, self.sound = self.table.holds, False
        label = self.table.label(holds.index(column)) if column in holds else column
        self.findings.fault(self.place, cause, label)


class EntryReader:
    def __init__(
        self, readers: cells.Readers, options: ImportOptions, findings: Findings, *, has_map: bool
    ) -> None:
        self._unread = set() if has_map else {Column.HEX}
        self._readers, self._findings, self._headings = readers, findings, options.headings
        #: The GM's choices that no heading or row has yet fitted.
        self.columns, self.left_out = answers(options.column), {row.casefold() for row in options.leave_out}
        self.tables: list[Table] = []
        self._name_above = ""
        #: What each merged count of the table was first counted as: a column, of a unit's row or a domain.
        self._counted: dict[Corner, tuple[Column, object]] = {}

    def entries(self, rows: Iterable[Row]) -> Iterator[RosterEntry]:
        sized = False
        for _, sheet in groupby(rows, lambda row: row.place.sheet):
            for headings, below in self._split(sheet):
                table, self._name_above, self._counted = self._table(headings), "", {}
                self.tables += [table] * (len(self.tables) < MOST_TABLES)
                sized |= Column.NAME in table.holds and any(column in table.holds for column in SIZES)
                read = (self._entry(row, table) for row in below if row.cells != headings.cells)
                yield from filter(None, read)
        if self.tables and not sized:
            cause = (
                "Say which columns hold the Name and the SIZ or Populace, in a preview or by their headings."
            )
            self._findings.fault(Place(self.tables[0].sheet, self.tables[0].row), cause)
            self._findings.refuse_any()

    def _split(self, sheet: Iterator[Row]) -> Iterator[tuple[Row, Iterator[Row]]]:
        """What stands above a sheet's first headings is its title. Later headings start another table."""
        top = list(islice(sheet, TITLE_ROWS))
        headings = next((row for row in top if columns.are_headings(row.cells)), None) or max(top, key=_words)
        if (number := self._headings) is not None:
            blank = Row(Place(headings.place.sheet, number), [""] * len(headings.cells))
            headings = next((row for row in top if row.place.row == number), blank)

        def over(row: Row) -> Row:
            nonlocal headings
            headings = row if row.cells != headings.cells and columns.are_headings(row.cells) else headings
            return headings

        return groupby((row for row in chain(top, sheet) if row.place > headings.place), over)

    def _table(self, row: Row) -> Table:
        place, headings = row.place, row.cells[:MOST_COLUMNS]
        addresses = [place.address(letters(at)) for at in range(len(headings))]
        said = {at: self.columns.pop(each.casefold(), None) for at, each in enumerate(addresses)}
        chosen = {at: read_word(word, Column, "column") for at, word in said.items() if word}
        named, passed_over = [columns.column_of(each) for each in headings], {*chosen.values(), *self._unread}
        if Column.STANCE not in passed_over.union(it for at, it in enumerate(named) if said[at] is None):
            passed_over |= columns.BESIDE_STANCE
        headed = [None if column in passed_over else column for column in named]
        holds = [headed[at] if said[at] is None else chosen.get(at) for at in said]
        table = Table(
            sheet=place.sheet, row=place.row, cells=addresses, headings=headings, holds=holds, rows=[]
        )
        for at in said if Column.NAME in holds else ():
            if said[at] != "" and (doubt := table.doubt(at)):
                self._findings.fault(place, doubt, table.label(at))
        return table

    def _entry(self, row: Row, table: Table) -> RosterEntry | None:
        texts = {
            c: text for c, text in zip(table.holds, row.cells, strict=False) if c and cells.says(text, c)
        }
        # With no name, a unit is of the domain above, even one that is left out. So CSV saves merged cells.
        if self._name_above and texts and texts.keys() <= UNIT_COLUMNS:
            texts[Column.NAME] = self._name_above
        self._name_above = texts.get(Column.NAME, self._name_above)
        address = row.place.address()
        why = "hidden" if row.hidden else "totals" if _is_total(texts) else None
        if address.casefold() in self.left_out:
            self.left_out.remove(address.casefold())
            why = why or "chosen"
        if len(table.rows) < (MOST_SHOWN if why else FIRST_ROWS):
            table.rows.append(SheetRow(row=address, cells=row.cells[: len(table.holds)], left_out=why))
        where = f" of sheet {quoted(table.sheet)}" * bool(table.sheet)
        if Column.NAME not in table.holds:
            self._findings.remark("No column holds names, so these are left out", f"the rows{where}")
        elif why:
            self._findings.remark(f"Rows left out as {why}", row.place)
        elif not self._overflows(row, table):
            return self._read(row, table, texts, where)
        return None

    def _read(self, row: Row, table: Table, texts: dict[Column, str], where: str) -> RosterEntry | None:
        for at, text in enumerate(row.cells):
            if text and not (at < len(table.holds) and table.holds[at]):
                self._findings.remark("Columns left out", table.label(at) + where)
        if row.merged and _continues_above(row, table):
            return None
        entry = RosterEntry(row.place, table, self._findings)
        for column, text in texts.items():
            try:
                entry.values[column] = self._readers[column](text)
            except Illegal as refusal:
                entry.fault(column, str(refusal))
        if row.merged:
            self._count_once(row, entry)
        return entry if texts else None

    def _count_once(self, row: Row, entry: RosterEntry) -> None:
        """Troops or engines in a merged cell would be made once for each cell that it covers."""
        values = entry.values
        # An individual needs no count, so its name stands for one.
        uncounted = Column.TRAITS in values and Column.COUNT not in values
        counts = (*_COUNTS, Column.UNIT) if uncounted else _COUNTS
        for at, column in enumerate(entry.table.holds):
            if column and column in counts and values.get(column) and (corner := row.merged.get(at)):
                counted = column, row.place if column in UNIT_COLUMNS else values.get(Column.NAME)
                if self._counted.setdefault(corner, counted) != counted:
                    cause = f"This is merged with {corner}, and would count twice."
                    entry.fault(column, f"{cause} Put each unit in one row, and each count in its own cell.")

    def _overflows(self, row: Row, table: Table) -> bool:
        """A separator inside a cell without quotes pushes the rest of the row under the wrong headings."""
        texts, width = row.cells[:MOST_COLUMNS], len(table.holds)
        for at, text in enumerate(texts if row.separator and len(texts) > width else ()):
            split = _SPLIT_FIGURE.fullmatch(row.separator.join(texts[at : at + 2]))
            if text if at >= width else split and table.holds[at] is not Column.SIZ:
                mend = 'Put quotation marks around a cell that holds the separator, as in "3,000s".'
                cause = f"The row has {len(texts)} cells under {width} headings. {mend}"
                self._findings.fault(row.place, cause, table.label(at))
                return True
        return False


def _continues_above(row: Row, table: Table) -> bool:
    """Whether all that is read of the row is the lower part of merged cells."""
    read = enumerate(zip(table.holds, row.cells, strict=False))
    said = (at for at, (column, text) in read if column and cells.says(text, column))
    return all(at in row.merged and row.merged[at].row < row.place.row for at in said)


def _words(row: Row) -> int:
    return len({cell for cell in row.cells if cell[:1].isalpha()})


def _is_total(texts: dict[Column, str]) -> bool:
    """A domain that is really called Total has some word in its row, such as its ruler or status."""
    figures = (text[0].isdecimal() or text == UNCALCULATED for c, text in texts.items() if c != Column.NAME)
    return bool(_TOTALS.fullmatch(texts.get(Column.NAME, ""))) and Column.UNIT not in texts and all(figures)
