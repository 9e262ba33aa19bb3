"""CSV that Excel opens correctly, written a chunk at a time."""

import codecs
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

#: A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
CHUNK_ROWS = 5_000
#: For rows that may each hold a long text.
LONG_ROWS = 500
#: No stored text holds a NUL, so it can mark a place in a line.
GAP, _END = "\0", "\0\0"
_SUSPECT = frozenset({"'", *FORMULA_STARTS})

Rows = Sequence[Sequence[object]]


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    chunks: Iterator[bytes]
    media_type: str = "text/csv; charset=utf-8"


def as_text(cell: object) -> object:
    """An apostrophe keeps a user's text from running as a formula. ``from_text`` takes it off again."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def in_chunks(rows: Iterator[Sequence[object]]) -> Iterator[Rows]:
    return iter(lambda: list(islice(rows, CHUNK_ROWS)), [])


def csv_chunks(
    columns: Sequence[str], users_text: Collection[str], chunks: Iterable[Rows]
) -> Iterator[bytes]:
    """``users_text`` names the columns that hold anything a user typed. Cells past the last are left out."""
    # Without the mark, Excel reads UTF-8 as the local code page.
    yield codecs.BOM_UTF8 + _written([columns], len(columns)).encode()
    typed = list(map(columns.index, users_text))
    for rows in filter(None, chunks):
        yield _written(rows, len(columns), typed).encode()


def line_patterns(rows: Rows, typed: Iterable[int]) -> list[str]:
    """For words that many lines repeat: each row as a line, in which ``%`` puts figures for every ``GAP``.

    The figures must need no quoting. ``typed`` are the places of the cells that a user typed.
    """
    text = _written([(*row, _END) for row in rows], len(rows[0]) + 1, typed)
    lines = text.replace("%", "%%").split(f",{_END}\r\n")[:-1]
    return [line.replace(GAP, "%s") + "\r\n" for line in lines]


def _written(rows: Rows, width: int, typed: Iterable[int] = ()) -> str:
    # Importing pandas takes a quarter of a second, which only an export should pay.
    import numpy as np
    import pandas as pd

    # As objects, whole numbers stay whole in a column that has gaps.
    flat = np.fromiter(chain.from_iterable(rows), object, len(rows) * len(rows[0]))
    cells = flat.reshape(len(rows), -1)[:, :width]
    for place in typed:
        column = cells[:, place].tolist()
        cells[:, place] = [as_text(it) if isinstance(it, str) and it[:1] in _SUSPECT else it for it in column]
    frame = pd.DataFrame(cells, dtype=object, copy=False)
    return frame.to_csv(index=False, header=False, lineterminator="\r\n")
