"""Dated outcomes by their ids. A close reads them with the rest of the world."""

from collections.abc import Sequence

from sqlmodel import Session

from domains.rules.realm.outcomes.state import Scheduled
from domains.rules.realm.world import World
from domains.storage.bulk import rows_among
from domains.storage.tables.base import table_of
from domains.storage.tables.mapped import Parts
from domains.storage.tables.outcomes import ScheduledRow

SCHEDULED = table_of(ScheduledRow)


def load_scheduled(db: Session, campaign_id: str, ids: Sequence[str]) -> tuple[Scheduled, ...]:
    rows, parts = rows_among(db, SCHEDULED, tuple(SCHEDULED.c.keys()), ("id",), ids), Parts()
    ScheduledRow.read([row[1:] for row in rows if row[0] == campaign_id], parts)
    return World({}, **parts).scheduled
