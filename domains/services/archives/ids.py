"""Finding the ids in an archive's rows, and giving them all new ones when this server knows any of them."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Annotated

from pydantic import Field

from domains.storage.cells import Cells
from domains.storage.database import Session
from domains.storage.queries import archives
from domains.storage.queries.archives import carried_columns
from domains.storage.tables.base import new_id

#: What ``new_id`` makes. The shorter ids of units and projects mean nothing outside their campaign.
ID = "[a-z][0-9a-f]{16}"
RowId = Annotated[str, Field(pattern=f"^{ID}$")]

#: The columns of JSON that may hold ids.
DOCUMENTS = ("body", "facts", "sheet", "commission", "lines")

_AS_A_WORD = re.compile(rf"(?<!\S){ID}(?!\S)")
# Only a whole string counts. An id that begins a die's label stays, so that the die still verifies.
_AS_A_STRING = re.compile(rf'(?<="){ID}(?=")')


@cache
def _places(table: str) -> dict[str, re.Pattern[str]]:
    names = [name for name in carried_columns()[table] if name != "rulebook_id"]
    words = [name for name in names if name in ("id", "witnesses") or name.endswith(("_id", "_ids"))]
    return dict.fromkeys(words, _AS_A_WORD) | {name: _AS_A_STRING for name in names if name in DOCUMENTS}


def _texts(rows: list[Cells], name: str) -> set[str]:
    return {cell for row in rows if isinstance(cell := row.get(name), str)}


def ids_in(table: str, rows: list[Cells]) -> Iterator[str]:
    for name, pattern in _places(table).items():
        yield from pattern.findall("\n".join(_texts(rows, name)))


def rename(table: str, rows: list[Cells], new: Mapping[str, str]) -> None:
    for name, pattern in _places(table).items():
        renamed = {text: pattern.sub(lambda found: new[found[0]], text) for text in _texts(rows, name)}
        for row in rows if renamed else ():
            row[name] = renamed.get(row[name], row[name])


def new_ids(db: Session, ids: Collection[str]) -> dict[str, str]:
    """Empty if the ids can be kept.

    It is all or none, because an undo can bring back a row that is gone just now. The new ids sort as the
    old ones do, so that lists and replayed fights keep their order.
    """
    old = sorted(ids)
    if not archives.any_id_known(db, old):
        return {}
    return dict(zip(old, sorted(new_id(each) for each in old), strict=True))
