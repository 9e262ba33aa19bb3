"""Rows of any table as JSON lists, and back in the shape of today's tables."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, TypeAdapter
from pydantic_core import to_json
from sqlalchemy import BigInteger, Integer, Table

from domains.storage.kinds import models

#: One row of any table, by column.
Cells = dict[str, Any]

_JSON = ConfigDict(val_json_bytes="base64", allow_inf_nan=False)
#: SQLite writes a flag as 0 or 1.
_FLAG = Annotated[bool | Literal[0, 1], AfterValidator(bool)]
_READ_AS: dict[object, object] = {datetime: AwareDatetime, datetime | None: AwareDatetime | None, bool: _FLAG}


def as_json(value: object) -> bytes:
    return to_json(value, bytes_mode="base64")


def read_rows(table: Table, columns: Sequence[str], stored: bytes | str) -> list[Cells]:
    """Rows from a JSON list of lists. A column that was added since they were written takes its default."""
    fields = models()[table].model_fields
    added = [name for name, field in fields.items() if name not in columns and not field.is_required()]
    defaults = {name: fields[name].get_default(call_default_factory=True) for name in added}
    rows = _shape(table, tuple(columns)).validate_json(stored, strict=True)
    if any(name not in table.c for name in columns):
        return [defaults | {k: v for k, v in zip(columns, row, strict=True) if k in table.c} for row in rows]
    return [dict(zip(columns, row, strict=True), **defaults) for row in rows]


@cache
def _shape(table: Table, columns: tuple[str, ...]) -> TypeAdapter[list[tuple[Any, ...]]]:
    cells = tuple(_cell(table, name) if name in table.c else Any for name in columns)
    return TypeAdapter(list[tuple[cells]], config=_JSON)  # type: ignore[valid-type]


def _cell(table: Table, name: str) -> object:
    annotation, stored_as = models()[table].model_fields[name].annotation, table.c[name].type
    if annotation in _READ_AS:
        return _READ_AS[annotation]
    if not isinstance(stored_as, Integer):
        return annotation
    bound = 2**63 if isinstance(stored_as, BigInteger) else 2**31
    return Annotated[annotation, Field(gt=-bound, lt=bound)]
