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
    # Importing pandas takes a quarter of a second, which only an export should pay.
    import numpy as np
    import pandas as pd

    headings = pd.DataFrame(columns=list(columns)).to_csv(index=False, lineterminator="\r\n")
    # Without the mark, Excel reads UTF-8 as the local code page.
    yield codecs.BOM_UTF8 + headings.encode()
    for rows in filter(None, chunks):
        # As objects, whole numbers stay whole in a column that has gaps.
        flat = np.fromiter(chain.from_iterable(rows), object, len(rows) * len(rows[0]))
        cells = flat.reshape(len(rows), -1)[:, : len(columns)]
        for place in map(columns.index, users_text):
            cells[:, place] = list(map(as_text, cells[:, place]))
        frame = pd.DataFrame(cells, dtype=object, copy=False)
        yield frame.to_csv(index=False, header=False, lineterminator="\r\n").encode()
