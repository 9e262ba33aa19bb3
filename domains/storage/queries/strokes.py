"""The strokes that can still be taken back."""

from collections.abc import Mapping

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import delete, select
from sqlmodel import Session

from domains.rules.realm.map.patches import BLANK, Key, Patch
from domains.storage.queries.map import packed, unpacked
from domains.storage.queries.serials import highest
from domains.storage.tables.base import table_of
from domains.storage.tables.map import StrokeRow

_STROKES = table_of(StrokeRow)
_CHANGE = TypeAdapter(
    list[tuple[Key, bytes, bytes]], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


def written_change(before: Mapping[Key, Patch], changed: Mapping[Key, Patch]) -> str:
    """As JSON: each changed patch's key, with its cells before and after."""
    cells = [(key, packed(before.get(key, BLANK)), packed(patch)) for key, patch in changed.items()]
    return _CHANGE.dump_json(cells).decode()


def read_change(written: str) -> dict[Key, tuple[Patch, Patch]]:
    return {key: (unpacked(old), unpacked(new)) for key, old, new in _CHANGE.validate_json(written)}


def add_stroke(db: Session, row: StrokeRow, kept: int) -> None:
    """It gets the next number, and the oldest make room."""
    number, ours = _STROKES.c.number, _STROKES.c.campaign_id == row.campaign_id
    row.number = db.connection().execute(select(highest(number, ours))).scalar_one() + 1
    db.connection().execute(delete(_STROKES).where(ours, number <= row.number - kept))
    db.add(row)
    db.flush()


def latest_stroke(db: Session, campaign_id: str, member_id: str | None) -> str | None:
    query = select(_STROKES.c.id).filter_by(campaign_id=campaign_id, member_id=member_id)
    found: str | None = db.scalar(query.order_by(_STROKES.c.number.desc()).limit(1))
    return found
